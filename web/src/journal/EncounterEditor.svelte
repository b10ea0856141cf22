<!-- Who is in a prepared encounter, and how many of each. -->
<script lang="ts">
  import type { Extra } from "../api/schema";
  import EntryOptions from "../table/EntryOptions.svelte";
  import { getTable } from "../table/table.svelte.ts";
  import Icon from "../ui/Icon.svelte";

  let { cast = $bindable(), label = "Add to the encounter" }: { cast: Extra[]; label?: string } = $props();
  const table = getTable();
</script>

{#each cast as extra, index (extra)}
  {const entry = $derived(table.entry(extra.template))}
  <div class="row">
    <Icon name={entry?.icon ?? "person"} />
    <span class="grow">{entry?.name}</span>
    <input type="number" aria-label="How many {entry?.name}" required min="1" max="100" bind:value={extra.count}>
    <button type="button" class="quiet" aria-label="Remove {entry?.name}" onclick={() => cast.splice(index, 1)}>
      ×
    </button>
  </div>
{/each}
<select
  aria-label={label}
  onchange={({ currentTarget: select }) => {
    cast.push({ template: select.value, count: 1 });
    select.value = "";
  }}
>
  <option value="">{label}…</option>
  <EntryOptions kinds={["enemy", "hero", "extra"]} />
</select>
