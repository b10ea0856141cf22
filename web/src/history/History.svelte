<!-- The whole log, to search, to look back from, and to rewind to. -->
<script lang="ts">
  import { answer, api } from "../api/client.ts";
  import type { LineView, LogPage } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import { getWindows } from "../table/windows.svelte.ts";
  import { whileTyping } from "../ui/typing.svelte.ts";

  const [table, windows] = [getTable(), getWindows()];
  let search = $state("");
  let earlier: LogPage[] = $state.raw([]);
  /** The line whose buttons are showing. */
  let chosen: string | undefined = $state();
  let name = $state("");
  const read = (search: string, before: string): Promise<LogPage> =>
    answer(api.GET("/campaigns/{id}/log", { params: { ...table.params, query: { search, before } } }));
  const latest = whileTyping(() => {
    const typed = search.trim();
    earlier = [];
    return () => read(typed, "end");
  });
  const pages = $derived(latest.value ? [latest.value, ...earlier] : []);
  const lines = $derived(pages.flatMap((page) => page.lines.toReversed()));
  const next = $derived(pages.at(-1)?.next);
  const saved = $derived(table.view.papers.filter(({ kind, is_archived }) => kind === "save-point" && !is_archived));
  const day = (line: LineView | undefined): string =>
    line ? new Date(line.at).toLocaleDateString(undefined, { dateStyle: "full" }) : "";

  async function lineOf(paper: string): Promise<string | undefined> {
    const { content } = await answer(
      api.GET("/campaigns/{id}/papers/{paper}", { params: { path: { ...table.params.path, paper } } }),
    );
    return content.kind === "save-point" ? content.line : undefined;
  }

  async function rewind(line: string | undefined): Promise<void> {
    if (line && (await table.send({ type: "rewind", line }))) windows.close();
  }

  async function save(event: SubmitEvent, line: string): Promise<void> {
    event.preventDefault();
    if (await table.send({ type: "write", title: name, content: { kind: "save-point", line } }))
      [name, chosen] = ["", undefined];
  }
</script>

<p class="muted small">
  A rewind puts back characters, tokens, doors, fog and fights, for everyone. Chat and the journal stay, and the rewind
  can be taken back.
</p>
{#each saved as { id, title } (id)}
  <fieldset class="row wrap bare" aria-label={title}>
    <b class="grow">{title}</b>
    <button type="button" class="quiet" onclick={() => table.send({ type: "delete", ids: [id] })}>Forget</button>
    <button type="button" onclick={async () => open(`?at=${await lineOf(id)}`)}>Look</button>
    <button type="button" onclick={async () => rewind(await lineOf(id))}>Rewind to here</button>
  </fieldset>
{/each}
<input type="search" aria-label="Search the history" placeholder="Search the history" bind:value={search}>
<div class="lines">
  {#each lines as line, index (line.id)}
    {#if day(line) !== day(lines[index - 1])}
      <div class="row">
        <h3 class="grow">{day(line)}</h3>
        <a class="small" href={table.url(`recap?until=${line.id}`)} download>Recap</a>
      </div>
    {/if}
    <button
      type="button"
      class="quiet line"
      aria-expanded={chosen === line.id}
      onclick={() => (chosen = chosen === line.id ? undefined : line.id)}
    >
      <span class="muted small">{new Date(line.at).toLocaleTimeString(undefined, { timeStyle: "short" })}</span>
      <span class={["grow", { undone: line.undone }]}>{line.text}</span>
    </button>
    {#if chosen === line.id}
      <form class="row wrap deeds" onsubmit={(event) => save(event, line.id)}>
        <a href="?at={line.id}" target="_blank" rel="noopener">See the table as it was</a>
        <input
          class="grow"
          aria-label="A name for this moment"
          placeholder="Name this moment"
          required
          maxlength="60"
          bind:value={name}
        >
        <button type="submit">Save point</button>
        <button type="button" class="primary" onclick={() => rewind(line.id)}>Rewind to here</button>
      </form>
    {/if}
  {:else}
    <p class="muted">{search ? "No line has those words." : "Nothing has happened yet."}</p>
  {/each}
  {#if next}
    <button type="button" onclick={async () => (earlier = [...earlier, await read(search.trim(), next)])}>
      Earlier
    </button>
  {/if}
</div>

<style>
  .lines {
    display: grid;
    align-content: start;
    height: min(520px, 100dvh - 280px);
    overflow-y: auto;
  }

  .lines .line {
    align-items: baseline;
    gap: 10px;
    color: var(--text);
    text-align: left;
  }

  .line[aria-expanded="true"],
  .deeds {
    background: var(--raised);
  }

  .deeds {
    padding: 8px;
  }

  .deeds input {
    flex-basis: 140px;
  }
</style>
