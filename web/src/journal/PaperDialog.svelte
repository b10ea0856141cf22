<!-- One paper, to read, change and show. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { answer, api } from "../api/client.ts";
  import type { Content, PaperText } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import { getWindows, type Opened } from "../table/windows.svelte.ts";
  import { Attempt } from "../ui/attempt.svelte.ts";
  import Dialog from "../ui/Dialog.svelte";
  import Fault from "../ui/Fault.svelte";
  import EncounterEditor from "./EncounterEditor.svelte";
  import Page from "./Page.svelte";
  import PageEditor from "./PageEditor.svelte";
  import Sharing from "./Sharing.svelte";
  import TableEditor from "./TableEditor.svelte";

  interface Writing {
    title: string;
    folder: string;
    content: Content;
    edition?: number;
  }

  const props: { opened: Extract<Opened, { is: "paper" | "new-paper" }> } = $props();
  const [opened, table, windows, attempt] = [untrack(() => props.opened), getTable(), getWindows(), new Attempt()];
  const id = opened.is === "paper" ? opened.id : undefined;
  /** What is being written outlasts a closed dialog and a reload. */
  const kept = `draft:${table.params.path.id}:${opened.is === "paper" ? id : opened.content.kind}`;
  const blank =
    opened.is === "new-paper" ? { title: "", folder: "", content: structuredClone(opened.content) } : undefined;
  let draft: Writing | undefined = $state(JSON.parse(localStorage.getItem(kept) ?? "null") ?? blank);
  let paper: PaperText | undefined = $state.raw();
  const head = $derived(table.view.papers.find((one) => one.id === id));
  const edition = $derived(head?.edition);
  const folders = $derived(new Set(table.view.papers.map(({ folder }) => folder)));

  $effect(() => {
    if (!id) return;
    void edition;
    const params = { path: { ...table.params.path, paper: id } };
    paper = untrack(() => (head ? paper : undefined));
    untrack(() =>
      attempt.run(async () => (paper = await answer(api.GET("/campaigns/{id}/papers/{paper}", { params })))),
    );
  });

  $effect(() => {
    if (draft) localStorage.setItem(kept, JSON.stringify(draft));
  });

  function stopWriting(): void {
    localStorage.removeItem(kept);
    draft = undefined;
    if (!id) windows.close();
  }

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (!(await attempt.run(() => table.demand({ type: "write", paper: id, ...$state.snapshot(draft) })))) return;
    stopWriting();
    if (!id && table.lastCreated) windows.open = { is: "paper", id: table.lastCreated };
  }

  async function remove(): Promise<void> {
    if (id && (await table.send({ type: "delete", ids: [id] }))) windows.close();
  }
</script>

<Dialog title={head?.title ?? (id ? "Not here" : `A new ${draft?.content.kind}`)} isWide onclose={windows.close}>
  {#if draft}
    <form class="stack" onsubmit={save}>
      <div class="row wrap">
        <input class="grow" aria-label="Title" placeholder="Title" required maxlength="60" bind:value={draft.title}>
        <input aria-label="Folder" placeholder="Folder/Subfolder" list="folders" bind:value={draft.folder}>
        <datalist id="folders">
          {#each folders as folder (folder)}
            <option value={folder}></option>
          {/each}
        </datalist>
      </div>
      {#if draft.content.kind === "page"}
        <PageEditor bind:text={draft.content.text} />
      {:else if draft.content.kind === "table"}
        <TableEditor bind:roll={draft.content.roll} bind:rows={draft.content.rows} />
      {:else if draft.content.kind === "encounter"}
        <EncounterEditor bind:cast={draft.content.cast} />
      {/if}
      <Fault text={attempt.fault} />
      <div class="row">
        <button type="button" class="quiet" onclick={stopWriting}>Discard changes</button>
        <span class="grow"></span>
        <button type="submit" class="primary" disabled={attempt.isBusy}>Save</button>
      </div>
    </form>
  {:else if paper && head}
    {const { title, content, edition } = $derived(paper)}
    {#if content.kind === "page"}
      <Page text={content.text} />
    {:else if content.kind === "picture"}
      <img src={table.url(`pictures/${head.id}?large=true`)} alt={title}>
    {:else if content.kind === "table"}
      {#each content.rows as { from, to, text } (from)}
        <p class="row"><span class="muted range">{from === to ? from : `${from}–${to}`}</span>{text}</p>
      {/each}
    {:else if content.kind === "encounter"}
      {#await import("../foresight/Encounter.svelte") then module}
        <module.default id={head.id} cast={content.cast} />
      {/await}
    {/if}
    {#if head.readers}
      {#if content.kind === "page" || content.kind === "picture"}
        <Sharing id={head.id} readers={head.readers} />
      {/if}
      <div class="row wrap">
        <button type="button" class="quiet" onclick={remove}>Move to the bin</button>
        <span class="grow"></span>
        {#each content.kind === "table" ? [false, true] : [] as is_open (is_open)}
          <button
            type="button"
            onclick={() => table.send({ type: "roll_table", table: head.id, is_open }).then(windows.close)}
          >
            {is_open ? "Roll for all" : "Roll in secret"}
          </button>
        {/each}
        <button
          type="button"
          onclick={() => (draft = structuredClone({ title, folder: head.folder, content, edition }))}
        >
          Edit
        </button>
      </div>
    {/if}
  {:else}
    <Fault text={attempt.fault} />
  {/if}
</Dialog>

<style>
  img {
    max-height: 70dvh;
    object-fit: contain;
  }

  .range {
    min-width: 3.5em;
  }

  input.grow {
    flex-basis: 160px;
  }
</style>
