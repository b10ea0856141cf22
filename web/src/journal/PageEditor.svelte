<!-- Writing a page. -->
<script lang="ts">
  import { getTable } from "../table/table.svelte.ts";
  import FileButton from "../ui/FileButton.svelte";
  import Page from "./Page.svelte";

  let { text = $bindable() }: { text: string } = $props();
  const table = getTable();
  const pictures = $derived(table.view.papers.filter(({ kind, is_archived }) => kind === "picture" && !is_archived));
  let area: HTMLTextAreaElement;
  let isPreviewed = $state(false);

  function wrap(before: string, after = ""): void {
    const [from, to] = [area.selectionStart, area.selectionEnd];
    area.setRangeText(before + area.value.slice(from, to) + after);
    area.setSelectionRange(from + before.length, to + before.length);
    text = area.value;
    area.focus();
  }

  const embed = (id: string | undefined): void => void (id && wrap(`\n![](upload:${id})\n`));

  async function onpaste({ clipboardData }: ClipboardEvent): Promise<void> {
    const file = clipboardData?.files[0];
    if (file && table.isGm) embed(await table.upload(file));
  }
</script>

<div class="row wrap small">
  <button type="button" title="The name of a page, a character or an entry" onclick={() => wrap("[[", "]]")}>
    Link
  </button>
  {#if table.isGm}
    <button type="button" onclick={() => wrap("\n:::gm\n", "\n:::\n")}>GM only</button>
    <FileButton label="Picture…" onfile={(file) => table.upload(file).then(embed)} />
    {#if pictures.length}
      <select
        aria-label="An earlier picture"
        onchange={({ currentTarget: select }) => {
          embed(select.value);
          select.value = "";
        }}
      >
        <option value="">An earlier picture…</option>
        {#each pictures as { id, title } (id)}
          <option value={id}>{title}</option>
        {/each}
      </select>
    {/if}
  {/if}
  <span class="grow"></span>
  <label class="row"><input type="checkbox" bind:checked={isPreviewed}>Preview</label>
</div>
<textarea
  aria-label="Text"
  hidden={isPreviewed}
  placeholder="Markdown: # a heading, **bold**, - a list, [[A link]]"
  bind:this={area}
  bind:value={text}
  {onpaste}
></textarea>
{#if isPreviewed}
  <Page {text} />
{/if}

<style>
  textarea {
    height: min(440px, 100dvh - 360px);
    resize: vertical;
  }

  select {
    max-width: 180px;
  }
</style>
