<!-- One of the GM's forms, being filled in. The map stays in reach, for a place to be picked. -->
<script lang="ts">
  import Confirm from "../prompts/Confirm.svelte";
  import Fields from "../prompts/Fields.svelte";
  import { isFilled } from "../prompts/fields.ts";
  import { type Direction, getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import Icon from "../ui/Icon.svelte";

  let { directing = $bindable() }: { directing: Direction } = $props();
  const [table, hand] = [getTable(), getHand()];
  const form = $derived(directing.form);

  async function send(): Promise<void> {
    if (await table.send({ type: "direct", form: form.id, values: $state.snapshot(directing.values) })) hand.cancel();
  }
</script>

<header class="row">
  <Icon name={form.icon} />
  <h2>{form.label}</h2>
</header>
<p class="muted small">{form.note}</p>
<Fields fields={form.fields} bind:values={directing.values} />
<div class="row wrap">
  <button type="button" onclick={() => hand.cancel()}>Back</button>
  <Confirm label={form.label} isBarred={false} disabled={!isFilled(form.fields, directing.values)} onconfirm={send} />
</div>
