<!-- Picks a ready-made character to put on the map, or makes one from a name or a pasted picture. -->
<script lang="ts">
  import type { Entry } from "../api/schema";
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import Portrait from "../ui/Portrait.svelte";
  import Tile from "../ui/Tile.svelte";

  const { close }: { close: () => void } = $props();
  const [table, hand] = [getTable(), getHand()];
  let name = $state("");

  function pick(entry: Entry): void {
    hand.cancel();
    hand.placing = { entry, hidden: false, name: name.trim() || undefined, picture: hand.pasted };
    hand.pasted = undefined;
    close();
  }
</script>

<div class="row">
  {#if hand.pasted}
    <Portrait of={{ icon: "", colour: "var(--red)", picture: hand.pasted }} size={42} />
  {/if}
  <input
    class="grow"
    aria-label="Name"
    placeholder="Type a name or paste a picture, then pick below"
    maxlength="60"
    bind:value={name}
    {@attach (input) => void setTimeout(() => input.focus())}
  >
  <button
    type="button"
    onclick={() => {
      close();
      hand.isBuilding = true;
    }}
  >
    Build one
  </button>
</div>
{#each Object.entries({ extra: "Anyone", enemy: "Enemies", vehicle: "Vehicles", hero: "Heroes" }).filter(([kind]) =>
  table.entries.some((entry) => entry.kind === kind),
) as [kind, title] (kind)}
  <h3>{title}</h3>
  <div class={["tiles", kind]}>
    {#each table.entries.filter((entry) => entry.kind === kind) as entry (entry.id)}
      <Tile icon={entry.icon} label={entry.name} note={entry.summary} onclick={() => pick(entry)} />
    {/each}
  </div>
{/each}

<style>
  .extra {
    --tile: 150px;
  }
</style>
