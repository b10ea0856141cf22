<!-- One search over all that this member may see. -->
<script lang="ts">
  import { answer, api } from "../api/client.ts";
  import type { SearchResults } from "../api/schema";
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import { getWindows } from "../table/windows.svelte.ts";
  import Icon from "../ui/Icon.svelte";
  import { whileTyping } from "../ui/typing.svelte.ts";
  import { PAPER_ICONS } from "./papers.ts";
  import { visit } from "./visit.ts";

  const [table, hand, windows] = [getTable(), getHand(), getWindows()];
  let typed = $state("");
  const results = whileTyping<SearchResults>(() => {
    const params = { ...table.params, query: { q: typed } };
    return /[\p{L}\p{N}]/u.test(typed) ? () => answer(api.GET("/campaigns/{id}/search", { params })) : undefined;
  });

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    if (results.value?.found[0]) void visit(results.value.found[0], table, hand, windows);
  }
</script>

<form class="stack" {onsubmit}>
  <input
    type="search"
    aria-label="Search everything"
    placeholder="Pages, characters, scenes, rules and the log"
    bind:value={typed}
    {@attach (input) => void setTimeout(() => input.focus())}
  >
</form>
<div class="stack results">
  {#each results.value?.found ?? [] as finding (finding.id)}
    <button type="button" class="quiet" onclick={() => visit(finding, table, hand, windows)}>
      <Icon
        name={(finding.kind === "entry" && table.entry(finding.id)?.icon) || (PAPER_ICONS[finding.kind] ?? "")}
        size={22}
      />
      <span class="grow"
        ><b>{finding.title}</b>
        <span class="muted small">{finding.snippet.replace(/:::(gm)?|\[\[|\]\]|#+ |\*\*/g, "")}</span></span
      >
    </button>
  {/each}
  {#if results.value?.lines.length}
    <h3>In the log</h3>
    {#each results.value.lines.toReversed() as line (line.id)}
      <p class={["small", { undone: line.undone }]}>
        <span class="muted">{new Date(line.at).toLocaleDateString()}</span> {line.text}
      </p>
    {/each}
  {:else if results.value && !results.value.found.length}
    <p class="muted">Nothing has those words. Try fewer, or the start of one.</p>
  {/if}
</div>

<style>
  .results {
    height: min(460px, 100dvh - 220px);
    gap: 6px;
    overflow-y: auto;
  }

  .results button {
    flex: none;
    gap: 10px;
    color: var(--text);
    text-align: left;
  }
</style>
