<!-- A lost connection, or the last refusal with its way to the GM. It shows above any open dialog. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { guise } from "../api/client.ts";
  import { getTable } from "./table.svelte.ts";

  const table = getTable();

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
