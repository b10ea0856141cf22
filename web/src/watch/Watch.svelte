<!-- The table for a stream or a TV: the players' map, the turn order and the latest rolls, with nothing to press. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Board from "../board/Board.svelte";
  import Line from "../log/Line.svelte";
  import { Hand, setHand } from "../table/hand.svelte.ts";
  import TurnOrder from "../table/TurnOrder.svelte";
  import { setTable, type Table } from "../table/table.svelte.ts";
  import { setWindows, Windows } from "../table/windows.svelte.ts";
  import { setTools, Tools } from "../tools/tools.svelte.ts";

  const CARDS_SHOWN = 4;
  const props: { table: Table } = $props();
  const table = setTable(untrack(() => props.table));
  setHand(new Hand(table));
  setTools(new Tools(table));
  setWindows(new Windows());

  const hasMap = new URLSearchParams(location.search).get("map") !== "off";
  const cards = $derived.by(() => {
    const standing = table.lines.filter(({ undone }) => !undone);
    const rolled = new Set(standing.filter(({ kind }) => kind === "roll").map(({ card, id }) => card ?? id));
    const linesOf = (key: string): typeof standing => standing.filter(({ card, id }) => (card ?? id) === key);
    return [...rolled].slice(-CARDS_SHOWN).map((key) => ({ key, lines: linesOf(key) }));
  });

  // A streaming program shows what is under a page that has no background.
  if (!hasMap) {
    document.body.style.background = "none";
    document.documentElement.style.colorScheme = "normal";
  }
</script>

<svelte:head><title>{table.view.campaign.name} · Astragal</title></svelte:head>

<div class="watch">
  <main>
    {#if hasMap}
      <div inert><Board covered={0} spared={24} /></div>
    {/if}
    <header class="row">
      {#if table.turn}
        <h1 class="panel">Round {table.turn.round}</h1>
      {/if}
      <TurnOrder />
    </header>
  </main>
  <div class="stack rolls" role="log" aria-label="Latest rolls">
    {#each cards as { key, lines } (key)}
      <article class="panel">
        {#each lines as line (line.id)}
          <Line {line} />
        {/each}
      </article>
    {/each}
    {#if !table.isOnline}
      <p class="panel muted">Reconnecting…</p>
    {/if}
  </div>
</div>

<style>
  .watch {
    position: fixed;
    inset: 0;
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) var(--side-width);
    pointer-events: none;
  }

  main {
    position: relative;
    overflow: clip;
  }

  main :global(.zoom) {
    display: none;
  }

  header {
    position: absolute;
    inset: var(--pad) var(--pad) auto;
  }

  h1 {
    flex: none;
  }

  .rolls {
    justify-content: flex-end;
    padding: var(--pad);
    overflow: clip;
  }

  article {
    display: grid;
    gap: 6px;
  }

  @media (orientation: portrait) {
    .watch {
      grid-template: minmax(0, 2fr) minmax(0, 1fr) / minmax(0, 1fr);
    }
  }
</style>
