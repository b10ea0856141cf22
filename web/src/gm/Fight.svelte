<!-- Starts a fight, or adds latecomers to one and ends it. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Command } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import Portrait from "../ui/Portrait.svelte";

  const { close }: { close: () => void } = $props();
  const table = getTable();
  const outside = $derived(
    table.present.filter(({ id }) => !table.view.encounters.some(({ order }) => order.includes(id))),
  );
  const isHidden = (id: string): boolean => table.tokens.some((token) => token.id === id && token.hidden);
  const named = (id: string): string => `${table.characters.get(id)?.name}${isHidden(id) ? " (hidden)" : ""}`;
  let isAnother = $state(false);
  // A hidden token's turn would make the table wait for no one that it can see, so those start unticked.
  let characters = $state(
    untrack(() => outside)
      .filter(({ id, down }) => !down && !isHidden(id))
      .map(({ id }) => id),
  );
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

{#if table.fight && !isAnother}
  {const encounter = $derived(table.fight.id)}
  {#each outside as character (character.id)}
    <div class="row">
      <Portrait of={character} size={28} />
      <span class="grow">{named(character.id)}</span>
      <button type="button" onclick={() => table.send({ type: "join_encounter", encounter, character: character.id })}>
        Join the fight
      </button>
    </div>
  {:else}
    <p class="muted">Everyone on the map is in it. To change the order, open someone's sheet.</p>
  {/each}
  {#each table.view.encounters.filter(({ id }) => id !== encounter) as other (other.id)}
    <div class="row">
      <span class="grow">Another fight: {other.order.slice(0, 4).map(named).join(", ")}</span>
      <button type="button" onclick={() => finish({ type: "merge_encounters", into: encounter, from: other.id })}>
        Merge it in
      </button>
    </div>
  {/each}
  {#if outside.length > 1}
    <button type="button" onclick={() => (isAnother = true)}>Start a separate fight</button>
  {/if}
  <button type="button" class="primary" onclick={() => finish({ type: "end_encounter", encounter })}>
    End the fight
  </button>
{:else}
  {#each outside as character (character.id)}
    <div class="row">
      <label class="row grow">
        <input type="checkbox" value={character.id} bind:group={characters}>
        <Portrait of={character} size={28} />{named(character.id)}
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
