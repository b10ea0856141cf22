<!-- Handing an NPC's turn, or a whole side's, to the bots. -->
<script lang="ts">
  import { getTable } from "../table/table.svelte.ts";

  const WHOLE_FIGHT = 20;
  const table = getTable();
  const fighters = $derived(table.fight?.order.flatMap((id) => table.characters.get(id) ?? []) ?? []);
  const side = $derived(
    fighters.filter(({ side, owner, down }) => side === table.acting?.side && !owner && !down).map(({ id }) => id),
  );
  const plans: [string, string[], number][] = $derived([
    ["This turn", table.acting ? [table.acting.id] : [], 1],
    ["One turn each, for this side's NPCs", side, 1],
    ["This side's NPCs, until I stop them", side, WHOLE_FIGHT],
  ]);
</script>

{#if table.acting}
  <select
    aria-label="Let a bot play"
    onchange={({ currentTarget: select }) => {
      const [, characters, turns] = plans[Number(select.value)] as (typeof plans)[number];
      void table.send({ type: "autoplay", characters, turns });
      select.value = "";
    }}
  >
    <option value="">Bot…</option>
    {#each plans as [label, characters], index (label)}
      <option value={index} disabled={!characters.length}>{label}</option>
    {/each}
  </select>
{/if}

<style>
  select {
    width: 84px;
  }
</style>
