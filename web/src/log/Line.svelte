<!-- One line of the log. -->
<script lang="ts">
  import EyeOff from "@lucide/svelte/icons/eye-off";
  import type { LineView } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import { getWindows } from "../table/windows.svelte.ts";
  import Portrait from "../ui/Portrait.svelte";
  import Dice from "./Dice.svelte";
  import Markdown from "./Markdown.svelte";

  const { line }: { line: LineView } = $props();
  const [table, windows] = [getTable(), getWindows()];

  /** The words in pieces, of which every second is a name or an amount of harm. */
  function pieces(words: string): string[] {
    const names = table.view.characters.map(({ name }) => name).filter((name) => words.includes(name));
    const patterns = names.sort((a, b) => b.length - a.length).map((name) => name.replace(/[^\w ]/g, "\\$&"));
    return words.split(new RegExp(`(${["(?<=takes )\\d+ \\w+", ...patterns].join("|")})`));
  }

  function speakerColour(): string {
    const speaker = table.view.members.find(({ name }) => name === line.label);
    const hero = speaker && table.view.characters.find(({ owner }) => owner === speaker.id);
    return speaker?.role === "gm" ? "var(--bronze)" : (hero?.colour ?? "var(--muted)");
  }
</script>

{#snippet words()}
  {#each pieces(line.words ?? "") as piece, index (index)}
    <span class={{ strong: index % 2 }}>{piece}</span>
  {/each}
{/snippet}

{#snippet secret()}
  {#if line.private}
    <span class="muted secret" title="Not everyone can see this"><EyeOff size={12} /></span>
  {/if}
{/snippet}

{#if line.kind === "heading"}
  <h3>{line.words}</h3>
{:else if line.kind === "rewind"}
  <p class="row rewind">
    <span class="grow">{line.words}</span>
    {#if table.isGm && !line.undone}
      <button type="button" class="quiet" onclick={() => table.send({ type: "take_back", line: line.id })}>
        Take it back
      </button>
    {/if}
  </p>
{:else if line.paper}
  {const id = $derived(line.paper)}
  <p class="row note">
    <span class="grow">{line.words}{@render secret()}</span>
    <button type="button" class="quiet" onclick={() => (windows.open = { is: "paper", id })}>Open</button>
  </p>
{:else if line.kind === "title"}
  <header class="row">
    {#if line.portrait}
      <Portrait of={line.portrait} size={26} />
    {/if}
    <p class="grow">{@render words()}{@render secret()}</p>
    <span class="muted detail">{line.detail}</span>
  </header>
{:else if line.kind === "roll"}
  <div class={["roll", { typed: !line.card, long: (line.label?.length ?? 0) > 20 }]}>
    <span class="muted small label">{line.label}{@render secret()}</span>
    <Dice dice={line.dice ?? []} />
    <span class="result">{line.words}</span>
    {#if line.detail}
      <span class="muted small working">{line.detail}</span>
    {/if}
  </div>
{:else if line.kind === "speech" || line.kind === "emote"}
  <p class={line.kind}>
    <b style:color={line.portrait?.colour ?? speakerColour()}>{line.label}</b>{@render secret()}
    <span class="said"><Markdown text={line.words ?? ""} /></span>
    {#if line.detail}
      <span class="muted small">({line.detail})</span>
    {/if}
  </p>
{:else}
  <p class={line.kind}>
    {@render words()}{line.detail ? ` (${line.detail})` : ""}{@render secret()}
    {#each line.tags ?? [] as tag (tag)}
      <span class="tag">{tag}</span>
    {/each}
  </p>
{/if}

<style>
  h3 {
    text-align: center;
  }

  .strong {
    font-weight: 600;
  }

  .secret {
    margin-left: 4px;
    vertical-align: -1px;
  }

  .detail {
    max-width: 32%;
    font-size: var(--small);
    text-align: right;
  }

  .roll {
    display: grid;
    grid-template-columns: minmax(78px, min-content) minmax(0, 1fr) auto;
    align-items: center;
    gap: 1px 6px;
  }

  .label {
    line-height: 1.2;
    max-width: 130px;
    overflow-wrap: break-word;
  }

  .result {
    color: var(--muted);
    font-size: 0.83rem;
  }

  .working {
    grid-column: 2 / -1;
    font-size: 0.73rem;
  }

  .long {
    grid-template-columns: auto minmax(0, 1fr) auto;
  }

  .long .working {
    grid-area: 2 / 2;
  }

  .long .result {
    grid-area: 2 / 3;
  }

  .rewind {
    color: var(--bronze);
  }

  .typed {
    grid-template-columns: minmax(0, 1fr) auto;
    row-gap: 4px;
  }

  .long .label,
  .typed .label,
  .typed .working {
    grid-column: 1 / -1;
    max-width: none;
  }

  .typed .result {
    color: var(--text);
    font-size: 1.05rem;
    font-weight: 600;
  }

  .emote {
    font-style: italic;
  }

  .said {
    white-space: pre-wrap;
  }

  .note {
    color: var(--muted);
    font-size: 0.83rem;
  }

  .outcome {
    padding-top: 6px;
    border-top: 1px solid var(--line);
  }

  .tag {
    margin-right: 4px;
  }
</style>
