<!-- A character's icon in a ring of their colour. -->
<script lang="ts">
  import type { Portrait } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import Icon from "./Icon.svelte";

  const { of, size = 34 }: { of: Portrait; size?: number } = $props();
  const table = getTable();
</script>

<span style:border-color={of.colour} style:width="{size}px" style:height="{size}px">
  {#if of.picture}
    <img src={table.portrait(of)} alt="" width={size - 4} height={size - 4}>
  {:else}
    <Icon name={of.icon} size={Math.round(size * 0.64)} />
  {/if}
</span>

<style>
  img {
    border-radius: 50%;
    object-fit: cover;
  }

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
