<!-- Taking a ready-made hero. -->
<script lang="ts">
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import Tile from "../ui/Tile.svelte";

  const [table, hand] = [getTable(), getHand()];

  function playedBy(template: string): string | undefined {
    const owner = table.view.characters.find(
      (character) => character.template === template && character.owner && !character.down,
    )?.owner;
    return table.view.members.find(({ id }) => id === owner)?.name;
  }
</script>

<header class="row wrap">
  <h2 class="grow">{table.own.length ? "Your hero has fallen. Take another" : "Take a hero"}</h2>
  <button type="button" onclick={() => (hand.isBuilding = true)}>Build your own</button>
</header>
<div class="tiles">
  {#each table.entries.filter(({ kind }) => kind === "hero") as hero (hero.id)}
    {const player = $derived(playedBy(hero.id))}
    <Tile
      icon={hero.icon}
      label={player ? `${hero.name}, played by ${player}` : hero.name}
      note={hero.summary}
      barred={player && "You would play a twin."}
      onclick={() => table.send({ type: "take_hero", template: hero.id })}
    />
  {/each}
</div>

<style>
  .tiles {
    --tile: 280px;
  }
</style>
