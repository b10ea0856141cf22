<!-- A character's icon in a ring of their colour. -->
<script lang="ts">
  import type { Portrait } from "../api/schema";
  import Icon from "./Icon.svelte";

  const { of, size = 34 }: { of: Portrait; size?: number } = $props();
</script>

<span style:border-color={of.colour} style:width="{size}px" style:height="{size}px">
  <Icon name={of.icon} size={Math.round(size * 0.64)} />
</span>

<style>
  span {
    display: inline-grid;
    flex: none;
    place-content: center;
    border: 2px solid;
    border-radius: 50%;
    background: var(--ink);
    color: var(--text);
  }
</style>
