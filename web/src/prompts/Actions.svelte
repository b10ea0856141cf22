<!-- What the character in hand is offered, and ending the turn. -->
<script lang="ts">
  import type { Offer } from "../api/schema";
  import Bots from "../gm/Bots.svelte";
  import { getHand, takesTargets } from "../table/hand.svelte.ts";
  import { gist } from "../table/kinds.ts";
  import { getTable } from "../table/table.svelte.ts";
  import Tile from "../ui/Tile.svelte";
  import Targets from "./Targets.svelte";

  /** They can act though the table is waiting. */
  const { isFree }: { isFree: boolean } = $props();
  const table = getTable();
  const hand = getHand();
  /** The groups that have a button of their own. */
  const APART = ["Spells", "Arcana", "Rolls"];
  let showsAll = $state(false);
  let showsSpells = $state(false);
  const isHeldUp = $derived(table.view.waits.length > 0 && !isFree);

  const isPossible = (offer: Offer): boolean =>
    !offer.barred && (offer.aim !== "character" || offer.has_untried || hand.targets(offer).length > 0);
  const isOnBar = (offer: Offer): boolean =>
    offer.place === "bar" || (offer.place === "bar-if-possible" && isPossible(offer));
  const deeds = $derived(hand.offers.filter(({ place }) => place !== "sheet"));
  const hasTurn = $derived(!!hand.character && table.acting?.id === hand.character.id);
  const canAct = $derived(
    deeds.some((offer) => isPossible(offer) && (hasTurn || isOnBar(offer))) && (hasTurn || !isHeldUp),
  );
  const spells = $derived(deeds.filter(({ group }) => APART.includes(group ?? "")));
  const shown = $derived(
    showsAll ? deeds : showsSpells && spells.length ? spells : canAct ? deeds.filter(isOnBar) : [],
  );
  const groupOf = (offer: Offer): string => (showsAll && offer.group) || "";
  const turn = $derived(table.controls(table.acting) && !table.view.waits.length ? table.turn?.turn : undefined);

  /** The scene of whoever has the turn, if a GM is looking at another. */
  const elsewhere = $derived.by(() => {
    const scene = table.view.tokens.find(({ id }) => id === table.acting?.id)?.scene;
    return table.view.scenes.find(({ id }) => table.isGm && id === scene && id !== table.scene?.id);
  });

  /** Everyone on one side is down. Whether that is the end is the GM's to say. */
  const isDecided = $derived.by(() => {
    const standing = table.fight?.order.flatMap((id) => table.characters.get(id) ?? []).filter(({ down }) => !down);
    return table.isGm && !!standing && new Set(standing.map(({ side }) => side)).size < 2;
  });

  const title = $derived.by(() => {
    const name = hand.character?.name;
    if (hasTurn) return `${name}'s turn`;
    if (table.fight) return name && canAct ? `${name} can still act` : `${table.acting?.name ?? "The GM"}'s turn`;
    if (name) return name;
    if (!table.isGm) return "You are watching";
    return table.view.members.length < 2
      ? "Invite your players, add enemies, then start the fight"
      : "Add enemies, then start the fight";
  });

  function choose(offer: Offer): void {
    [showsAll, showsSpells] = [false, false];
    hand.choose(offer);
  }
</script>

{#if !isHeldUp || showsAll}
  <header class="row wrap">
    <h2 class="grow">{title}</h2>
    {#if spells.length}
      <button
        type="button"
        aria-expanded={showsSpells}
        onclick={() => ([showsAll, showsSpells] = [false, !showsSpells])}
      >
        {spells[0]?.group}
      </button>
    {/if}
    {#if deeds.length}
      <button type="button" class="quiet" aria-expanded={showsAll} onclick={() => (showsAll = !showsAll)}>
        {showsAll ? "Fewer" : "More"}
      </button>
    {/if}
    {#if elsewhere}
      <button type="button" class="primary" onclick={() => table.send({ type: "view_scene", scene: elsewhere.id })}>
        Go to {elsewhere.name}
      </button>
    {/if}
    {#if table.isGm && table.fight}
      <Bots />
    {/if}
    {#if turn}
      <button
        type="button"
        class={{ primary: hasTurn && !isDecided }}
        disabled={table.unanswered > 0}
        onclick={() => table.send({ type: "end_turn", turn })}
      >
        {hasTurn ? "End turn" : "End their turn"}
      </button>
    {/if}
    {#if table.isGm && table.fight && hand.character && !table.fight.order.includes(hand.character.id)}
      {const join = $derived({
        type: "join_encounter",
        encounter: table.fight.id,
        character: hand.character.id,
      } as const)}
      <button type="button" onclick={() => table.send(join)}>Add to the fight</button>
    {/if}
    {#if isDecided && table.fight}
      {const encounter = $derived(table.fight.id)}
      <button type="button" class="primary" onclick={() => table.send({ type: "end_encounter", encounter })}>
        End the fight
      </button>
    {/if}
  </header>
  {#if shown.some(takesTargets)}
    <Targets />
  {/if}
  {#each new Set(shown.map(groupOf)) as group (group)}
    {#if group}
      <h3>{group}</h3>
    {/if}
    <div class="tiles">
      {#each shown.filter((offer) => groupOf(offer) === group) as offer (offer.id)}
        <Tile
          icon={offer.icon}
          label={offer.label}
          note={offer.note}
          barred={offer.barred}
          hint={gist(table.entry(offer.id.split(":")[1]))}
          onclick={() => choose(offer)}
        />
      {/each}
    </div>
  {/each}
{/if}

<style>
  h2 {
    flex-basis: 140px;
  }

  .tiles {
    --tile: 165px;
  }
</style>
