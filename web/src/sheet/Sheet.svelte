<!-- The sheet of the character in hand. A click on a skill rolls it, and a GM can change any number. -->
<script lang="ts">
  import Conditions from "../gm/Conditions.svelte";
  import Hand from "../gm/Hand.svelte";
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import Field from "../ui/Field.svelte";
  import Portrait from "../ui/Portrait.svelte";
  import BodyChart from "./BodyChart.svelte";
  import Habits from "./Habits.svelte";
  import SheetRow from "./SheetRow.svelte";
  import Vitals from "./Vitals.svelte";

  const LONGEST_UNFOLDED = 36;
  const table = getTable();
  const hand = getHand();
  const others = $derived(table.present.filter((character) => table.controls(character)));
</script>

<div class="stack sheet">
  {#if others.length > 1 || !hand.character}
    <div class="row wrap unprinted">
      {#each others as other (other.id)}
        <button
          type="button"
          class="quiet face"
          aria-label="{other.name}'s sheet"
          title={other.name}
          aria-pressed={other === hand.character}
          onclick={() => hand.select(other.id)}
        >
          <Portrait of={other} />
        </button>
      {/each}
    </div>
  {/if}
  {#if hand.character && hand.sheet}
    {const character = $derived(hand.character)}
    {const sheet = $derived(hand.sheet)}
    <header class="row">
      {#if sheet.body.length}
        <BodyChart body={sheet.body} height={132} />
      {/if}
      <div class="stack grow">
        <h2>{character.name}</h2>
        {#if character.true_name}
          <span class="muted">Truly {character.true_name}</span>
        {/if}
        <Vitals {character} />
        {#each sheet.next_roll as added, index (index)}
          <span class="small">Next roll: {added.amount > 0 ? "+" : ""}{added.amount} {added.name}</span>
        {/each}
      </div>
    </header>
    {#if table.system.tree}
      <button type="button" class="unprinted" onclick={() => (hand.showsTree = true)}>
        {table.system.tree}: what can be learnt
      </button>
    {/if}
    {#if table.isGm}
      {#key character.id}
        <Hand {character} {sheet} />
      {/key}
    {:else if sheet.can_edit}
      <div class="stack unprinted"><Conditions {character} /></div>
    {/if}
    {const pools = $derived(
      character.pools.filter(({ style, max }) => max && (sheet.can_edit || ["points", "earned"].includes(style))),
    )}
    {#if pools.length}
      <section>
        <h3>What is left</h3>
        {#each pools as pool (character.id + pool.id)}
          <div class="row line">
            <span class="grow">{pool.label}</span>
            {#if sheet.can_edit}
              <Field
                label="{pool.label} left"
                value={pool.left}
                onset={(left) => table.send({ type: "set_pool", character: character.id, pool: pool.id, left })}
              />
            {:else}
              <b>{pool.left}</b>
            {/if}
            <span class="muted most">of {pool.max}</span>
          </div>
        {/each}
      </section>
    {/if}
    {#each sheet.sections.filter(({ rows }) => rows.length) as section (character.id + section.title)}
      <details open={section.rows.length <= LONGEST_UNFOLDED}>
        <summary><h3>{section.title}</h3></summary>
        {#each section.rows as row, index (row.label + (row.edit?.type === "feature" ? index : ""))}
          <SheetRow character={character.id} {row} canEdit={sheet.can_edit} />
        {/each}
      </details>
    {/each}
    {#if sheet.habits.length}
      <Habits {sheet} />
    {/if}
    <button type="button" class="unprinted" onclick={() => print()}>Print</button>
  {:else if !hand.character}
    <p class="muted">
      {table.isGm ? "Pick someone, here or on the map, to see their sheet." : "You play no character."}
    </p>
  {/if}
</div>

<style>
  .sheet {
    gap: 16px;
    padding: 12px;
  }

  .face {
    padding: 1px;
    border-radius: 50%;
  }

  .face[aria-pressed="false"] {
    opacity: 0.55;
  }

  header {
    gap: 16px;
  }

  header .stack {
    gap: 4px;
  }

  h2 {
    font-size: 1.5rem;
  }

  .line {
    min-height: 34px;
    padding-block: 3px;
    border-bottom: 1px solid var(--raised);
    line-height: 1.25;
  }

  .most {
    min-width: 2.6em;
  }
</style>
