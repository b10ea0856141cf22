<!-- What an entry is, and its numbers. -->
<script lang="ts">
  import type { Entry } from "../api/schema";
  import Icon from "../ui/Icon.svelte";

  const { entry }: { entry: Entry } = $props();
</script>

<div class="row">
  <Icon name={entry.icon || "d12"} />
  <p class="grow">
    <b>{entry.name}</b>
    <span class="small">{entry.summary || (entry.facts ? "" : "Nothing more is known of it.")}</span>
    <span class="muted small">{entry.facts}</span>
    {#if entry.ruled}
      <span class="small ruled">The GM settles: {entry.ruled}</span>
    {/if}
  </p>
</div>

<style>
  .row {
    align-items: flex-start;
  }

  p {
    display: grid;
    gap: 2px;
    line-height: 1.3;
  }

  .ruled {
    color: var(--bronze);
  }
</style>
