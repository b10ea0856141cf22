<!-- One thing that a build can have: a level, so many of an item, or a trait with its amount and its choice. -->
<script lang="ts">
  import Minus from "@lucide/svelte/icons/minus";
  import Plus from "@lucide/svelte/icons/plus";
  import type { Build, Feature, Pick } from "../api/schema";
  import { gist } from "../table/kinds.ts";
  import { getTable } from "../table/table.svelte.ts";

  let { pick, rivals, build = $bindable() }: { pick: Pick; rivals: Pick[]; build: Required<Build> } = $props();
  const table = getTable();
  const how = $derived(pick.how);
  const entry = $derived(table.entry(pick.id));
  const counts = $derived(how.type === "item" ? build.items : build.numbers);
  const [least, most] = $derived(how.type === "number" ? [how.min, how.max] : [0, 99]);
  const count = $derived(Math.max(counts[pick.id] ?? 0, least));
  const taken = $derived(build.features.filter((feature) => feature.entry === pick.id));

  function step(by: number): void {
    if (count + by > least) counts[pick.id] = count + by;
    else delete counts[pick.id];
  }

  function take(choice?: string): void {
    if (how.type !== "feature") return;
    const isDropped = ({ entry }: Feature): boolean =>
      how.alone ? rivals.some(({ id }) => id === entry) : entry === pick.id && !how.repeats;
    build.features = [
      ...build.features.filter((feature) => !isDropped(feature)),
      { entry: pick.id, amount: how.amount?.default ?? 1, choice },
    ];
  }

  function drop(dropped: Feature): void {
    build.features = build.features.filter((feature) => feature !== dropped);
  }
</script>

<div class={["row wrap pick", { taken: taken.length || count > least }]}>
  <p class="grow" title={gist(entry)}>
    <b>{pick.label}</b> <span class="muted small">{pick.note}</span>
    <span class="muted small summary">{entry?.summary}</span>
  </p>
  {#if how.type !== "feature"}
    <div class="row">
      <button type="button" aria-label="Less {pick.label}" disabled={count <= least} onclick={() => step(-1)}>
        <Minus size={14} />
      </button>
      <output aria-label={pick.label}>{count}</output>
      <button type="button" aria-label="More {pick.label}" disabled={count >= most} onclick={() => step(1)}>
        <Plus size={14} />
      </button>
    </div>
  {:else}
    {#each taken as feature (feature.choice)}
      {#if how.amounts.length}
        <select aria-label="{pick.label}: {how.amount?.label}" bind:value={feature.amount}>
          {#each how.amounts as label, index (label)}
            <option value={index + 1}>{label}</option>
          {/each}
        </select>
      {:else if how.amount}
        <label class="row small"
          >{how.amount.label}<input
            type="number"
            min={how.amount.min}
            max={how.amount.max}
            bind:value={feature.amount}
          ></label
        >
      {/if}
      {#if feature.choice}
        <button type="button" title="Drop it" onclick={() => drop(feature)}>
          {how.choices.find(({ id }) => id === feature.choice)?.label} ×
        </button>
      {/if}
    {/each}
    {#if !how.choices.length}
      <input
        type="checkbox"
        aria-label={pick.label}
        checked={taken.length > 0}
        onchange={() => (taken[0] ? drop(taken[0]) : take())}
      >
    {:else if how.repeats || !taken.length}
      <select
        aria-label={pick.label}
        onchange={({ currentTarget: select }) => {
          take(select.value);
          select.value = "";
        }}
      >
        <option value="">Take for…</option>
        {#each how.choices.filter(({ id }) => !taken.some(({ choice }) => choice === id)) as { id, label } (id)}
          <option value={id}>{label}</option>
        {/each}
      </select>
    {/if}
  {/if}
</div>

<style>
  .pick {
    padding-block: 5px;
    border-bottom: 1px solid var(--raised);
  }

  .taken b {
    color: var(--bronze);
  }

  p {
    flex-basis: 180px;
    line-height: 1.25;
  }

  .summary {
    display: block;
  }

  output {
    min-width: 1.2em;
    text-align: center;
  }

  button {
    padding-inline: 9px;
  }

  select {
    max-width: 150px;
  }
</style>
