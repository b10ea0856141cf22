<!-- One campaign on the front page, and what its GM can do with it. -->
<script lang="ts">
  import { answer, api } from "../api/client.ts";
  import type { Membership } from "../api/schema";
  import { Attempt } from "../ui/attempt.svelte.ts";
  import Fault from "../ui/Fault.svelte";

  const ROLES = { gm: "GM", player: "Player", spectator: "Spectator" };
  const { campaign, game }: { campaign: Membership; game: string | undefined } = $props();
  const params = $derived({ path: { id: campaign.id } });
  const attempt = new Attempt();
  const change = (call: Parameters<typeof answer>[0]): Promise<boolean> =>
    attempt.run(() => answer(call).then(() => location.reload()));
</script>

<fieldset class="panel stack" aria-label={campaign.name} disabled={attempt.isBusy}>
  <a class="row" href={campaign.is_deleted ? undefined : `/table/${campaign.id}`}>
    <div class="grow">
      <h2>{campaign.name}</h2>
      <span class="muted">{game}</span>
    </div>
    <span class="muted">{ROLES[campaign.role]}</span>
  </a>
  {#if campaign.is_deleted}
    <button type="button" onclick={() => change(api.POST("/campaigns/{id}/restore", { params }))}>Restore</button>
  {:else if campaign.role === "gm"}
    <div class="row small">
      <a class="export" href="/api/v1/campaigns/{campaign.id}/export" download>Export</a>
      <button
        type="button"
        class="quiet"
        onclick={() =>
          change(api.POST("/campaigns/{id}/copy", { params, body: { name: `${campaign.name.slice(0, 50)}, a copy` } }))}
      >
        Copy
      </button>
      <button type="button" class="quiet" onclick={() => change(api.DELETE("/campaigns/{id}", { params }))}>
        Move to the bin
      </button>
    </div>
  {/if}
  <Fault text={attempt.fault} />
</fieldset>

<style>
  fieldset {
    gap: 4px;
    margin: 0;
  }

  fieldset:has(> a[href]:hover) {
    border-color: var(--bronze);
  }

  a {
    color: inherit;
    text-decoration: none;
  }

  .export {
    color: var(--muted);
  }
</style>
