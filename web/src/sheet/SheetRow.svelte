<!-- One line of a sheet. A click on its name opens its rule, and what can be done with it. -->
<script lang="ts">
  import type { Editable, Row } from "../api/schema";
  import { getHand } from "../table/hand.svelte.ts";
  import { gist } from "../table/kinds.ts";
  import { getTable } from "../table/table.svelte.ts";
  import Field from "../ui/Field.svelte";
  import Icon from "../ui/Icon.svelte";

  const { character, row, canEdit }: { character: string; row: Row; canEdit: boolean } = $props();
  const [table, hand] = [getTable(), getHand()];
  let isOpen = $state(false);
  const entry = $derived(table.entry(row.entry));
  const edit = $derived(canEdit && (table.isGm || row.edit?.type !== "item") ? row.edit : undefined);
  const own = $derived(hand.offers.find(({ id }) => id === row.roll));
  const check = $derived(hand.offers.find(({ place }) => place === "sheet") ?? own);
  const offers = $derived(row.offers.flatMap((id) => hand.offers.find((offer) => offer.id === id) ?? []));

  function set(edit: Exclude<Editable, { type: "text" }>, value: number): Promise<boolean> {
    if (edit.type === "number") return table.send({ type: "set_number", character, name: edit.name, value });
    if (edit.type === "pool") return table.send({ type: "set_pool", character, pool: edit.pool, left: value });
    if (edit.type === "item") return table.send({ type: "set_item", character, entry: edit.entry, quantity: value });
    return table.send({
      type: "set_feature",
      character,
      feature: { entry: edit.entry, choice: edit.choice, amount: value },
    });
  }
</script>

<div class="line">
  <div class="row">
    {#if row.icon}
      <Icon name={row.icon} size={22} />
    {/if}
    <button
      type="button"
      class="grow name"
      title={gist(entry)}
      aria-expanded={isOpen}
      onclick={() => (isOpen = !isOpen)}
    >
      <span>{row.label}</span>
      <span class="muted note">{row.note}</span>
    </button>
    {#if row.roll && check}
      {const roll = $derived(row.roll)}
      <button
        type="button"
        class="roll"
        aria-label="Roll {row.label}"
        onclick={() => hand.choose(check, check === own ? undefined : roll)}
      >
        {row.value}
      </button>
    {:else if row.edit?.type !== "text"}
      <b class={{ printed: row.value === String(edit?.value) }}>{row.value}</b>
    {/if}
    {#if edit && edit.type !== "text"}
      <Field label={row.label} value={edit.value} onset={(value) => set(edit, value)} />
    {/if}
  </div>
  {#if edit?.type === "text"}
    <Field
      label={row.label}
      value={edit.value}
      isLong
      onset={(text) => table.send({ type: "set_text", character, name: edit.name, text })}
    />
  {:else if row.edit?.type === "text"}
    <p class="text">{row.value}</p>
  {/if}
  {#if isOpen}
    <p class="small">{entry?.summary}</p>
    <div class="row wrap deeds unprinted">
      {#each offers as offer (offer.id)}
        <button
          type="button"
          title={offer.barred}
          onclick={() => hand.choose(offer, undefined, row.entry ?? undefined)}
        >
          {offer.label}
        </button>
      {/each}
    </div>
  {/if}
</div>

<style>
  .line {
    display: grid;
    gap: 4px;
    padding-block: 3px;
    border-bottom: 1px solid var(--raised);
    line-height: 1.25;
    break-inside: avoid;
  }

  .name {
    display: grid;
    justify-content: start;
    min-height: 28px;
    gap: 0;
    padding: 0;
    border: 0;
    background: none;
    text-align: left;
  }

  .text {
    white-space: pre-wrap;
  }

  .note {
    font-size: 0.73rem;
  }

  .roll,
  .deeds button {
    min-height: 30px;
    padding-block: 2px;
  }

  .roll {
    color: var(--teal);
    font-weight: 600;
  }

  @media screen {
    .printed {
      display: none;
    }
  }
</style>
