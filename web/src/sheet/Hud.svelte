<!-- The character in hand, in the corner of the map. It opens their sheet. -->
<script lang="ts">
  import { getHand } from "../table/hand.svelte.ts";
  import Portrait from "../ui/Portrait.svelte";
  import BodyChart from "./BodyChart.svelte";
  import Vitals from "./Vitals.svelte";

  const { hidden, onopen }: { hidden: boolean; onopen: () => void } = $props();
  const hand = getHand();
</script>

{#if hand.character && !hidden}
  <button type="button" class="panel" title="Open the sheet" data-testid="hud" onclick={onopen}>
    <span class="figure">
      {#if hand.sheet?.body.length}
        <BodyChart body={hand.sheet.body} height={76} />
      {:else}
        <Portrait of={hand.character} size={42} />
      {/if}
    </span>
    <span class="facts">
      <span class="name">{hand.character.name}</span>
      <Vitals character={hand.character} />
    </span>
  </button>
{/if}

<style>
  button {
    flex: none;
    justify-content: flex-start;
    width: 300px;
    min-height: 100px;
    gap: 12px;
    padding-block: 10px;
    text-align: left;
    pointer-events: auto;
  }

  .figure {
    display: flex;
  }

  .facts {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
  }

  .name {
    font: 1.1rem var(--serif);
  }

  @container (width < 860px) {
    button {
      align-self: flex-start;
      width: auto;
      min-height: 0;
      margin-inline: var(--gap);
      padding: 6px 12px;
    }

    .figure,
    .name {
      display: none;
    }
  }
</style>
