<!-- Names a modifier. -->
<script lang="ts">
  import type { Added } from "../api/schema";

  const { adjustable, onadd }: { adjustable: string[]; onadd: (added: Added) => void } = $props();
  const added: Added = $state({ name: "", amount: 1, on: undefined });

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    onadd({ ...added });
    added.name = "";
  }
</script>

<form class="row" {onsubmit}>
  <input type="number" aria-label="Amount of the modifier" required min="-20" max="20" bind:value={added.amount}>
  {#if adjustable.length > 1}
    <select aria-label="What it changes" bind:value={added.on}>
      {#each adjustable as on (on)}
        <option>{on}</option>
      {/each}
    </select>
  {/if}
  <input
    class="grow"
    aria-label="Name of the modifier"
    placeholder="Why?"
    required
    maxlength="60"
    bind:value={added.name}
  >
  <button type="submit">Add</button>
</form>

<style>
  form {
    flex: 1 1 100%;
    min-width: 0;
    gap: 6px;
  }

  .grow {
    width: 0;
  }
</style>
