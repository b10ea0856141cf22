<!-- A large choice: an icon, a name, and a line about it. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon from "./Icon.svelte";

  interface Props {
    icon: string;
    label: string;
    note?: string;
    chosen?: boolean;
    /** Why the rules refuse it. It can still be picked, to ask the GM. */
    barred?: string | null;
    /** Shown on a hover. */
    hint?: string;
    onclick: () => void;
    children?: Snippet;
  }

  const { icon, label, note = "", chosen, barred, hint, onclick, children }: Props = $props();
</script>

<button type="button" class={{ barred }} aria-pressed={chosen} title={barred ?? hint} {onclick}>
  <Icon name={icon} />
  <span class="grow">
    <span class="row"><b class="grow">{label}</b>{@render children?.()}</span>
    <span class="muted small">{note}</span>
  </span>
</button>

<style>
  button {
    min-height: 54px;
    gap: 10px;
    padding: 6px 10px;
    text-align: left;
  }

  b {
    line-height: 1.25;
  }

  .small {
    display: block;
    font-size: 0.73rem;
    line-height: 1.3;
  }

  [aria-pressed="true"] {
    border-color: var(--bronze);
    background: var(--bronze-wash);
  }

  .barred:not([aria-pressed="true"]) {
    opacity: 0.5;
  }
</style>
