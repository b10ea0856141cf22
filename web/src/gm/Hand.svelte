<!-- The GM's hand on one character. -->
<script lang="ts">
  import type { CharacterView, Command, Entry, Sheet, Side } from "../api/schema";
  import ModifierForm from "../prompts/ModifierForm.svelte";
  import EntryOptions from "../table/EntryOptions.svelte";
  import { getTable } from "../table/table.svelte.ts";
  import Conditions from "./Conditions.svelte";
  import TokenFields from "./TokenFields.svelte";

  const { character, sheet }: { character: CharacterView; sheet: Sheet } = $props();
  const table = getTable();
  const who = $derived({ character: character.id });
  const token = $derived(table.view.tokens.find(({ id }) => id === character.id));
  const hidden = $derived(!!token?.hidden);
  const order = $derived(table.fight?.order ?? []);
  const place = $derived(order.indexOf(character.id));
  const GEAR = ["weapon", "armour", "item"];
  const GIFTS = [
    ...GEAR,
    "skill",
    "realm",
    "spell",
    "trait",
    "vulnerability",
    "race",
    "background",
    "card",
    "perk",
    "feat",
    "arcanum",
    "alignment",
    "ability",
  ].filter((kind) => table.entries.some((entry) => entry.kind === kind));
  let damage = $state(1);
  /** What is being given, until one of its variants is picked. */
  let unchosen: Entry | undefined = $state();

  function give(select: HTMLSelectElement): void {
    const entry = table.entry(select.value);
    const edits = sheet.sections.flatMap(({ rows }) =>
      rows.flatMap(({ edit }) => (edit && edit.type !== "text" && edit.type !== "pool" ? edit : [])),
    );
    const had = edits.find((edit) => (edit.type === "number" ? edit.name : edit.entry) === entry?.id)?.value ?? 0;
    select.value = "";
    if (!entry) return;
    if (entry.variants?.length) unchosen = entry;
    else if (entry.is_level) void table.send({ type: "set_number", ...who, name: entry.id, value: had + 1 });
    else if (GEAR.includes(entry.kind))
      void table.send({ type: "set_item", ...who, entry: entry.id, quantity: had + 1 });
    else void table.send({ type: "set_feature", ...who, feature: { entry: entry.id, amount: 1 } });
  }
</script>

{#snippet button(label: string, command: Command, disabled = false)}
  <button type="button" {disabled} onclick={() => table.send(command)}>{label}</button>
{/snippet}

<section class="stack unprinted" aria-label="The GM's hand">
  <div class="row">
    <input type="number" aria-label="Damage" min="1" bind:value={damage}>
    {@render button("Deal damage", { type: "damage", ...who, amount: damage ?? 0 })}
    <span class="grow"></span>
    {@render button("Copy", { type: "copy", characters: [character.id] })}
    {@render button(hidden ? "Reveal" : "Hide", { type: "hide", ...who, hidden: !hidden })}
  </div>
  <Conditions {character} />
  <details>
    <summary class="muted">Modifiers, gear, turn order and player</summary>
    <div class="stack">
      <div class="row">
        <h3 class="grow">On their next roll</h3>
        {#if sheet.next_roll.length}
          {@render button("Clear", { type: "modify_next_roll", ...who, modifiers: [] })}
        {/if}
      </div>
      <div class="row">
        <ModifierForm
          adjustable={table.system.adjustable}
          onadd={(added) => table.send({ type: "modify_next_roll", ...who, modifiers: [...sheet.next_roll, added] })}
        />
      </div>
      <select hidden={!GIFTS.length} aria-label="Give" onchange={(event) => give(event.currentTarget)}>
        <option value="">Give gear, a level or an ability…</option>
        <EntryOptions kinds={GIFTS} />
      </select>
      {#if unchosen}
        {const entry = $derived(unchosen.id)}
        <div class="row wrap">
          {#each unchosen.variants ?? [] as { id: choice, label } (choice)}
            <button
              type="button"
              onclick={() => {
                void table.send({ type: "set_feature", ...who, feature: { entry, choice, amount: 1 } });
                unchosen = undefined;
              }}
            >
              {label}
            </button>
          {/each}
        </div>
      {/if}
      {#if place >= 0}
        <div class="row">
          {@render button("Earlier", { type: "reorder", ...who, before: order[place - 1] }, place === 0)}
          {@render button("Later", { type: "reorder", ...who, before: order[place + 2] }, place === order.length - 1)}
          {@render button("Leave the fight", { type: "leave_encounter", ...who })}
        </div>
      {/if}
      <div class="row">
        <select
          class="grow"
          aria-label="Played by"
          value={character.owner ?? ""}
          onchange={(event) => table.send({ type: "assign", ...who, owner: event.currentTarget.value || null })}
        >
          <option value="">Played by the GM</option>
          {#each table.view.members.filter(({ role }) => role === "player") as member (member.id)}
            <option value={member.id}>Played by {member.name}</option>
          {/each}
        </select>
        <select
          aria-label="Side"
          value={character.side}
          onchange={(event) => table.send({ type: "describe", ...who, side: event.currentTarget.value as Side })}
        >
          <option value="party">The party</option>
          <option value="foes">The foes</option>
        </select>
      </div>
      {@render button("Remove from the campaign", { type: "remove_character", ...who })}
    </div>
  </details>
  {#if token}
    <details>
      <summary class="muted">Name, picture, size and light</summary>
      <div class="stack"><TokenFields {character} {token} /></div>
    </details>
  {/if}
</section>

<style>
  section {
    gap: var(--gap);
    padding: 10px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--panel);
  }

  summary {
    font-size: var(--small);
    cursor: pointer;
  }

  details > .stack {
    gap: var(--gap);
    margin-top: var(--gap);
  }
</style>
