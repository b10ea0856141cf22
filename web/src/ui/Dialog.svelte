<!-- A modal dialog, open for as long as it is mounted. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    isWide?: boolean;
    onclose: () => void;
    children: Snippet;
  }

  const { title, isWide, onclose, children }: Props = $props();

  function open(dialog: HTMLDialogElement): void {
    dialog.showModal();
  }
</script>

<dialog class={["panel", { wide: isWide }]} aria-label={title} {onclose} {@attach open}>
  <div class="stack">
    <header class="row">
      <h2 class="grow">{title}</h2>
      <button type="button" class="quiet" aria-label="Close" onclick={onclose}><X size={18} /></button>
    </header>
    {@render children()}
  </div>
</dialog>

<style>
  dialog {
    width: min(560px, 100vw - 16px);
    max-width: none;
    padding: 18px;
    color: inherit;
  }

  .wide {
    width: min(920px, 100vw - 16px);
  }

  dialog::backdrop {
    background: #000a;
  }
</style>
