<!-- A question that the rules wait on. Choices that share a label are one tile, and their variants a row beneath. -->
<script lang="ts">
  import type { Adjust, Answer, Choice, PromptView, Values } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import Segments from "../ui/Segments.svelte";
  import Tile from "../ui/Tile.svelte";
  import AmountPicker from "./AmountPicker.svelte";
  import Confirm from "./Confirm.svelte";
  import Countdown from "./Countdown.svelte";
  import Fields from "./Fields.svelte";
  import Modifiers from "./Modifiers.svelte";
  import Odds from "./Odds.svelte";
  import { previewed } from "./previewed.svelte.ts";

  /** `onaside` puts off a question that leaves its character free to act first. */
  const { prompt, onaside }: { prompt: PromptView; onaside: () => void } = $props();
  const table = getTable();
  let picked: string | undefined = $state();
  let amount: number | undefined = $state();
  let values: Values | undefined = $state();
  let adjust: Adjust | undefined = $state();

  const chosen = $derived(
    (prompt.choices.find(({ id }) => id === (picked ?? prompt.suggested)) ??
      prompt.choices.find(({ barred }) => !barred) ??
      prompt.choices[0]) as Choice,
  );
  const variants = $derived(prompt.choices.filter(({ label, variant }) => variant && label === chosen.label));
  const tiles = $derived(
    [...new Set(prompt.choices.map(({ label }) => label))].map((label) => {
      const group = prompt.choices.filter((choice) => choice.label === label);
      return (
        group.find(({ id }) => id === chosen.id) ??
        group.find(({ variant }) => variant === chosen.variant) ??
        (group[0] as Choice)
      );
    }),
  );

  const answer: Answer = $derived({ prompt: prompt.id, choice: chosen.id, amount, values, adjust });
  const isAdjusted = $derived(!!(adjust?.add?.length || adjust?.omit?.length || adjust?.spend?.length));
  const tried = previewed(table, () => (isAdjusted ? { type: "answer", ...answer } : undefined));
  const objection = $derived(tried.preview?.objections.join(" ") || chosen.barred);

  /** What the fields leave of a total that they share. */
  const unspent = $derived(
    (prompt.fields ?? []).reduce(
      (left, field) => left - Number(values?.[field.id] ?? (field.input.type === "number" ? field.input.default : 0)),
      prompt.budget ?? 0,
    ),
  );
  const isOverspent = $derived(prompt.budget != null && unspent < 0);

  let isStanding = $state(false);

  function onconfirm(ask_gm: boolean): void {
    const { character, optional } = prompt;
    const order = { choice: chosen.id, label: [chosen.label, chosen.variant].filter(Boolean).join(", ") };
    if (isStanding && character && optional)
      void table.send({ type: "set_habit", character, topic: optional.topic, habit: "always", ...order });
    void table.send({ type: "answer", ...answer, ask_gm });
  }

  function choose(id: string): void {
    if (id === chosen.id) return;
    picked = id;
    amount = undefined;
    adjust = undefined;
  }
</script>

<header class="row wrap">
  <h2>{prompt.title}</h2>
  <span class="muted">{prompt.note}</span>
  {#if prompt.deadline && table.view.campaign.settings.prompt_seconds}
    <Countdown deadline={prompt.deadline} />
  {/if}
</header>
<Fields fields={prompt.fields ?? []} bind:values />
{#if prompt.budget != null}
  <p class={isOverspent ? "fault" : "muted"} role="status">
    {isOverspent ? `${-unspent} too many` : `${unspent} of ${prompt.budget} left`}
  </p>
{/if}
<div class="tiles">
  {#each tiles as choice (choice.label)}
    {const forecast = $derived((choice === chosen && tried.preview?.forecast) || choice.forecast)}
    <Tile
      icon={choice.icon}
      label={choice.label}
      note={forecast.summary}
      chosen={choice === chosen}
      barred={choice.barred}
      onclick={() => choose(choice.id)}
    >
      <Odds odds={forecast.odds} />
    </Tile>
  {/each}
</div>
{#if objection || tried.fault}
  <p class="fault">{tried.fault ?? objection}</p>
{/if}
<div class="row wrap">
  {#if variants.length}
    <Segments
      label="Cost"
      options={variants.map(({ id, variant, barred }) => ({ id, label: variant ?? "", dim: !!barred }))}
      chosen={chosen.id}
      onchoose={choose}
    />
  {/if}
  {#if chosen.amount}
    <AmountPicker amount={chosen.amount} bind:value={amount} />
  {/if}
  <Modifiers forecast={chosen.forecast} bind:adjust />
  {#if prompt.optional && !prompt.optional.is_bid}
    <label class="row small muted" title="A standing order. Change it on the sheet, under Without asking."
      ><input type="checkbox" bind:checked={isStanding}>Always</label
    >
  {/if}
  {#if prompt.leaves_free}
    <button type="button" class="quiet" onclick={onaside}>Do something else first</button>
  {/if}
  {#if table.isGm && prompt.character}
    <button type="button" class="quiet" onclick={() => table.send({ type: "cancel", action: prompt.action })}>
      Cancel it
    </button>
  {/if}
  <Confirm label={chosen.label} isBarred={!!objection} disabled={!tried.isFresh || isOverspent} {onconfirm} />
</div>

<style>
  header {
    justify-content: space-between;
    row-gap: 0;
  }

  .tiles {
    max-height: 34cqh;
    overflow-y: auto;
  }
</style>
