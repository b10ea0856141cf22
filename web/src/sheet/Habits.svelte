<!-- What a character always does, or never does, without being asked. -->
<script lang="ts">
  import type { Habit, Sheet } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";

  const { sheet }: { sheet: Sheet } = $props();
  const table = getTable();
</script>

<details class="unprinted">
  <summary><h3>Without asking</h3></summary>
  {#each sheet.habits as { topic, habit } (topic.id)}
    <label class="row small">
      <span class="grow">{topic.label}</span>
      <select
        value={habit}
        onchange={(event) =>
          table.send({
            type: "set_habit",
            character: sheet.character,
            topic: topic.id,
            habit: event.currentTarget.value as Habit,
          })}
      >
        <option value="ask">Ask</option>
        <option value="always">Always</option>
        <option value="never">Never</option>
      </select>
    </label>
  {/each}
</details>

<style>
  label {
    margin-top: 4px;
  }
</style>
