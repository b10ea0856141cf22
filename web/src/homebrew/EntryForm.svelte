<!-- One homebrew entry, being written. -->
<script lang="ts">
  import type { Brew, Kinds } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import { Attempt } from "../ui/attempt.svelte.ts";
  import Fault from "../ui/Fault.svelte";
  import IconPicker from "../ui/IconPicker.svelte";
  import type { Json, Schema } from "./schema.ts";
  import Value from "./Value.svelte";

  let { brew = $bindable(), kinds, done }: { brew: Brew; kinds: Kinds; done: () => void } = $props();
  const [table, attempt] = [getTable(), new Attempt()];
  const root = $derived(kinds.schemas[brew.kind] as Schema);
  const ids = $derived(table.entries.map(({ id }) => id));
  /** Where built-in entries name other entries, any of the same kinds will do. */
  const lists = $derived(
    Object.entries(kinds.suggestions).map(([name, words]): [string, string[]] => {
      const named = new Set(words.map((word) => table.entry(word)?.kind));
      return [
        name,
        named.has(undefined) ? words : table.entries.filter(({ kind }) => named.has(kind)).map(({ id }) => id),
      ];
    }),
  );

  async function save(): Promise<void> {
    if (await attempt.run(() => table.demand({ type: "set_entries", entries: [$state.snapshot(brew) as Brew] })))
      done();
  }
</script>

<div class="row wrap">
  <IconPicker bind:value={brew.icon} usual="scroll-quill" />
  <input class="grow" aria-label="Name" placeholder="Its name" maxlength="60" bind:value={brew.name}>
  {#if !["enemy", "extra", "vehicle"].includes(brew.kind)}
    <label class="row small" title="Players learn only its name, and only once they have it"
      ><input type="checkbox" bind:checked={brew.is_secret}>Secret</label
    >
  {/if}
</div>
<textarea aria-label="Description" placeholder="What it is" rows="2" bind:value={brew.summary}></textarea>
<div class="rules">
  <Value
    value={brew.rules as Json}
    schema={root}
    {root}
    name=""
    onset={(rules) => (brew.rules = rules as Brew["rules"])}
  />
</div>
{#each [...lists.filter(([name]) => name !== "ids"), ["ids", ids] as const] as [name, words] (name)}
  <datalist id="words-{name}">
    {#each words as word (word)}
      <option value={word}>{table.entry(word)?.name}</option>
    {/each}
  </datalist>
{/each}
<Fault text={attempt.fault} />
<div class="row">
  <button type="button" class="quiet" onclick={done}>Discard changes</button>
  <span class="grow"></span>
  <button type="button" class="primary" onclick={save}>Save the entry</button>
</div>

<style>
  .rules {
    height: min(440px, 100dvh - 360px);
    padding: 3px;
    overflow-y: auto;
  }
</style>
