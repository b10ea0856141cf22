<!-- The campaign's own entries: making and copying them, packs, and spreadsheets. -->
<script lang="ts">
  import { answer, api, why } from "../api/client.ts";
  import type { Brew, Kinds } from "../api/schema";
  import { upload } from "../api/upload.ts";
  import EntryOptions from "../table/EntryOptions.svelte";
  import { titleOf } from "../table/kinds.ts";
  import { getTable } from "../table/table.svelte.ts";
  import { Attempt } from "../ui/attempt.svelte.ts";
  import Fault from "../ui/Fault.svelte";
  import FileButton from "../ui/FileButton.svelte";
  import Icon from "../ui/Icon.svelte";
  import Segments from "../ui/Segments.svelte";
  import EntryForm from "./EntryForm.svelte";
  import Spreadsheets from "./Spreadsheets.svelte";
  import { blank, type Schema } from "./schema.ts";

  const [table, attempt] = [getTable(), new Attempt()];
  /** A draft outlasts a slip of the Escape key. */
  const kept = `brew:${table.params.path.id}`;
  let brew: Brew | undefined = $state(JSON.parse(sessionStorage.getItem(kept) ?? "null") ?? undefined);
  let page = $state("Entries");
  const own = $derived(table.entries.filter(({ is_homebrew }) => is_homebrew));
  $effect(() => sessionStorage.setItem(kept, JSON.stringify(brew ?? null)));

  async function open(entry: string, isCopy: boolean): Promise<void> {
    const read = await answer(
      api.GET("/campaigns/{id}/entries/{entry}", { params: { path: { ...table.params.path, entry } } }),
    );
    brew = isCopy ? { ...read, id: undefined, name: `${read.name}, a copy`.slice(0, 60) } : read;
  }

  function create(kind: string, kinds: Kinds): void {
    const root = kinds.schemas[kind] as Schema;
    brew = { kind, name: "", rules: blank(root, root) as Brew["rules"] };
  }
</script>

{#await answer(api.GET("/campaigns/{id}/kinds", { params: table.params })) then kinds}
  {#if brew}
    <EntryForm bind:brew {kinds} done={() => (brew = undefined)} />
  {:else}
    <Segments
      label="Part"
      options={["Entries", "Spreadsheets"].map((id) => ({ id, label: id }))}
      chosen={page}
      onchoose={(id) => (page = id)}
    />
    {#if page === "Spreadsheets"}
      <Spreadsheets />
    {:else}
      <div class="row wrap">
        <select
          aria-label="Copy an entry"
          onchange={({ currentTarget: { value } }) => attempt.run(() => open(value, true))}
        >
          <option value="">Copy an entry…</option>
          <EntryOptions kinds={Object.keys(kinds.schemas)} />
        </select>
        <select aria-label="Make one from nothing" onchange={({ currentTarget: { value } }) => create(value, kinds)}>
          <option value="">Make one from nothing…</option>
          {#each Object.keys(kinds.schemas) as kind (kind)}
            <option value={kind}>{titleOf(kind)}</option>
          {/each}
        </select>
        <span class="grow"></span>
        <a href={table.url("pack")} download>Export as a pack</a>
        <FileButton label="Import a pack…" onfile={(file) => attempt.run(() => upload(table.url("pack"), file))} />
      </div>
      <Fault text={attempt.fault} />
      {#each own as { id, name, kind, icon, facts, is_secret } (id)}
        <fieldset class="row bare" aria-label={name}>
          <Icon name={icon} />
          <p class="grow">
            <b>{name}</b>
            <span class="muted small">{[kind, is_secret && "secret", facts].filter(Boolean).join(" · ")}</span>
          </p>
          <button type="button" class="quiet" onclick={() => table.send({ type: "delete", ids: [id] })}>Bin</button>
          <button type="button" onclick={() => attempt.run(() => open(id, false))}>Edit</button>
        </fieldset>
      {:else}
        <p class="muted">The easiest start is to copy something like what you want. House rules are under Settings.</p>
      {/each}
    {/if}
  {/if}
{:catch fault}
  <Fault text={why(fault)} />
{/await}

<style>
  select {
    max-width: 220px;
  }
</style>
