<!-- A sheet's fields. -->
<script lang="ts">
  import type { Design, Slot, SlotKind } from "../api/schema";
  import Parts from "./Parts.svelte";
  import { reference } from "./parts.ts";

  const KINDS: Record<SlotKind, string> = {
    number: "Number",
    text: "Text",
    formula: "Formula",
    pool: "Pool",
    health: "Health pool",
  };
  let { design = $bindable(), saved }: { design: Design; saved: Set<string> } = $props();
  const fresh = (): Omit<Slot, "id" | "label"> => ({
    kind: "number",
    section: design.fields.at(-1)?.section,
    start: 0,
  });
</script>

<p class="muted small">
  A formula reads other fields: 10 + @dexterity. It rounds down. Damage and healing change the health pool.
</p>
<Parts bind:parts={design.fields} noun="field" {fresh} {saved}>
  {#snippet beside(slot)}
    <select aria-label="Kind" bind:value={slot.kind}>
      {#each Object.entries(KINDS) as [kind, label] (kind)}
        <option value={kind}>{label}</option>
      {/each}
    </select>
    <span class="row value">
      {#if slot.kind === "number"}
        <label class="row muted small"
          >Starts at
          <input type="number" bind:value={() => slot.start, (typed) => (slot.start = Math.trunc(typed ?? 0))}></label
        >
      {:else if slot.kind !== "text"}
        <input
          class="grow"
          aria-label="Formula"
          placeholder={slot.kind === "formula" ? "10 + @dexterity" : "How much it holds"}
          bind:value={slot.formula}
        >
      {/if}
    </span>
    <input
      class="heading"
      aria-label="Heading"
      placeholder="Heading"
      disabled={["pool", "health"].includes(slot.kind)}
      bind:value={slot.section}
    >
    <code class="muted small">{slot.id && slot.kind !== "text" ? reference(slot.id) : ""}</code>
  {/snippet}
</Parts>

<style>
  .value {
    flex: 2 1 180px;
    min-width: 0;
  }

  .heading,
  code {
    width: 120px;
  }
</style>
