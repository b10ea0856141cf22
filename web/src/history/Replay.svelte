<!-- The latest action again, with the same dice and one thing changed. -->
<script lang="ts">
  import type { Revision } from "../api/schema";
  import ModifierForm from "../prompts/ModifierForm.svelte";
  import { getTable } from "../table/table.svelte.ts";
  import { getWindows } from "../table/windows.svelte.ts";

  const [table, windows] = [getTable(), getWindows()];
  const latest = $derived(table.view.own.latest);

  async function replay(change: Revision): Promise<void> {
    if (latest && (await table.send({ type: "replay", line: latest.line, change }))) windows.close();
  }
</script>

<p class="muted">Change one thing. The dice come up as they did, and the log says that you did this.</p>
{#if latest?.actor}
  <h3>With a modifier</h3>
  <div class="row">
    <ModifierForm adjustable={table.system.adjustable} onadd={(modifier) => replay({ what: "modifier", modifier })} />
  </div>
{/if}
{#if latest?.target}
  <label class="field">
    At another target
    <select
      value={latest.target}
      onchange={({ currentTarget: { value } }) => replay({ what: "target", target: value })}
    >
      {#each table.present as { id, name } (id)}
        <option value={id}>{name}</option>
      {/each}
    </select>
  </label>
{/if}
{#each latest?.answers ?? [] as { title, character, choices, answer }, index (index)}
  {#if character}
    <label class="field">
      {table.characters.get(character)?.name}'s answer to “{title}”
      <span class="row">
        <select
          class="grow"
          value={answer.choice}
          onchange={({ currentTarget: { value } }) => replay({ what: "answer", index, choice: value })}
        >
          {#each choices as { id, label } (id)}
            <option value={id}>{label}</option>
          {/each}
        </select>
        {#if answer.amount != null}
          <input
            type="number"
            aria-label="Amount"
            value={answer.amount}
            onchange={({ currentTarget: { valueAsNumber: amount } }) =>
              replay({ what: "answer", index, choice: answer.choice, amount })}
          >
        {/if}
      </span>
    </label>
  {/if}
{/each}
