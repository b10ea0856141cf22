<!-- What the game lets a GM set going: a roll, time, a journey. -->
<script lang="ts">
  import type { Form } from "../api/schema";
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import Tile from "../ui/Tile.svelte";

  const { close }: { close: () => void } = $props();
  const [table, hand] = [getTable(), getHand()];

  function begin(form: Form): void {
    const party = table.present.filter(({ side }) => side === "party").map(({ id }) => id);
    const everyone = form.fields.find(
      ({ id, input, optional }) => id === "who" && input.type === "characters" && !optional,
    );
    hand.cancel();
    hand.directing = { form, values: everyone ? { who: party } : {} };
    close();
  }
</script>

<div class="tiles">
  {#each table.system.forms as form (form.id)}
    <Tile icon={form.icon} label={form.label} onclick={() => begin(form)} />
  {/each}
</div>
