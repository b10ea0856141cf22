<!-- The log, with the lines of each action gathered into a card, and the chat box. -->
<script lang="ts">
  import { moment } from "../api/client.ts";
  import type { LineView } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import { getWindows } from "../table/windows.svelte.ts";
  import Chat from "./Chat.svelte";
  import Line from "./Line.svelte";

  const [table, windows] = [getTable(), getWindows()];
  const latest = $derived(table.view.own.latest);
  const groups = $derived.by(() => {
    const byCard = new Map<string, LineView[]>();
    for (const line of table.lines)
      byCard.set(line.card ?? line.id, [...(byCard.get(line.card ?? line.id) ?? []), line]);
    return [...byCard];
  });

  /** On a phone the log starts hidden, and can't be scrolled until it has a size. */
  function openAt(heading: HTMLElement): () => void {
    const observer = new ResizeObserver(() => {
      if (!heading.offsetHeight) return;
      heading.scrollIntoView({ block: "start" });
      observer.disconnect();
    });
    observer.observe(heading);
    return () => observer.disconnect();
  }
</script>

<div class="log">
  <!-- Reversed, a scroller starts at its end and stays there as lines arrive. -->
  <div class="scroller">
    <div class="stack" role="log" aria-label="Log">
      {#if table.hasEarlier}
        <button type="button" class="quiet" onclick={() => table.readEarlier()}>
          {table.firstMissed && !table.lines.some(({ id }) => id === table.firstMissed)
            ? "Earlier lines: more has happened since you left"
            : "Earlier lines"}
        </button>
      {/if}
      {#each groups as [id, lines] (id)}
        {const wait = $derived(table.view.waits.find(({ card }) => card === id))}
        {#if lines.some((line) => line.id === table.firstMissed)}
          <h3 class="missed" {@attach openAt}>Since you left</h3>
        {/if}
        <article
          class={{
            card: lines[0]?.card || lines[0]?.kind === "roll",
            waiting: wait,
            undone: lines.every((line) => line.undone),
            private: lines[0]?.private,
          }}
        >
          {#each lines as line (line.id)}
            {#if line.undone && !lines[0]?.undone}
              <div class="undone"><Line {line} /></div>
            {:else}
              <Line {line} />
            {/if}
          {/each}
          {#if wait}
            <p class="muted small">Waiting for {wait.waiting_for}</p>
          {/if}
          {#if latest && id === (latest.card ?? latest.line) && !moment}
            <p class="row small">
              <button type="button" class="quiet" onclick={() => table.send({ type: "take_back", line: latest.line })}>
                Take back
              </button>
              {#if latest.actor || latest.answers.length}
                <button type="button" class="quiet" onclick={() => (windows.open = { is: "replay" })}>
                  Play again…
                </button>
              {/if}
            </p>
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

  .missed {
    border-bottom: 1px solid var(--bronze);
    color: var(--bronze);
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
