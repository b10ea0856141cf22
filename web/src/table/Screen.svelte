<!-- The table: the map fills it, the next decision is at the bottom, and the log is at the side. -->
<script lang="ts">
  import BookOpen from "@lucide/svelte/icons/book-open";
  import MapIcon from "@lucide/svelte/icons/map";
  import NotebookPen from "@lucide/svelte/icons/notebook-pen";
  import ScrollText from "@lucide/svelte/icons/scroll-text";
  import User from "@lucide/svelte/icons/user";
  import { untrack } from "svelte";
  import { MediaQuery } from "svelte/reactivity";
  import Board from "../board/Board.svelte";
  import Builder from "../builder/Builder.svelte";
  import GmTools from "../gm/GmTools.svelte";
  import { Importer, setImporter } from "../gm/importer.svelte.ts";
  import Journal from "../journal/Journal.svelte";
  import Log from "../log/Log.svelte";
  import Decision from "../prompts/Decision.svelte";
  import Hud from "../sheet/Hud.svelte";
  import Sheet from "../sheet/Sheet.svelte";
  import Tree from "../sheet/Tree.svelte";
  import Speakers from "../sound/Speakers.svelte";
  import Toolbar from "../tools/Toolbar.svelte";
  import { setTools, Tools } from "../tools/tools.svelte.ts";
  import { notifyWhenWanted } from "./alerts.svelte.ts";
  import { Hand, setHand } from "./hand.svelte.ts";
  import Notice from "./Notice.svelte";
  import Online from "./Online.svelte";
  import Rules from "./Rules.svelte";
  import Shortcuts from "./Shortcuts.svelte";
  import TurnOrder from "./TurnOrder.svelte";
  import { setTable, type Table } from "./table.svelte.ts";
  import OpenWindow from "./Windows.svelte";
  import { setWindows, Windows } from "./windows.svelte.ts";

  const props: { table: Table } = $props();
  const table = setTable(untrack(() => props.table));
  const hand = setHand(new Hand(table));
  setTools(new Tools(table));
  setImporter(new Importer(table));
  const windows = setWindows(new Windows());
  notifyWhenWanted(table);

  const TABS = { Map: MapIcon, Log: ScrollText, Sheet: User, Journal: NotebookPen, Rules: BookOpen };
  const isPhone = new MediaQuery("width < 800px");
  let chosenTab = $state("Map");
  const tab = $derived(chosenTab === "Map" && !isPhone.current ? "Log" : chosenTab);
  const isAsked = $derived(table.view.prompts.some((prompt) => table.isAsked(prompt)));
  const needsYou = $derived(isAsked || table.plays(table.acting));
  let covered = $state(0);

  $effect(() => {
    if (windows.sheetCalls) chosenTab = "Sheet";
  });

  // On a phone, what is begun on another tab is finished on the map.
  $effect(() => {
    if (hand.draft && isPhone.current) chosenTab = "Map";
  });
</script>

<svelte:head><title>{needsYou ? "● " : ""}{table.view.campaign.name} · Astragal</title></svelte:head>

<div class="screen">
  <main>
    <Board {covered} />
    <header>
      <a class={["panel heading", { fighting: table.fight }]} href="/" title="Your campaigns">
        <h1>{table.view.campaign.name}</h1>
        <span class="muted small">{table.turn ? `Round ${table.turn.round} · ` : ""}{table.scene?.name}</span>
        <span class="muted small time" data-testid="time">{table.view.campaign.time}</span>
      </a>
      <TurnOrder />
      <Online />
    </header>
    <Toolbar />
    {#if table.isGm}
      <GmTools />
    {/if}
    <footer class={{ gm: table.isGm }} bind:clientHeight={covered}>
      <Hud hidden={isPhone.current && (isAsked || !!hand.draft)} onopen={() => (chosenTab = "Sheet")} />
      <Decision />
    </footer>
  </main>

  <nav>
    {#each Object.entries(TABS).slice(isPhone.current ? 0 : 1) as [name, TabIcon] (name)}
      <button type="button" aria-pressed={name === tab} onclick={() => (chosenTab = name)}>
        {#if isPhone.current}
          <TabIcon size={20} />
        {/if}
        {name}{name === "Map" && needsYou && tab !== "Map" ? " ●" : ""}
      </button>
    {/each}
  </nav>
  <aside hidden={tab === "Map"}>
    <Shortcuts />
    <div hidden={tab !== "Log"}><Log /></div>
    {#if tab === "Sheet"}
      <div><Sheet /></div>
    {:else if tab === "Journal"}
      <div><Journal /></div>
    {:else if tab === "Rules"}
      <div><Rules /></div>
    {/if}
  </aside>
  {#if hand.isBuilding}
    <Builder close={() => (hand.isBuilding = false)} />
  {/if}
  {#if hand.showsTree && hand.character}
    <Tree character={hand.character} />
  {/if}
  <OpenWindow />
  <Speakers />
  <Notice />
</div>

<style>
  .screen {
    position: fixed;
    inset: 0;
    display: grid;
    grid-template:
      "map tabs" auto
      "map side" minmax(0, 1fr) / minmax(0, 1fr) var(--side-width);
  }

  main {
    position: relative;
    grid-area: map;
    overflow: clip;
    container-type: size;
  }

  header,
  footer {
    position: absolute;
    right: 0;
    left: 0;
    display: flex;
    gap: var(--pad);
    padding: var(--pad);
    pointer-events: none;
  }

  header {
    top: 0;
    align-items: flex-start;
  }

  footer {
    bottom: 0;
    align-items: flex-end;
    justify-content: center;
  }

  .heading {
    flex: none;
    max-width: 30%;
    padding-block: 8px;
    color: inherit;
    text-decoration: none;
    pointer-events: auto;
  }

  .time {
    display: block;
    line-height: 1.1;
  }

  .fighting .time {
    display: none;
  }

  h1 {
    overflow: hidden;
    font-size: 1.15rem;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  nav,
  aside {
    z-index: 1;
    border-left: 1px solid var(--line);
    background: var(--side);
  }

  nav {
    display: flex;
    grid-area: tabs;
    border-bottom: 1px solid var(--line);
  }

  nav button {
    flex: 1;
    min-height: 46px;
    border: 0;
    border-bottom: 2px solid transparent;
    border-radius: 0;
    background: none;
    color: var(--muted);
    outline-offset: -3px;
  }

  nav [aria-pressed="true"] {
    border-color: var(--bronze);
    color: var(--text);
  }

  aside {
    grid-area: side;
  }

  aside:not([hidden]) {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  }

  aside div {
    height: 100%;
    overflow-y: auto;
  }

  /* On a low screen, the GM's tools reach down this far. */
  @media (width >= 800px) {
    .gm {
      padding-right: 84px;
    }
  }

  @container (width < 860px) {
    footer {
      flex-direction: column;
      align-items: stretch;
      gap: var(--gap);
    }
  }

  @media (width < 800px) {
    .screen {
      grid-template:
        "map" minmax(0, 1fr)
        "tabs" auto / minmax(0, 1fr);
    }

    header {
      padding: var(--gap);
    }

    footer {
      padding: 0;
    }

    .heading {
      max-width: 100%;
    }

    .heading.fighting {
      display: none;
    }

    aside {
      grid-area: map;
      border: 0;
    }

    nav {
      padding-bottom: env(safe-area-inset-bottom);
      border: 0;
      border-top: 1px solid var(--line);
    }

    nav button {
      flex-direction: column;
      min-height: 56px;
      gap: 1px;
      border: 0;
      font-size: var(--small);
    }

    nav [aria-pressed="true"] {
      color: var(--bronze);
    }
  }
</style>
