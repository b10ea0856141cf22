<!-- Starts a fight, or adds latecomers to one and ends it. -->
<script lang="ts">
  import type { Command } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import Portrait from "../ui/Portrait.svelte";

  const { close }: { close: () => void } = $props();
  const table = getTable();
  const outside = $derived(table.view.characters.filter(({ id }) => !table.fight?.order.includes(id)));
  let characters = $state(table.view.characters.filter(({ down }) => !down).map(({ id }) => id));
  let surprising: string[] = $state([]);
  let groups = $state(true);

  async function finish(command: Command): Promise<void> {
    if (await table.send(command)) close();
  }

  /** They go first in the order that they were ticked. */
  function toggleSurprise(id: string): void {
    surprising = surprising.includes(id) ? surprising.filter((other) => other !== id) : [...surprising, id];
  }
</script>

{#if table.fight}
  {const encounter = $derived(table.fight.id)}
  {#each outside as character (character.id)}
    <div class="row">
      <Portrait of={character} size={28} />
      <span class="grow">{character.name}</span>
      <button type="button" onclick={() => table.send({ type: "join_encounter", encounter, character: character.id })}>
        Join the fight
      </button>
    </div>
  {:else}
    <p class="muted">Everyone on the map is in it. To change the order, open someone's sheet.</p>
  {/each}
  <button type="button" class="primary" onclick={() => finish({ type: "end_encounter", encounter })}>
    End the fight
  </button>
{:else}
  {#each outside as character (character.id)}
    <div class="row">
      <label class="row grow">
        <input type="checkbox" value={character.id} bind:group={characters}>
        <Portrait of={character} size={28} />{character.name}
      </label>
      <label class="row muted small">
        <input type="checkbox" aria-label="{character.name} has surprise" onchange={() => toggleSurprise(character.id)}>
        Surprise{surprising.includes(character.id) && surprising.length > 1
          ? ` ${surprising.indexOf(character.id) + 1}`
          : ""}
      </label>
    </div>
  {:else}
    <p class="muted">No one is on the map yet. Players take their heroes, and you add the enemies.</p>
  {/each}
  <label class="row muted"><input type="checkbox" bind:checked={groups}>Enemies of a kind share one roll</label>
  <button
    type="button"
    class="primary"
    disabled={!characters.length}
    onclick={() => finish({ type: "start_encounter", characters, surprising, groups })}
  >
    Roll initiative
  </button>
{/if}
