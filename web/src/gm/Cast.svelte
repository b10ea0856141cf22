<!-- Picks a ready-made character to put on the map. -->
<script lang="ts">
  import type { Entry } from "../api/schema";
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import Tile from "../ui/Tile.svelte";

  const { close }: { close: () => void } = $props();
  const table = getTable();
  const hand = getHand();

  function pick(entry: Entry): void {
    hand.cancel();
    hand.placing = { entry, hidden: false };
    close();
  }
</script>

{#each Object.entries({ enemy: "Enemies", hero: "Heroes" }) as [kind, title] (kind)}
  <h3>{title}</h3>
  <div class="tiles">
    {#each table.entries.filter((entry) => entry.kind === kind) as entry (entry.id)}
      <Tile icon={entry.icon} label={entry.name} note={entry.summary} onclick={() => pick(entry)} />
    {/each}
  </div>
{/each}
