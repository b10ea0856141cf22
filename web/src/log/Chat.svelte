<!-- The chat box, with its history, the dice tray and saved rolls. -->
<script lang="ts">
  import type { SavedRoll } from "../api/schema";
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import Icon from "../ui/Icon.svelte";
  import Chances from "./Chances.svelte";

  const ROLL = /^\/(?:r|roll|gmroll|gmr|gr|blindroll|br|selfroll|sr)\s+(\S.*)/i;
  const [table, hand] = [getTable(), getHand()];
  const history: string[] = [];
  let recalled = 0;
  let unsent = "";
  let input: HTMLInputElement;
  let text = $state("");
  let showsTray = $state(false);
  let isInCharacter = $state(false);
  const expression = $derived(text.match(ROLL)?.[1]);
  const saved = $derived(table.view.own.saved_rolls);

  /** `@finesse` is read from the sheet of whoever speaks. */
  function say(said: string): Promise<boolean> {
    return table.send({
      type: "say",
      text: said,
      speaker: isInCharacter || (table.isGm && ROLL.test(said) && said.includes("@")) ? hand.character?.id : undefined,
    });
  }

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const said = text;
    if (!said.trim()) return;
    text = "";
    recalled = history.push(said);
    // What was refused comes back, to be put right.
    if (!(await say(said))) text ||= said;
  }

  function onkeydown(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    if (recalled === history.length) unsent = text;
    recalled = Math.min(history.length, Math.max(0, recalled + step));
    text = history[recalled] ?? unsent;
  }

  /** Another of the same die makes it 2d6, and a different one is added on. */
  function addDie(sides: number): void {
    const last = new RegExp(`(\\d+)d${sides}$`);
    if (!expression) text = /^[^/]/.test(text) ? `${text} [[1d${sides}]]` : `/roll 1d${sides}`;
    else
      text = last.test(text)
        ? text.replace(last, (_, count) => `${Number(count) + 1}d${sides}`)
        : `${text} + 1d${sides}`;
    input.focus();
  }

  function save(rolls: SavedRoll[]): Promise<boolean> {
    return table.send({ type: "save_rolls", rolls });
  }
</script>

<div class="stack box">
  {#if expression}
    <Chances {expression} />
  {/if}
  {#if showsTray}
    <div class="row tray">
      {#each [4, 6, 8, 10, 12, 20, 100] as sides (sides)}
        <button type="button" class="grow" onclick={() => addDie(sides)}>d{sides}</button>
      {/each}
    </div>
    <div class="row wrap tray">
      {#each saved as roll (roll)}
        <span>
          <button type="button" title={roll.text} onclick={() => say(roll.text)}>{roll.name}</button>
          <button
            type="button"
            class="quiet"
            aria-label="Forget {roll.name}"
            onclick={() => save(saved.filter((other) => other !== roll))}
          >
            ×
          </button>
        </span>
      {/each}
      {#if expression}
        <button
          type="button"
          class="quiet"
          title="Add # and a label to name it"
          onclick={() =>
            save([...saved, { name: (expression.split("#")[1]?.trim() || expression).slice(0, 60), text }])}
        >
          Save this roll
        </button>
        <button type="submit" class="primary" form="chat">Roll it</button>
      {/if}
    </div>
    {#if hand.character}
      <label class="row small"
        ><input type="checkbox" bind:checked={isInCharacter}>Speak as {hand.character.name}</label
      >
    {/if}
  {/if}
  <form id="chat" {onsubmit}>
    <input
      aria-label="Chat"
      placeholder={isInCharacter && hand.character ? `Speak as ${hand.character.name}` : "Say something, or /roll 2d6"}
      maxlength="2000"
      autocomplete="off"
      enterkeyhint="send"
      bind:this={input}
      bind:value={text}
      {onkeydown}
    >
    <button
      type="button"
      class="quiet"
      aria-label="Dice tray"
      aria-expanded={showsTray}
      onclick={() => (showsTray = !showsTray)}
    >
      <Icon name="d12" size={18} />
    </button>
  </form>
</div>

<style>
  .box {
    gap: 6px;
    margin: 12px;
  }

  form {
    position: relative;
  }

  form input {
    width: 100%;
    min-height: 44px;
    padding-right: 44px;
    border-radius: 10px;
  }

  form button {
    position: absolute;
    inset: 0 4px 0 auto;
  }

  .tray {
    gap: 4px;
  }

  .tray .grow {
    padding: 0;
  }
</style>
