<!-- A roll table's rows. -->
<script lang="ts">
  import type { TableRow } from "../api/schema";

  let { roll = $bindable(), rows = $bindable() }: { roll: string | undefined; rows: TableRow[] } = $props();
  const highest = $derived(Math.max(0, ...rows.map(({ to }) => to)));
</script>

<label class="row">Roll <input placeholder="1d{highest}" bind:value={roll}></label>
<p class="muted small">A result can hold a roll, as [[2d6]], or another table, as [[Its name]].</p>
{#each rows as row, index (row)}
  <div class="row">
    <input type="number" aria-label="From" required bind:value={row.from}>
    <input type="number" aria-label="To" required bind:value={row.to}>
    <input class="grow" aria-label="Result" required maxlength="1000" bind:value={row.text}>
    <button type="button" class="quiet" aria-label="Remove the row" onclick={() => rows.splice(index, 1)}>×</button>
  </div>
{/each}
<button type="button" onclick={() => rows.push({ from: highest + 1, to: highest + 1, text: "" })}>Add a row</button>
