<!-- What a character always does, or never does, without being asked. -->
<script lang="ts">
  import type { Habit, Sheet, Standing } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";

  const { sheet }: { sheet: Sheet } = $props();
  const table = getTable();

  function set({ topic }: Standing, habit: Habit, bid?: number | null): void {
    void table.send({ type: "set_habit", character: sheet.character, topic: topic.id, habit, bid: bid || undefined });
  }
</script>

<details class="unprinted">
  <summary><h3>Without asking</h3></summary>
  {#each sheet.habits as standing (standing.topic.id)}
    {const { topic, habit, is_bid, bid } = $derived(standing)}
    <div class="row small">
      <span class="grow">{topic.label}</span>
      {#if is_bid && habit === "always"}
        <input
          type="number"
          min="1"
          placeholder="Auto"
          aria-label="{topic.label}: standing bid"
          title="A standing bid. With none, the server bids for you."
          value={bid}
          onchange={(event) => set(standing, habit, Math.trunc(event.currentTarget.valueAsNumber))}
        >
      {/if}
      <select
        aria-label={topic.label}
        value={habit}
        onchange={(event) => set(standing, event.currentTarget.value as Habit, bid)}
      >
        <option value="ask">Ask</option>
        <option value="always">Always{standing.choice ? `: ${standing.choice.label}` : ""}</option>
        <option value="never">Never</option>
      </select>
    </div>
  {/each}
</details>

<style>
  div {
    margin-top: 4px;
  }
</style>
