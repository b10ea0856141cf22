<!-- Whom this member has targeted, for offers that go to several at once. -->
<script lang="ts">
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import Portrait from "../ui/Portrait.svelte";

  const [table, hand] = [getTable(), getHand()];
  const foesFirst = $derived(
    table.present.toSorted((a, b) => Number(a.side === hand.character?.side) - Number(b.side === hand.character?.side)),
  );
</script>

<fieldset class="row" aria-label="Targets">
  <span class="muted small">Targets</span>
  {#each foesFirst as one (one.id)}
    <button
      type="button"
      class="small"
      aria-pressed={hand.targeted.includes(one.id)}
      onclick={() => hand.toggleTarget(one.id)}
    >
      <Portrait of={one} size={22} />{one.name}
    </button>
  {/each}
</fieldset>

<style>
  fieldset {
    flex: none;
    min-width: 0;
    gap: 4px;
    margin: 0;
    padding: 0;
    overflow-x: auto;
    border: 0;
    white-space: nowrap;
  }

  button {
    min-height: 32px;
    padding: 2px 10px 2px 4px;
    border-radius: 99px;
  }

  [aria-pressed="true"] {
    border-color: var(--red);
    background: var(--red-wash);
  }
</style>
