<!-- The heroes and enemies that come with a sheet. -->
<script lang="ts">
  import type { Design } from "../api/schema";
  import IconPicker from "../ui/IconPicker.svelte";
  import Parts from "./Parts.svelte";

  let { design = $bindable(), saved }: { design: Design; saved: Set<string> } = $props();
  const numbers = $derived(design.fields.filter(({ kind }) => kind === "number"));
</script>

<p class="muted small">
  Players can take the heroes, and aren't told of the rest. Anyone can also start from a blank sheet.
</p>
<Parts bind:parts={design.characters} noun="character" fresh={() => ({ numbers: {} })} {saved}>
  {#snippet beside(one)}
    <IconPicker bind:value={one.icon} usual="person" />
    <input class="summary" aria-label="Description" placeholder="Who they are" bind:value={one.summary}>
    <label class="row small"><input type="checkbox" bind:checked={one.is_hero}>A hero</label>
  {/snippet}
  {#snippet below(one)}
    <div class="row wrap small">
      {#each numbers as slot (slot)}
        <label class="field muted">
          {slot.label}
          <input
            type="number"
            bind:value={
              () => one.numbers[slot.id] ?? slot.start,
              (typed) => (one.numbers[slot.id] = Math.trunc(typed ?? 0))
            }
          >
        </label>
      {/each}
    </div>
  {/snippet}
</Parts>

<style>
  .summary {
    flex: 2 1 160px;
  }
</style>
