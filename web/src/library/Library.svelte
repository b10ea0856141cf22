<!-- All that the campaign holds: folders, the archive and the bin, uploading, and copying from another campaign. -->
<script lang="ts">
  import { answer, api } from "../api/client.ts";
  import type { Command, Holding, Membership } from "../api/schema";
  import { getImporter } from "../gm/importer.svelte.ts";
  import { visit } from "../journal/visit.ts";
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import { getWindows } from "../table/windows.svelte.ts";
  import { Attempt } from "../ui/attempt.svelte.ts";
  import Fault from "../ui/Fault.svelte";
  import FileButton from "../ui/FileButton.svelte";
  import Segments from "../ui/Segments.svelte";
  import Thumbnail from "./Thumbnail.svelte";

  const among =
    (...kinds: string[]) =>
    (thing: Holding): boolean =>
      kinds.includes(thing.kind) && !thing.is_deleted && !thing.is_archived;
  const SHELVES: Record<string, (thing: Holding) => boolean> = {
    Scenes: among("scene"),
    Characters: among("character"),
    Uploads: among("picture", "sound"),
    Journal: among("page", "table", "encounter"),
    Homebrew: among("entry"),
    Archive: ({ is_archived, is_deleted }) => is_archived && !is_deleted,
    Bin: ({ is_deleted }) => is_deleted,
  };
  const [table, hand, windows, importer, attempt] = [getTable(), getHand(), getWindows(), getImporter(), new Attempt()];
  const here = table.params.path.id;
  let source = $state(here);
  let others: Membership[] = $state.raw([]);
  let things: Holding[] = $state.raw([]);
  let shelf = $state(table.isGm ? "Scenes" : "Bin");
  let search = $state("");
  let ids: string[] = $state([]);
  let folder = $state("");
  let status = $state("");
  const shelves = $derived(
    Object.keys(SHELVES).filter((name) =>
      table.isGm ? name !== (source === here ? "Homebrew" : "Bin") : ["Journal", "Archive", "Bin"].includes(name),
    ),
  );
  const shown = $derived(
    things.filter(
      (thing) =>
        SHELVES[shelf]?.(thing) && `${thing.folder} ${thing.name}`.toLowerCase().includes(search.trim().toLowerCase()),
    ),
  );

  async function read(): Promise<void> {
    things = (await answer(api.GET("/campaigns/{id}/library", { params: { path: { id: source } } }))).things;
    ids = [];
  }

  void attempt.run(async () => {
    await read();
    others = (await answer(api.GET("/campaigns"))).campaigns.filter(
      ({ id, role, is_deleted }) => table.isGm && role === "gm" && id !== here && !is_deleted,
    );
  });

  const send = (command: Command): Promise<boolean> => attempt.run(() => table.demand(command).then(read));

  async function copyIn(): Promise<void> {
    const count = ids.length;
    status = (await send({ type: "copy_in", campaign: source, ids })) ? `${count} copied here.` : "";
  }

  async function onfile(file: File, index: number, count: number): Promise<void> {
    status = `Uploading ${index + 1} of ${count}: ${file.name}`;
    if (shelf === "Scenes") await importer.take(file);
    else await table.upload(file, folder);
    status = "";
    await read();
  }
</script>

<Segments
  label="Shelf"
  options={shelves.map((id) => ({ id, label: id }))}
  chosen={shelf}
  onchoose={(id) => ([shelf, ids] = [id, []])}
/>
<div class="row wrap">
  <input class="grow" type="search" aria-label="Filter" placeholder="Filter" bind:value={search}>
  {#if others.length}
    <select
      aria-label="Campaign"
      bind:value={source}
      onchange={() => {
        if (!shelves.includes(shelf)) shelf = "Scenes";
        void attempt.run(read);
      }}
    >
      <option value={here}>This campaign</option>
      {#each others as { id, name } (id)}
        <option value={id}>Copy from {name}</option>
      {/each}
    </select>
  {/if}
  {#if source === here && ["Scenes", "Uploads"].includes(shelf)}
    <FileButton label={shelf === "Scenes" ? "Upload maps…" : "Upload pictures and sounds…"} multiple {onfile} />
  {/if}
</div>
<div class="stack things">
  {#each new Set(shown.map((thing) => thing.folder)) as name (name)}
    <details open>
      <summary hidden={!name}><h3>{name.replaceAll("/", " / ")}</h3></summary>
      <div class="tiles">
        {#each shown.filter((thing) => thing.folder === name) as thing (thing.id)}
          <label class="row">
            <input type="checkbox" value={thing.id} bind:group={ids}>
            <Thumbnail {thing} campaign={source} />
            <span class="grow">{thing.name}</span>
          </label>
        {/each}
      </div>
    </details>
  {:else}
    <p class="muted">Nothing is here{shelf === "Bin" ? ". What is deleted waits here for good" : ""}.</p>
  {/each}
</div>
<Fault text={attempt.fault} />
<p class="muted small" role="status">{status}</p>
<fieldset class="row wrap bare" disabled={!ids.length || attempt.isBusy}>
  {#if source !== here}
    <button type="button" class="primary" onclick={copyIn}>Copy here</button>
  {:else if shelf === "Bin"}
    <button type="button" class="primary" onclick={() => send({ type: "restore", ids })}>Restore</button>
  {:else}
    <input class="grow" aria-label="Folder" placeholder="Folder/Subfolder" bind:value={folder}>
    <button type="button" onclick={() => send({ type: "shelve", ids, folder })}>Move there</button>
    <button type="button" onclick={() => send({ type: "shelve", ids, is_archived: shelf !== "Archive" })}>
      {shelf === "Archive" ? "Bring back" : "Archive them"}
    </button>
    <button type="button" onclick={() => send({ type: "delete", ids })}>Move to the bin</button>
    <button
      type="button"
      class="primary"
      disabled={ids.length !== 1}
      onclick={() => visit(things.find(({ id }) => id === ids[0]) as Holding, table, hand, windows)}
    >
      Open
    </button>
  {/if}
</fieldset>

<style>
  .things {
    height: min(440px, 100dvh - 380px);
    overflow-y: auto;
  }

  .tiles {
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 250px), 1fr));
  }

  input.grow {
    flex-basis: 140px;
  }
</style>
