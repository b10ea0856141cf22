<!-- An act being put together: its target, its options, its modifiers and its odds. -->
<script lang="ts">
  import type { Act, Offer } from "../api/schema";
  import Chances from "../foresight/Chances.svelte";
  import { getHand, TARGETS, takesTargets } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import Icon from "../ui/Icon.svelte";
  import Portrait from "../ui/Portrait.svelte";
  import Segments from "../ui/Segments.svelte";
  import AmountPicker from "./AmountPicker.svelte";
  import Confirm from "./Confirm.svelte";
  import Fields from "./Fields.svelte";
  import { isFilled } from "./fields.ts";
  import Modifiers from "./Modifiers.svelte";
  import Odds from "./Odds.svelte";
  import { previewed } from "./previewed.svelte.ts";
  import Targets from "./Targets.svelte";

  let { draft = $bindable(), offer }: { draft: Act; offer: Offer } = $props();
  const table = getTable();
  const hand = getHand();
  const target = $derived(table.characters.get(draft.target ?? ""));
  const victim = $derived(
    target ?? (hand.targeted.length === 1 ? table.characters.get(hand.targeted[0] ?? "") : undefined),
  );
  const isAimed = $derived(offer.aim === "nothing" || !!target || !!draft.to);
  const isReady = $derived(isAimed && isFilled(offer.fields, draft.values));
  const tried = previewed(table, () => (isReady ? { type: "act", ...draft } : undefined));
  const objection = $derived(tried.preview ? tried.preview.objections.join(" ") : offer.barred);
  const forecast = $derived(tried.preview?.forecast);
  const name = $derived(table.entry(draft.with)?.name ?? offer.label);
  const targets = $derived(hand.targets(offer));
  const rolls = $derived(hand.offers.filter(({ place }) => place === "sheet"));

  const hint = $derived.by(() => {
    if (offer.aim === "path") return "Pick a square on the map";
    if (offer.aim === "point") return "Pick a place on the map";
    if (isAimed || offer.barred) return offer.note;
    return targets.length ? "Pick a target on the map" : "No one is in reach. Move, or pick someone on the map anyway.";
  });

  function aimAt(id: string): void {
    draft.target = id;
  }

  $effect(() => {
    hand.area = forecast?.area ?? undefined;
    return () => (hand.area = undefined);
  });

  // A modifier that was unticked against one target may not exist against the next.
  $effect(() => {
    if (draft.target && draft.adjust) draft.adjust.omit = [];
  });
</script>

<header class="row wrap">
  <Icon name={offer.icon} />
  <h2 class="grow">{name}{target ? ` · ${target.name}` : ""}</h2>
  {#if forecast}
    <span>{forecast.summary}</span>
    <Odds odds={forecast.odds} />
  {:else}
    <span class="muted">{hint}</span>
  {/if}
</header>
{#if draft.with}
  <div class="row wrap">
    <Segments
      label="Kind of check"
      options={rolls}
      chosen={offer.id}
      onchoose={(id) => hand.choose(rolls.find((roll) => roll.id === id) ?? offer, draft.with ?? undefined)}
    />
    {#if offer.amount}
      <AmountPicker amount={offer.amount} bind:value={draft.amount} />
    {/if}
  </div>
{:else if offer.amount}
  <div class="row"><AmountPicker amount={offer.amount} bind:value={draft.amount} /></div>
{/if}
{#key offer.id}
  <Fields fields={offer.fields.filter(({ id }) => id !== TARGETS)} bind:values={draft.values} />
{/key}
{#if takesTargets(offer)}
  <Targets />
{/if}
{#if !target && targets.length}
  <fieldset class="row wrap" aria-label="Targets">
    {#each targets as candidate (candidate.id)}
      <button type="button" onclick={() => aimAt(candidate.id)}>
        <Portrait of={candidate} size={26} />{candidate.name}
      </button>
    {/each}
  </fieldset>
{/if}
{#if (isAimed || offer.aim === "path") && offer.options.length}
  <div class="row wrap options small">
    {#each offer.options as option (option.id)}
      <label class="row"><input type="checkbox" value={option.id} bind:group={draft.options}>{option.label}</label>
    {/each}
  </div>
{/if}
{#if offer.hostile && isReady && !objection && table.controls(victim)}
  <Chances act={draft} />
{/if}
{#if objection || tried.fault}
  <p class="fault">{tried.fault ?? objection}</p>
{/if}
<div class="row wrap">
  {#if forecast}
    <Modifiers {forecast} bind:adjust={draft.adjust} />
  {/if}
  <button type="button" class="back" onclick={() => hand.cancel()}>Back</button>
  {#if isAimed}
    <Confirm
      label={offer.hostile && !offer.fields.length ? "Attack" : offer.place === "sheet" ? "Roll" : offer.label}
      isBarred={!!objection}
      disabled={!isReady || !tried.isFresh || !!tried.fault}
      onconfirm={(askGm) => hand.commit(askGm)}
    />
  {/if}
</div>

<style>
  h2 {
    flex-basis: 180px;
  }

  fieldset {
    margin: 0;
    padding: 0;
    border: 0;
  }

  fieldset button {
    padding-left: 6px;
  }

  .options {
    gap: 4px 12px;
  }

  label {
    gap: 5px;
  }

  .back:last-child {
    margin-left: auto;
  }
</style>
