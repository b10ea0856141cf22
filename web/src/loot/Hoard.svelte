<!-- What one hoard holds: taking, buying, stowing and selling, and for a GM stocking it. -->
<script lang="ts">
  import type { HoardChange, HoardView } from "../api/schema";
  import EntryOptions from "../table/EntryOptions.svelte";
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import Field from "../ui/Field.svelte";
  import Icon from "../ui/Icon.svelte";
  import { smallest, sum } from "./coins.ts";

  const { hoard }: { hoard: HoardView } = $props();
  const [table, hand] = [getTable(), getHand()];
  const { purse } = table.system;
  const isShop = $derived(hoard.kind === "merchant");
  const canStock = $derived(table.isGm && hoard.kind !== "body");
  const goods = $derived(Object.entries(hand.sheet?.goods ?? {}));
  let coins = $state(1);
  const stock = (change: HoardChange): Promise<boolean> =>
    table.send({ type: "set_hoard", hoard: hoard.id, ...change });

  function move(type: "take" | "stow", entry: string | undefined, quantity: number): void {
    if (hand.character) void table.send({ type, character: hand.character.id, hoard: hoard.id, entry, quantity });
  }
</script>

{#if canStock}
  <div class="row wrap">
    <Field label="Its name" value={hoard.name} onset={(name) => stock({ name })} />
    <label class="row"
      ><input
        type="checkbox"
        checked={hoard.is_open}
        onchange={(event) => stock({ is_open: event.currentTarget.checked })}
      >Open to the players</label
    >
    <button type="button" class="quiet" onclick={() => table.send({ type: "delete", ids: [hoard.id] })}>
      Move to the bin
    </button>
  </div>
{/if}
{#if !isShop && (hoard.coins || canStock)}
  <div class="row wrap line">
    <Icon name="two-coins" size={22} />
    <span class="grow">{sum(purse, hoard.coins)}</span>
    {#if canStock}
      <Field
        label="Coins"
        value={hoard.coins / purse.a_coin}
        onset={(typed) => stock({ coins: smallest(purse, typed) })}
      />
    {/if}
    <button type="button" disabled={!hoard.coins} onclick={() => table.send({ type: "split", hoard: hoard.id })}>
      Split
    </button>
    <button
      type="button"
      disabled={!hoard.coins || !hand.character}
      onclick={() => move("take", undefined, hoard.coins)}
    >
      Take all
    </button>
  </div>
{/if}
{#each hoard.items as { entry, name, icon, quantity, price } (entry)}
  <fieldset class="row wrap bare line" aria-label={name}>
    <Icon name={icon || "swap-bag"} size={22} />
    <span class="grow"
      >{name} {quantity > 1 ? `× ${quantity}` : ""} <span class="muted small">{table.entry(entry)?.facts}</span></span
    >
    {#if canStock}
      <div class="row">
        <span class="muted small" aria-hidden="true">How many</span><Field
          label="How many"
          value={quantity}
          onset={(typed) => stock({ items: [{ entry, quantity: typed, price }] })}
        />
      </div>
      {#if price != null}
        <div class="row">
          <span class="muted small" aria-hidden="true">Price</span><Field
            label="Price"
            value={price / purse.a_coin}
            onset={(typed) => stock({ items: [{ entry, quantity, price: smallest(purse, typed) }] })}
          />
        </div>
      {/if}
    {/if}
    {#if quantity > 1 && !isShop}
      <button type="button" disabled={!hand.character} onclick={() => move("take", entry, quantity)}>Take all</button>
    {/if}
    <button type="button" disabled={!hand.character} onclick={() => move("take", entry, 1)}>
      {price == null ? "Take" : `Buy for ${sum(purse, price)}`}
    </button>
  </fieldset>
{:else}
  {#if !hoard.coins}
    <p class="muted">It is empty.</p>
  {/if}
{/each}
<div class="row wrap">
  {#if canStock}
    <select
      aria-label="Stock it with"
      onchange={({ currentTarget: select }) => {
        const had = hoard.items.find(({ entry }) => entry === select.value);
        void stock({ items: [{ entry: select.value, quantity: (had?.quantity ?? 0) + 1, price: had?.price }] });
        select.value = "";
      }}
    >
      <option value="">Stock it with…</option>
      <EntryOptions kinds={["item", "weapon", "armour"]} />
    </select>
  {/if}
  {#if goods.length && hoard.kind !== "body"}
    <select
      aria-label={isShop ? "Sell one" : "Put one in"}
      onchange={({ currentTarget: select }) => {
        move("stow", select.value, 1);
        select.value = "";
      }}
    >
      <option value="">{isShop ? "Sell one, at half price…" : "Put one in…"}</option>
      {#each goods as [id, quantity] (id)}
        <option value={id}>{table.entry(id)?.name ?? id} ({quantity})</option>
      {/each}
    </select>
  {/if}
  {#if hand.sheet && ["chest", "stash"].includes(hoard.kind) && (hand.sheet.coins || hoard.coins)}
    <input type="number" aria-label="How many {purse.coin}" min="0" step="any" bind:value={coins}>
    <button type="button" disabled={!hand.sheet.coins} onclick={() => move("stow", undefined, smallest(purse, coins))}>
      Put {purse.coin} in
    </button>
    <button type="button" disabled={!hoard.coins} onclick={() => move("take", undefined, smallest(purse, coins))}>
      Take {purse.coin}
    </button>
  {/if}
</div>

<style>
  .line {
    padding-bottom: 6px;
    border-bottom: 1px solid var(--raised);
  }

  .line .grow {
    flex-basis: 120px;
  }

  select {
    max-width: 220px;
  }
</style>
