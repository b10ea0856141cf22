<!-- The GM's toolbar, and the dialogs that it opens. -->
<script lang="ts">
  import Link from "@lucide/svelte/icons/link";
  import SettingsIcon from "@lucide/svelte/icons/settings";
  import Skull from "@lucide/svelte/icons/skull";
  import Swords from "@lucide/svelte/icons/swords";
  import Dialog from "../ui/Dialog.svelte";
  import Cast from "./Cast.svelte";
  import Fight from "./Fight.svelte";
  import Invite from "./Invite.svelte";
  import Settings from "./Settings.svelte";

  const TOOLS = [
    { label: "Invite", title: "Invite people", Icon: Link, Body: Invite },
    { label: "Add", title: "Add to the map", Icon: Skull, Body: Cast },
    { label: "Fight", title: "The fight", Icon: Swords, Body: Fight },
    { label: "Settings", title: "Settings", Icon: SettingsIcon, Body: Settings },
  ];
  let open: (typeof TOOLS)[number] | undefined = $state.raw();
  const close = (): void => {
    open = undefined;
  };
</script>

<div class="panel" role="toolbar" aria-label="The GM's tools" aria-orientation="vertical">
  {#each TOOLS as tool (tool.label)}
    <button type="button" class="quiet" title={tool.title} onclick={() => (open = tool)}>
      <tool.Icon size={19} />{tool.label}
    </button>
  {/each}
</div>
{#if open}
  <Dialog title={open.title} onclose={close}><open.Body {close} /></Dialog>
{/if}

<style>
  div {
    position: absolute;
    top: max(90px, 24%);
    left: var(--pad);
    display: grid;
    padding: 4px;
  }

  div button {
    flex-direction: column;
    gap: 2px;
    padding: 8px 4px;
    font-size: 0.68rem;
  }

  @media (width < 800px) {
    div {
      top: 78px;
      left: var(--gap);
    }

    div button {
      padding: 4px 2px;
    }
  }
</style>
