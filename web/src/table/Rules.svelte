<!-- The game's entries, to look things up in. -->
<script lang="ts">
  import Icon from "../ui/Icon.svelte";
  import { getTable } from "./table.svelte.ts";

  const KINDS = { condition: "Conditions", weapon: "Weapons", armour: "Armour", item: "Items", skill: "Skills" };
  const table = getTable();
  let search = $state("");
  const found = $derived(
    table.entries.filter(({ name, also_called, summary }) =>
      [name, summary, ...also_called].join(" ").toLowerCase().includes(search.trim().toLowerCase()),
    ),
  );
</script>

<div class="stack page">
  <input type="search" aria-label="Search the rules" placeholder="Search {table.system.name}" bind:value={search}>
  {#each Object.entries(KINDS) as [kind, title] (kind)}
    {const entries = $derived(found.filter((entry) => entry.kind === kind))}
    {#if entries.length}
      <h3>{title}</h3>
    {/if}
    {#each entries as entry (entry.id)}
      <div class="row">
        <Icon name={entry.icon || "d12"} />
        <p class="grow"><b>{entry.name}</b><br><span class="muted small">{entry.summary}</span></p>
      </div>
    {/each}
  {/each}
</div>

<style>
  .page {
    padding: 12px;
  }

  h3 {
    margin-top: var(--gap);
  }

  p {
    line-height: 1.25;
  }
</style>
