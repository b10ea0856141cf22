<!-- Draws the open dialog. Those that only a GM has are loaded when they are first wanted. -->
<script lang="ts">
  import PaperDialog from "../journal/PaperDialog.svelte";
  import Search from "../journal/Search.svelte";
  import Loot from "../loot/Loot.svelte";
  import People from "../people/People.svelte";
  import Mixer from "../sound/Mixer.svelte";
  import Dialog from "../ui/Dialog.svelte";
  import EntryText from "./EntryText.svelte";
  import { getTable } from "./table.svelte.ts";
  import { getWindows } from "./windows.svelte.ts";

  const PLAIN = {
    search: ["Search", false, async () => Search],
    people: ["People", false, async () => People],
    loot: ["Loot", true, async () => Loot],
    sound: ["Sound", false, async () => Mixer],
    history: ["History", true, async () => (await import("../history/History.svelte")).default],
    replay: ["Play it again", false, async () => (await import("../history/Replay.svelte")).default],
    library: ["Library", true, async () => (await import("../library/Library.svelte")).default],
    homebrew: ["Homebrew", true, async () => (await import("../homebrew/Homebrew.svelte")).default],
    integrations: ["Integrations", false, async () => (await import("../integrations/Integrations.svelte")).default],
  } as const;
  const [table, windows] = [getTable(), getWindows()];
  const open = $derived(windows.open);

  // A page that someone shows opens by itself, unless that would cover what this member is doing.
  table.listeners.push((update) => {
    const id = update?.lines?.findLast(({ paper }) => paper)?.paper;
    const isOthers = table.view.papers.some((paper) => paper.id === id && !paper.readers);
    if (id && isOthers && !document.querySelector("dialog[open]")) windows.open = { is: "paper", id };
  });

  function onkeydown(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "k") return;
    event.preventDefault();
    windows.open = { is: "search" };
  }
</script>

<svelte:window {onkeydown} />

{#each open ? [open] : [] as opened (opened)}
  {#if opened.is === "paper" || opened.is === "new-paper"}
    <PaperDialog {opened} />
  {:else if opened.is === "entry"}
    {const entry = $derived(table.entry(opened.id))}
    {#if entry}
      <Dialog title={entry.name} onclose={windows.close}><EntryText {entry} /></Dialog>
    {/if}
  {:else}
    {const [title, isWide, load] = PLAIN[opened.is]}
    {#await load() then Body}
      <Dialog {title} {isWide} onclose={windows.close}><Body /></Dialog>
    {/await}
  {/if}
{/each}
