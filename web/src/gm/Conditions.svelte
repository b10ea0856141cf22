<!-- Starting and ending a character's conditions. -->
<script lang="ts">
  import type { CharacterView } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";

  const { character }: { character: CharacterView } = $props();
  const table = getTable();
  let condition = $state("");
  let amount: number | undefined = $derived(table.conditions.find(({ entry }) => entry === condition)?.amount?.default);
  const shape = $derived(table.conditions.find(({ entry }) => entry === condition));
  let part = $derived(shape?.parts[0]);

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (await table.send({ type: "add_condition", character: character.id, condition, amount, part })) condition = "";
  }
</script>

<form class="row" {onsubmit}>
  <select class="grow" aria-label="Condition" required bind:value={condition}>
    <option value="">Condition…</option>
    {#each table.entries.filter(({ kind }) => kind === "condition") as entry (entry.id)}
      <option value={entry.id}>{entry.name}</option>
    {/each}
  </select>
  {#if shape?.amount}
    <input
      type="number"
      aria-label={shape.amount.label}
      title={shape.amount.label}
      min={shape.amount.min}
      max={shape.amount.max}
      bind:value={amount}
    >
  {/if}
  {#if shape?.parts.length}
    <select aria-label="Where" bind:value={part}>
      {#each shape.parts as id (id)}
        <option value={id}>{id.replace("-", " ")}</option>
      {/each}
    </select>
  {/if}
  <button type="submit">Apply</button>
</form>
{#if character.conditions.length}
  <div class="row wrap">
    {#each character.conditions as { entry, part, label } (`${entry} ${part}`)}
      <button
        type="button"
        class="tag"
        aria-label="End {label}"
        onclick={() => table.send({ type: "remove_condition", character: character.id, condition: entry, part })}
      >
        {label} ×
      </button>
    {/each}
  </div>
{/if}

<style>
  .tag {
    min-height: 28px;
    border: 0;
  }
</style>
