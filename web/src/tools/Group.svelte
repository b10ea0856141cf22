<!-- What a GM can do to several tokens at once. -->
<script lang="ts">
  import { getTable } from "../table/table.svelte.ts";
  import { getTools } from "./tools.svelte.ts";

  const [table, tools] = [getTable(), getTools()];
  const characters = $derived(tools.tokens);
  const tokens = $derived(table.tokens.filter(({ id }) => characters.includes(id)));
  const hidden = $derived(tokens.every((token) => token.hidden));
  const locked = $derived(tokens.every((token) => token.locked));
</script>

<div class="row wrap">
  <h2 class="grow">{characters.length} {characters.length === 1 ? "token" : "tokens"}</h2>
  <button type="button" onclick={() => table.send({ type: "copy", characters })}>Copy</button>
  <button type="button" onclick={() => table.send({ type: "edit_tokens", characters, hidden: !hidden })}>
    {hidden ? "Reveal" : "Hide"}
  </button>
  <button type="button" onclick={() => table.send({ type: "edit_tokens", characters, locked: !locked })}>
    {locked ? "Unlock" : "Lock"}
  </button>
  <button type="button" class="fault" onclick={() => table.send({ type: "remove_characters", characters })}>
    Remove
  </button>
  <button type="button" onclick={() => tools.pick({})}>Done</button>
</div>
