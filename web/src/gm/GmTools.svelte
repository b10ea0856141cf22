<!-- The GM's toolbar, the dialogs that it opens, and files dropped or pasted on the page. -->
<script lang="ts">
  import BotOff from "@lucide/svelte/icons/bot-off";
  import FlaskConical from "@lucide/svelte/icons/flask-conical";
  import Hourglass from "@lucide/svelte/icons/hourglass";
  import Layers from "@lucide/svelte/icons/layers";
  import Library from "@lucide/svelte/icons/library";
  import Link from "@lucide/svelte/icons/link";
  import MapIcon from "@lucide/svelte/icons/map";
  import Pause from "@lucide/svelte/icons/pause";
  import PencilRuler from "@lucide/svelte/icons/pencil-ruler";
  import Play from "@lucide/svelte/icons/play";
  import History from "@lucide/svelte/icons/rewind";
  import SettingsIcon from "@lucide/svelte/icons/settings";
  import Skull from "@lucide/svelte/icons/skull";
  import Swords from "@lucide/svelte/icons/swords";
  import Designer from "../design/Designer.svelte";
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import { getWindows } from "../table/windows.svelte.ts";
  import { SELECT } from "../tools/kit.ts";
  import { getTools } from "../tools/tools.svelte.ts";
  import Dialog from "../ui/Dialog.svelte";
  import Cast from "./Cast.svelte";
  import Fight from "./Fight.svelte";
  import Forms from "./Forms.svelte";
  import Invite from "./Invite.svelte";
  import { getImporter } from "./importer.svelte.ts";
  import SceneSettings from "./SceneSettings.svelte";
  import Scenes from "./Scenes.svelte";
  import Settings from "./Settings.svelte";

  const [table, hand, tools, importer] = [getTable(), getHand(), getTools(), getImporter()];
  const windows = getWindows();
  const WINDOWS = [
    { is: "library", label: "Library", Icon: Library },
    { is: "homebrew", label: "Homebrew", Icon: FlaskConical },
    { is: "history", label: "History", Icon: History },
  ] as const;
  const CAST = { label: "Add", title: "Add to the map", Icon: Skull, Body: Cast };
  const DIALOGS = [
    { label: "Invite", title: "Invite people", Icon: Link, Body: Invite },
    { label: "Scenes", title: "Scenes", Icon: Layers, Body: Scenes },
    { label: "Scene", title: "This scene", Icon: MapIcon, Body: SceneSettings },
    CAST,
    { label: "Fight", title: "The fight", Icon: Swords, Body: Fight },
    ...(table.system.forms.length
      ? [{ label: "Run", title: "Rolls, time and travel", Icon: Hourglass, Body: Forms }]
      : []),
    ...(table.system.id === "freeform"
      ? [{ label: "Design", title: "Sheet design", Icon: PencilRuler, Body: Designer, isWide: true }]
      : []),
    { label: "Settings", title: "Settings", Icon: SettingsIcon, Body: Settings },
  ];
  const paused = $derived(table.view.campaign.settings.paused);
  const PauseIcon = $derived(paused ? Play : Pause);
  let open: (typeof DIALOGS)[number] | undefined = $state.raw();

  function show(dialog: typeof open): void {
    tools.take(SELECT);
    open = dialog;
  }

  async function ondrop(event: DragEvent): Promise<void> {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    open = undefined;
    for (const file of files) await (file.type.startsWith("audio/") ? table.upload(file) : importer.take(file));
  }

  async function onpaste({ clipboardData }: ClipboardEvent): Promise<void> {
    // A page that is being written takes its own pictures.
    const file = windows.open ? undefined : clipboardData?.files[0];
    hand.pasted = file && (await table.upload(file));
    if (hand.pasted) show(CAST);
  }

  const botRun = $derived(table.view.characters.filter(({ bot_turns }) => bot_turns).map(({ id }) => id));
</script>

<svelte:window ondragover={(event) => event.preventDefault()} {ondrop} {onpaste} />

<div class="panel" role="toolbar" aria-label="The GM's tools" aria-orientation="vertical">
  {#each DIALOGS as dialog (dialog.label)}
    <button type="button" class="quiet" title={dialog.title} onclick={() => show(dialog)}>
      <dialog.Icon size={18} />{dialog.label}
    </button>
  {/each}
  {#each WINDOWS as { is, label, Icon } (is)}
    <button type="button" class="quiet" onclick={() => (windows.open = { is })}><Icon size={18} />{label}</button>
  {/each}
  <button type="button" class="quiet" onclick={() => table.send({ type: "change_settings", paused: !paused })}>
    <PauseIcon size={18} />{paused ? "Resume" : "Pause"}
  </button>
  {#if botRun.length}
    <button type="button" class="quiet" onclick={() => table.send({ type: "autoplay", characters: botRun, turns: 0 })}>
      <BotOff size={18} />Stop bots
    </button>
  {/if}
</div>
{#if open}
  <Dialog title={open.title} isWide={"isWide" in open} onclose={() => (open = undefined)}
    ><open.Body close={() => (open = undefined)} /></Dialog
  >
{/if}

<style>
  div {
    position: absolute;
    top: 96px;
    right: var(--pad);
    display: grid;
    max-height: calc(100cqh - 110px);
    padding: 4px;
    overflow: hidden auto;
  }

  div button {
    flex-direction: column;
    gap: 1px;
    padding: 4px 0;
    font-size: 0.64rem;
  }

  @media (width < 800px) {
    div {
      top: 78px;
      max-height: 46cqh;
      right: var(--gap);
    }

    div button {
      padding: 3px 0;
    }
  }
</style>
