<!-- A lost connection, or the last refusal with its way to the GM. It shows above any open dialog. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { guise, moment } from "../api/client.ts";
  import { getTable } from "./table.svelte.ts";
  import { getWindows } from "./windows.svelte.ts";

  const [table, windows] = [getTable(), getWindows()];

  function raise(element: HTMLElement): void {
    element.showPopover();
  }
</script>

{#if !table.isOnline}
  <p class="panel" role="status" popover="manual" {@attach raise}>Reconnecting… Nothing is lost.</p>
{:else if table.notice}
  {const { text, appeal } = $derived(table.notice)}
  <div class="panel row refusal" role="alert" popover="manual" {@attach raise}>
    <span class="grow">{text}</span>
    {#if appeal}
      <button type="button" onclick={() => table.send(appeal)}>{table.isGm ? "Allow it" : "Ask the GM"}</button>
    {/if}
    <button type="button" class="quiet" aria-label="Dismiss" onclick={() => (table.notice = undefined)}>
      <X size={18} />
    </button>
  </div>
{:else if moment}
  <p class="panel" role="status" popover="manual" {@attach raise}>
    This is the table as it was on {new Date(table.lines.at(-1)?.at ?? 0).toLocaleString()}.
    <a href={location.pathname}>Back to now</a>
  </p>
{:else if table.claims.length && !windows.open}
  <div class="panel row" role="status" popover="manual" {@attach raise}>
    <span class="grow">Someone asks for their seat back.</span>
    <button type="button" onclick={() => (windows.open = { is: "people" })}>See who</button>
  </div>
{:else if guise || table.view.campaign.settings.paused}
  <p class="panel" role="status" popover="manual" {@attach raise}>
    {guise
      ? `You are seeing what ${table.view.members.find(({ id }) => id === guise)?.name} sees.`
      : "The game is paused."}
  </p>
{/if}

<style>
  .panel {
    inset: 86px var(--side-width) auto 0;
    max-width: min(560px, 100vw - 16px);
    margin: 0 auto;
    padding-block: 10px;
    border-color: var(--bronze);
    color: inherit;
  }

  .refusal {
    border-color: var(--red);
  }

  @media (width < 800px) {
    .panel {
      inset: 74px 0 auto;
    }
  }
</style>
