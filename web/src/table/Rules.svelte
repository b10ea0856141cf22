<!-- The game's entries, to look things up in. -->
<script lang="ts">
  import EntryText from "./EntryText.svelte";
  import { KINDS } from "./kinds.ts";
  import { getTable } from "./table.svelte.ts";

  const table = getTable();
  let search = $state("");
  const wanted = $derived(search.trim().toLowerCase());
  const found = $derived(
    table.entries.filter(({ name, also_called, summary, facts }) =>
      [name, summary, facts, ...also_called].join(" ").toLowerCase().includes(wanted),
    ),
  );
  const opened: Record<string, boolean> = $state({});
</script>

<div class="stack page">
  <input type="search" aria-label="Search the rules" placeholder="Search {table.system.name}" bind:value={search}>
  {#each Object.entries(KINDS) as [kind, title] (kind)}
    {const entries = $derived(found.filter((entry) => entry.kind === kind))}
    {const isOpen = $derived(wanted.length > 1 || !!opened[kind])}
    {#if entries.length}
      <button type="button" class="quiet" aria-expanded={isOpen} onclick={() => (opened[kind] = !opened[kind])}>
        <h3 class="grow">{title}</h3>
        {entries.length}
      </button>
    {/if}
    {#each isOpen ? entries : [] as entry (entry.id)}
      <EntryText {entry} />
    {/each}
  {/each}
  {#if !found.length}
    <p class="muted">Nothing is called that. Try a shorter word.</p>
  {/if}
</div>

<style>
  .page {
    padding: 12px;
  }

  button {
    padding-inline: 0;
    text-align: left;
  }
</style>
