<!-- The chance of each count of successes, from none up, as a small chart. -->
<script lang="ts">
  const { odds }: { odds: number[] } = $props();
  const shown = $derived(odds.slice(0, 5));
  const highest = $derived(Math.max(...shown));
  const reading = $derived(shown.map((chance, count) => `${count}: ${Math.round(chance * 100)}%`).join(", "));
</script>

{#if odds.length > 1}
  <span class="chart" title="Successes. {reading}" aria-hidden="true">
    {#each shown as chance, count (count)}
      <i style:height="{(chance / highest) * 100}%"></i>
    {/each}
  </span>
{/if}

<style>
  .chart {
    display: flex;
    flex: none;
    align-items: flex-end;
    height: 17px;
    gap: 2px;
  }

  i {
    width: 4px;
    min-height: 1px;
    border-radius: 1px;
    background: var(--teal);
  }

  i:first-child {
    background: var(--muted);
    opacity: 0.5;
  }
</style>
