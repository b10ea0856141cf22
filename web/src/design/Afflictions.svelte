<!-- A sheet's conditions. -->
<script lang="ts">
  import type { Design } from "../api/schema";
  import IconPicker from "../ui/IconPicker.svelte";
  import Parts from "./Parts.svelte";

  const ALWAYS = { rolls: "Every roll", damage: "Damage dealt", initiative: "Initiative", speed: "Speed" };
  let { design = $bindable(), saved }: { design: Design; saved: Set<string> } = $props();
  const parts = $derived([...design.fields.filter(({ kind }) => kind !== "text"), ...design.buttons]);
  const shiftable = $derived({ ...ALWAYS, ...Object.fromEntries(parts.map(({ id, label }) => [id, label])) });
</script>

<p class="muted small">A condition with 0 rounds lasts until someone ends it.</p>
<Parts bind:parts={design.conditions} noun="condition" fresh={() => ({ modifiers: [], rounds: 0 })} {saved}>
  {#snippet beside(condition)}
    <IconPicker bind:value={condition.icon} usual="aura" />
    <input class="summary" aria-label="Description" placeholder="What it is" bind:value={condition.summary}>
    <label class="row small"
      >Rounds<input
        type="number"
        min="0"
        bind:value={() => condition.rounds, (typed) => (condition.rounds = Math.trunc(typed ?? 0))}
      ></label
    >
    <label class="row small"><input type="checkbox" bind:checked={condition.fells}>Out of the fight</label>
  {/snippet}
  {#snippet below(condition)}
    <div class="row wrap small">
      {#each condition.modifiers as shift, index (shift)}
        <span class="row">
          <input
            type="number"
            aria-label="By"
            bind:value={() => shift.by, (typed) => (shift.by = Math.trunc(typed ?? 0))}
          >
          <select aria-label="On" bind:value={shift.on}>
            {#each Object.entries(shiftable) as [id, label] (id)}
              <option value={id}>{label}</option>
            {/each}
          </select>
          <button
            type="button"
            class="quiet"
            aria-label="Remove the modifier"
            onclick={() => condition.modifiers.splice(index, 1)}
          >
            ×
          </button>
        </span>
      {/each}
      <button type="button" class="quiet" onclick={() => condition.modifiers.push({ on: "rolls", by: -1 })}>
        + Modifier
      </button>
    </div>
  {/snippet}
</Parts>

<style>
  .summary {
    flex: 2 1 160px;
  }
</style>
