<!-- An item made from a name, and handed to someone. -->
<script lang="ts">
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";

  const [table, hand] = [getTable(), getHand()];
  const BLANK = { name: "", summary: "", is_secret: false };
  let item = $state({ ...BLANK });
  let status = $state("");

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const taker = hand.character;
    if (!(await table.send({ type: "invent_item", ...item, character: taker?.id }))) return;
    status = `${taker ? `${taker.name} has ${item.name}` : `${item.name} can now be stocked`}. Edit it under Homebrew.`;
    item = { ...BLANK };
  }
</script>

<h3>Invent an item</h3>
<form class="row wrap" {onsubmit}>
  <input
    class="grow"
    aria-label="The item's name"
    placeholder="Its name"
    required
    maxlength="60"
    bind:value={item.name}
  >
  <input class="grow" aria-label="What it does" placeholder="What it does" bind:value={item.summary}>
  <label class="row small"><input type="checkbox" bind:checked={item.is_secret}>Hide what it does</label>
  <button type="submit">{hand.character ? `Give it to ${hand.character.name}` : "Make it"}</button>
</form>
<p class="muted small" role="status">{status}</p>

<style>
  .grow {
    flex-basis: 150px;
  }
</style>
