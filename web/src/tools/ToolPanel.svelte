<!-- The options of the tool in hand. -->
<script lang="ts">
  import EntryOptions from "../table/EntryOptions.svelte";
  import { getTable } from "../table/table.svelte.ts";
  import Segments from "../ui/Segments.svelte";
  import { ALIGN, SELECT } from "./kit.ts";
  import { getTools } from "./tools.svelte.ts";

  const [table, tools] = [getTable(), getTools()];
  const variants = $derived(
    tools.tool.variants.filter(
      ({ gmOnly, mark }) =>
        (table.isGm || !gmOnly) && (mark !== "area" || table.entries.some(({ kind }) => kind === "ground")),
    ),
  );
  const rooms = $derived(table.view.marks.filter(({ purpose }) => purpose === "floor"));
</script>

<header class="row wrap">
  <h2>{tools.tool.name}</h2>
  <span class="grow muted">{tools.tool.hint}</span>
  <button type="button" onclick={() => tools.take(SELECT)}>Done</button>
</header>
<div class="row wrap">
  {#if variants.length > 1}
    <Segments
      label="Kind"
      options={variants.map((variant) => ({ id: variant, label: variant.label }))}
      chosen={tools.variant}
      onchoose={(variant) => tools.take(tools.tool, variant)}
    />
  {/if}
  {#if ["drawing", "text", "template", "pin", "light"].includes(tools.variant?.mark ?? "")}
    <input type="color" aria-label="Colour" bind:value={tools.colour}>
  {:else if tools.variant?.mark === "area"}
    <select aria-label="What is there" bind:value={tools.land}>
      <EntryOptions kinds={["ground", "land"]} />
    </select>
  {:else if tools.tool === ALIGN}
    <label class="row">Squares across <input type="number" min="1" bind:value={tools.squares}></label>
  {:else if tools.variant?.fog}
    <button type="button" onclick={() => table.send({ type: "paint_fog", tool: tools.variant?.fog ?? "cover" })}>
      {tools.variant.label} it all
    </button>
    <button type="button" onclick={() => table.send({ type: "paint_fog", tool: "reset" })}>
      Reset what is explored
    </button>
  {:else if tools.variant?.mark === "floor" && rooms.length}
    <select aria-label="Pick a room" onchange={({ currentTarget: { value } }) => tools.pick({ mark: value })}>
      <option value="">Pick a room to remove…</option>
      {#each rooms as { id, shape } (id)}
        <option value={id}>{shape.kind} at {shape.points[0]?.join(", ")}</option>
      {/each}
    </select>
  {/if}
</div>

<style>
  span {
    flex-basis: 200px;
  }

  div:empty {
    display: none;
  }
</style>
