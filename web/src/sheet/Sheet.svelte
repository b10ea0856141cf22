<!-- The sheet of the character in hand. A click on a skill rolls it, and a GM can change any number. -->
<script lang="ts">
  import type { Editable } from "../api/schema";
  import Hand from "../gm/Hand.svelte";
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import Field from "../ui/Field.svelte";
  import Icon from "../ui/Icon.svelte";
  import Portrait from "../ui/Portrait.svelte";
  import BodyChart from "./BodyChart.svelte";
  import Vitals from "./Vitals.svelte";

  const table = getTable();
  const hand = getHand();
  const others = $derived(table.present.filter((character) => table.controls(character)));
  const check = $derived(hand.offers.find(({ place }) => place === "sheet"));

  function set(character: string, edit: Editable, value: number): Promise<boolean> {
    return table.send(
      edit.type === "number"
        ? { type: "set_number", character, name: edit.name, value }
        : { type: "set_item", character, entry: edit.entry, quantity: value },
    );
  }
</script>

<div class="stack page">
  {#if others.length > 1 || !hand.character}
    <div class="row wrap">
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
    {#if table.isGm}
      {#key character.id}
        <Hand {character} {sheet} />
      {/key}
    {/if}
    {const pools = $derived(character.pools.filter(({ style }) => table.isGm || style === "points"))}
    {#if pools.length}
      <section>
        <h3>What is left</h3>
        {#each pools as pool (character.id + pool.id)}
          <div class="row line">
            <span class="grow">{pool.label}</span>
            {#if table.isGm}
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
      <section>
        <h3>{section.title}</h3>
        {#each section.rows as row (row.label)}
          {const edit = $derived(table.isGm ? row.edit : undefined)}
          <div class="row line">
            {#if row.icon}
              <Icon name={row.icon} size={22} />
            {/if}
            <span class="grow">{row.label} <span class="muted note">{row.note}</span></span>
            {#if row.roll && check}
              {const roll = $derived(row.roll)}
              <button type="button" class="roll" aria-label="Roll {row.label}" onclick={() => hand.choose(check, roll)}>
                {row.value}
              </button>
            {:else if row.value !== String(edit?.value)}
              <b>{row.value}</b>
            {/if}
            {#if edit}
              <Field label={row.label} value={edit.value} onset={(value) => set(character.id, edit, value)} />
            {/if}
          </div>
        {/each}
      </section>
    {/each}
  {:else if !hand.character}
    <p class="muted">
      {table.isGm ? "Pick someone, here or on the map, to see their sheet." : "You play no character."}
    </p>
  {/if}
</div>

<style>
  .page {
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

  .note {
    display: block;
    font-size: 0.73rem;
  }

  .most {
    min-width: 2.6em;
  }

  .roll {
    min-height: 30px;
    padding-block: 2px;
    color: var(--teal);
    font-weight: 600;
  }
</style>
