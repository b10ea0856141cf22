<!-- The chat box. -->
<script lang="ts">
  import { getTable } from "../table/table.svelte.ts";
  import Icon from "../ui/Icon.svelte";

  const table = getTable();
  let text = $state("");

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const said = text;
    text = "";
    // What was refused comes back, to be put right.
    if (said.trim() && !(await table.send({ type: "say", text: said }))) text ||= said;
  }
</script>

<form {onsubmit}>
  <input
    aria-label="Chat"
    placeholder="Say something, or /roll 3DT6"
    maxlength="2000"
    autocomplete="off"
    bind:value={text}
  >
  <button type="submit" class="quiet" aria-label="Send"><Icon name="d12" size={18} /></button>
</form>

<style>
  form {
    position: relative;
    margin: 12px;
  }

  input {
    width: 100%;
    min-height: 44px;
    padding-right: 44px;
    border-radius: 10px;
  }

  form button {
    position: absolute;
    inset: 0 4px 0 auto;
  }
</style>
