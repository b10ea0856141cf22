<!-- A character's health, Actions and conditions at a glance. -->
<script lang="ts">
  import type { CharacterView, Pool } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";

  const MOST_PIPS = 16;
  const { character }: { character: CharacterView } = $props();
  const table = getTable();
  const health = $derived(character.pools.find(({ style }) => style === "health"));
  const isFighting = $derived(table.fight?.order.includes(character.id));
  const actions = $derived(
    character.pools
      .filter(({ style }) => style === "actions")
      .filter(({ left }, index) => isFighting && (left || !index)),
  );

  function pips({ left, max }: Pool): boolean[] {
    const count = Math.min(max, MOST_PIPS);
    return Array.from({ length: count }, (_, index) => index < (left * count) / max);
  }
</script>

{#if health}
  <span class="row" title="{health.label} left">
    <span class={["pips", { low: health.left * 3 <= health.max }]}>
      {#each pips(health) as isFull, index (index)}
        <i class={{ full: isFull }}></i>
      {/each}
    </span>
    <span class="muted count">{health.left} of {health.max}</span>
  </span>
{/if}
<span class="row wrap rest">
  {#each actions as pool (pool.id)}
    <span class="row actions muted" role="img" aria-label="{pool.label}: {pool.left}">
      {pool.label}
      {#each pips(pool) as isFull, index (index)}
        <i class={{ full: isFull }}></i>
      {/each}
    </span>
  {/each}
  {#each character.conditions as condition (`${condition.entry} ${condition.part}`)}
    <span class="tag" title={table.entry(condition.entry)?.summary}>{condition.label}</span>
  {/each}
</span>

<style>
  .pips {
    display: flex;
    min-width: 0;
    gap: 2px;
  }

  i {
    width: 11px;
    height: 11px;
    border-radius: 3px;
    background: var(--steel);
  }

  .full {
    background: var(--green);
  }

  .low .full {
    background: var(--red);
  }

  .count {
    white-space: nowrap;
  }

  .rest {
    gap: 3px 10px;
  }

  .rest:empty {
    display: none;
  }

  .actions {
    gap: 7px;
  }

  .actions i {
    width: 9px;
    height: 9px;
    border-radius: 1px;
    rotate: 45deg;
  }

  .actions .full {
    background: var(--bronze);
  }
</style>
