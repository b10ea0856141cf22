<!-- Bodies, chests, merchants and the stash. -->
<script lang="ts">
  import type { HoardKind } from "../api/schema";
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import { sum } from "./coins.ts";
  import Hoard from "./Hoard.svelte";
  import Invent from "./Invent.svelte";

  const FRESH: [HoardKind, string][] = [
    ["chest", "A chest"],
    ["merchant", "A merchant"],
    ["stash", "The party's stash"],
  ];
  const [table, hand] = [getTable(), getHand()];
  const hoards = $derived([
    ...table.present.flatMap(({ loot }) => loot ?? []),
    ...table.view.hoards.toSorted((a, b) => Number(b.is_open) - Number(a.is_open) || a.name.localeCompare(b.name)),
  ]);
  const takers = $derived(table.present.filter((one) => table.controls(one) && !one.loot));
  let chosen: string | undefined = $state();
  const hoard = $derived(hoards.find(({ id }) => id === chosen) ?? hoards[0]);

  // A GM often has in hand whoever has just fallen.
  $effect(() => {
    if (table.isGm && hand.character?.loot) hand.select(undefined);
  });

  async function add(kind: HoardKind, name: string): Promise<void> {
    if (await table.send({ type: "set_hoard", kind, name, is_open: kind === "stash" })) chosen = table.lastCreated;
  }
</script>

<div class="row wrap">
  {#each hoards as one (one.id)}
    <button
      type="button"
      class={{ muted: !one.is_open }}
      aria-pressed={one === hoard}
      onclick={() => (chosen = one.id)}
    >
      {one.name}
    </button>
  {/each}
  {#each table.isGm ? FRESH : [] as [kind, name] (kind)}
    <button type="button" class="quiet" onclick={() => add(kind, name)}>+ {kind}</button>
  {/each}
</div>
{#if takers.length}
  <label class="row">
    For
    <select value={hand.character?.id ?? ""} onchange={({ currentTarget: { value } }) => hand.select(value)}>
      <option value="" disabled>Pick someone…</option>
      {#each takers as { id, name } (id)}
        <option value={id}>{name}</option>
      {/each}
    </select>
    {#if hand.sheet}
      <span class="muted" data-testid="purse">who has {sum(table.system.purse, hand.sheet.coins)}</span>
    {/if}
  </label>
{/if}
{#if hoard}
  {#key hoard.id}
    <Hoard {hoard} />
  {/key}
{:else}
  <p class="muted">
    {table.isGm ? "Add a chest, a merchant or a stash." : "There is nothing to take."} Bodies are listed here once a
    fight is over.
  </p>
{/if}
{#if table.isGm}
  <Invent />
{/if}

<style>
  [aria-pressed="true"] {
    border-color: var(--bronze);
    background: var(--bronze-wash);
  }
</style>
