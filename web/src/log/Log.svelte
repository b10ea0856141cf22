<!-- The log, with the lines of each action gathered into a card, and the chat box. -->
<script lang="ts">
  import type { LineView } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import Chat from "./Chat.svelte";
  import Line from "./Line.svelte";

  const table = getTable();
  const groups = $derived.by(() => {
    const byCard = new Map<string, LineView[]>();
    for (const line of table.lines)
      byCard.set(line.card ?? line.id, [...(byCard.get(line.card ?? line.id) ?? []), line]);
    return [...byCard];
  });
</script>

<div class="log">
  <!-- Reversed, a scroller starts at its end and stays there as lines arrive. -->
  <div class="scroller">
    <div class="stack" role="log" aria-label="Log">
      {#if table.hasEarlier}
        <button type="button" class="quiet" onclick={() => table.readEarlier()}>Earlier lines</button>
      {/if}
      {#each groups as [id, lines] (id)}
        {const wait = $derived(table.view.waits.find(({ card }) => card === id))}
        <article
          class={{ card: lines[0]?.card || lines[0]?.kind === "roll", waiting: wait, private: lines[0]?.private }}
        >
          {#each lines as line (line.id)}
            <Line {line} />
          {/each}
          {#if wait}
            <p class="muted small">Waiting for {wait.waiting_for}</p>
          {/if}
        </article>
      {:else}
        <p class="muted">Every roll will show here, with its dice and its reasons.</p>
      {/each}
    </div>
  </div>
  <Chat />
</div>

<style>
  .log {
    display: flex;
    flex-direction: column;
    height: 100%;
  }

  .scroller {
    display: flex;
    flex: 1;
    flex-direction: column-reverse;
    padding: 12px 12px 0;
    overflow-y: auto;
  }

  .card {
    display: grid;
    gap: 6px;
    padding: 10px 12px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--raised);
  }

  .private {
    border-style: dashed;
    border-width: 0;
  }

  .card.private {
    border-width: 1px;
    border-color: var(--steel);
  }

  .card.waiting {
    border-color: var(--bronze);
  }
</style>
