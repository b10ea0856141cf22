<!-- The entries of some kinds, as the options of a select. A kind that this game lacks has no heading. -->
<script lang="ts">
  import { titleOf } from "./kinds.ts";
  import { getTable } from "./table.svelte.ts";

  const { kinds }: { kinds: string[] } = $props();
  const table = getTable();
</script>

{#each kinds as kind (kind)}
  {const entries = $derived(table.entries.filter((entry) => entry.kind === kind))}
  {#if entries.length}
    <optgroup label={titleOf(kind)}>
      {#each entries as { id, name } (id)}
        <option value={id}>{name}</option>
      {/each}
    </optgroup>
  {/if}
{/each}
