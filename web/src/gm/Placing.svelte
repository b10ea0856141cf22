<!-- Shown while each click on the map places a character. -->
<script lang="ts">
  import { getHand, type Hand } from "../table/hand.svelte.ts";
  import Icon from "../ui/Icon.svelte";

  let { placing = $bindable() }: { placing: NonNullable<Hand["placing"]> } = $props();
  const hand = getHand();
</script>

<header class="row">
  <Icon name={placing.entry.icon} />
  <h2 class="grow">{placing.name ?? placing.entry.name}: click the map for each one</h2>
</header>
<div class="row wrap">
  <label class="row grow"><input type="checkbox" bind:checked={placing.hidden}>Hidden from the players</label>
  <button type="button" onclick={() => hand.place()}>Anywhere</button>
  <button type="button" class="primary" onclick={() => hand.cancel()}>Done</button>
</div>
