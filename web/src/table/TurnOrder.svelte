<!-- The order of the fight, and whom the table waits for. -->
<script lang="ts">
  import Portrait from "../ui/Portrait.svelte";
  import { getHand } from "./hand.svelte.ts";
  import { getTable } from "./table.svelte.ts";

  const table = getTable();
  const hand = getHand();
  const order = $derived(table.fight?.order.flatMap((id) => table.characters.get(id) ?? []) ?? []);
  const now = $derived(order.findIndex(({ id }) => id === table.acting?.id));
  const next = $derived(table.characters.get(table.turn?.next ?? ""));

  const status = $derived.by(() => {
    const wait = table.view.waits.find(({ encounter }) => !encounter || encounter === table.fight?.id);
    if (table.view.prompts.some((prompt) => table.isAsked(prompt))) return "waiting for you";
    if (wait) return `waiting for ${wait.waiting_for}`;
    return table.plays(table.acting) ? "your turn" : "taking their turn";
  });

  function keepInSight(element: HTMLElement): void {
    element.scrollIntoView({ inline: "center", block: "nearest" });
  }
</script>

{#if table.fight}
  <ol class="panel row" aria-label="Turn order">
    {#each order as character, index (character.id)}
      <li aria-current={index === now} class={{ past: index < now || character.down }}>
        <button
          type="button"
          class="quiet"
          aria-label={character.down ? `${character.name}, down` : character.name}
          title={character.name}
          onclick={() => hand.select(character.id)}
        >
          <Portrait of={character} />
          {#if index === now}
            <span {@attach keepInSight}><b>{character.name}</b> <span class="muted small">{status}</span></span>
          {/if}
        </button>
      </li>
    {/each}
    {#if now < 0}
      <li class="muted small">The GM's turn</li>
    {:else if next?.owner === table.view.you}
      <li class="muted small">You're next</li>
    {/if}
  </ol>
{/if}

<style>
  ol {
    min-width: 0;
    gap: 6px;
    margin: 0 auto;
    padding: 7px 12px;
    overflow-x: auto;
    list-style: none;
    white-space: nowrap;
    pointer-events: auto;
  }

  li {
    display: flex;
  }

  li button {
    gap: var(--gap);
    padding: 0;
    border-radius: 99px;
    color: var(--text);
    line-height: 1.2;
    text-align: left;
  }

  b {
    display: block;
  }

  .past {
    opacity: 0.45;
  }

  [aria-current="true"] button {
    padding: 4px 14px 4px 4px;
    border-color: var(--bronze);
    background: var(--bronze-wash);
  }

  @media (width < 800px) {
    ol {
      flex: 1;
    }
  }
</style>
