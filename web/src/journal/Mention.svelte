<!-- `[[A name]]` in a page: a link to the page, character or entry of that name, if this member knows of one. -->
<script lang="ts">
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import { getWindows } from "../table/windows.svelte.ts";
  import { visit } from "./visit.ts";

  const { name }: { name: string } = $props();
  const [table, hand, windows] = [getTable(), getHand(), getWindows()];
  const found = $derived(
    [
      ...table.view.papers.map(({ id, kind, title }) => ({ id, kind, title })),
      ...table.view.characters.map(({ id, name }) => ({ id, kind: "character", title: name })),
      ...table.entries.map(({ id, name }) => ({ id, kind: "entry", title: name })),
    ].find(({ title }) => title.toLowerCase() === name.trim().toLowerCase()),
  );
</script>

{#if found}
  <button type="button" onclick={() => visit(found, table, hand, windows)}>{name}</button>
{:else}
  {name}
{/if}

<style>
  button {
    min-height: 0;
    padding: 0;
    border: 0;
    background: none;
    color: var(--bronze);
    text-decoration: underline;
  }
</style>
