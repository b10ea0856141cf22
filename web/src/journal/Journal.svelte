<!-- The pages, tables and encounters that this member can read, in their folders. -->
<script lang="ts">
  import Eye from "@lucide/svelte/icons/eye";
  import type { Content, LineView } from "../api/schema";
  import Line from "../log/Line.svelte";
  import { getTable } from "../table/table.svelte.ts";
  import { getWindows } from "../table/windows.svelte.ts";
  import Icon from "../ui/Icon.svelte";
  import { PAPER_ICONS } from "./papers.ts";

  const [table, windows] = [getTable(), getWindows()];
  const fresh: [string, Content][] = $derived([
    [table.isGm ? "Page" : "Note", { kind: "page", text: "" }],
    ["Table", { kind: "table", roll: "", rows: [{ from: 1, to: 1, text: "" }] }],
    ["Encounter", { kind: "encounter", cast: [] }],
  ]);
  /** The log is on another tab, so a table's result is repeated under it. */
  let rolled: { id: string; line: LineView | undefined } | undefined = $state.raw();
  const papers = $derived(
    table.view.papers
      .filter(
        ({ kind, is_archived, readers }) => !is_archived && (["page", "table", "encounter"].includes(kind) || !readers),
      )
      .map((paper) => ({ ...paper, folder: paper.readers ? paper.folder : "Shown to you" }))
      .toSorted(
        (a, b) => a.folder.localeCompare(b.folder) || a.title.localeCompare(b.title, undefined, { numeric: true }),
      ),
  );

  async function roll(id: string, title: string): Promise<void> {
    if (await table.send({ type: "roll_table", table: id }))
      rolled = { id, line: table.lines.findLast(({ label }) => label === title) };
  }
</script>

{#snippet deed(verb: string, title: string, onclick: () => unknown)}
  <button type="button" class="quiet" aria-label="{verb} {title}" {onclick}>{verb}</button>
{/snippet}

<div class="stack page">
  <div class="row wrap">
    {#each fresh.slice(0, table.isGm ? 3 : 1) as [label, content] (label)}
      <button type="button" class="grow" onclick={() => (windows.open = { is: "new-paper", content })}>
        +&nbsp;{label}
      </button>
    {/each}
  </div>
  {#each new Set(papers.map(({ folder }) => folder)) as folder (folder)}
    <details open>
      <summary hidden={!folder}><h3>{folder.replaceAll("/", " / ")}</h3></summary>
      {#each papers.filter((paper) => paper.folder === folder) as { id, title, kind, readers } (id)}
        <div class="row">
          <button type="button" class="quiet grow title" onclick={() => (windows.open = { is: "paper", id })}>
            <Icon name={PAPER_ICONS[kind] ?? ""} size={18} /><span class="grow">{title}</span>
            {#if readers?.everyone || readers?.members?.length}
              <span title="Others can read it"><Eye size={14} /></span>
            {/if}
          </button>
          {#if kind === "table"}
            {@render deed("Roll", title, () => roll(id, title))}
          {:else if kind === "encounter"}
            {@render deed("Place", title, () => table.send({ type: "place_encounter", encounter: id }))}
          {/if}
        </div>
        {#if rolled?.id === id && rolled.line}
          <div class="small" role="status"><Line line={rolled.line} /></div>
        {/if}
      {/each}
    </details>
  {:else}
    <p class="muted">
      {table.isGm
        ? "Write your first page. Players see none of it until you show it to them."
        : "Your notes are yours alone, until you show them. What the GM shows you is kept here too."}
    </p>
  {/each}
  <div class="row wrap small">
    <a class="grow" href={table.url("recap")} download>A recap of the last game night</a>
    <button type="button" class="quiet" onclick={() => (windows.open = { is: "library" })}>Archive and bin</button>
  </div>
</div>

<style>
  .page {
    padding: 12px;
  }

  .page .title {
    padding-inline: 0;
    color: var(--text);
    text-align: left;
  }
</style>
