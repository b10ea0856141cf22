<!-- What a character could learn, as branches that open from one another, with what each thing needs. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import X from "@lucide/svelte/icons/x";
  import { answer, api } from "../api/client.ts";
  import type { Branch, CharacterView, Leaf, Nearness, Tree } from "../api/schema";
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import Dialog from "../ui/Dialog.svelte";
  import Icon from "../ui/Icon.svelte";

  const WORDS: Record<Nearness, string> = {
    held: "Yours",
    lapsed: "Lapsed",
    open: "Within reach",
    near: "Next",
    far: "",
  };
  const { character }: { character: CharacterView } = $props();
  const [table, hand] = [getTable(), getHand()];
  let tree: Tree | undefined = $state.raw();
  let picked: string | undefined = $state();
  const leaf = $derived(tree?.branches.flatMap(({ leaves }) => leaves).find(({ entry }) => entry === picked));
  const learning = $derived(hand.offers.find(({ id }) => id === "learn"));
  const under = (title?: string): Branch[] =>
    tree?.branches.filter(({ parent }) => (parent ?? undefined) === title) ?? [];

  $effect(() => {
    void hand.sheet;
    const params = { path: { ...table.params.path, character: character.id } };
    // A failure means that the server is away, and its return brings a new sheet.
    answer(api.GET("/campaigns/{id}/characters/{character}/tree", { params })).then(
      (fresh) => (tree = fresh),
      () => {},
    );
  });

  function learn({ entry, needs }: Leaf): void {
    const ask_gm = !!learning?.barred || needs.some(({ is_met }) => !is_met);
    void table.send({ type: "act", character: character.id, offer: "learn", values: { item: entry }, ask_gm });
    hand.showsTree = false;
  }
</script>

{#snippet branches(parent?: string)}
  <ul>
    {#each under(parent) as { title, leaves } (title)}
      <li>
        <h3>{title}</h3>
        <div class="row wrap">
          {#each leaves as { entry, nearness } (entry)}
            <button type="button" class={nearness} aria-pressed={entry === picked} onclick={() => (picked = entry)}>
              <Icon name={table.entry(entry)?.icon ?? ""} size={20} />{table.entry(entry)?.name}
              <span class="small">{WORDS[nearness]}</span>
            </button>
          {/each}
        </div>
        {@render branches(title)}
      </li>
    {/each}
  </ul>
{/snippet}

<Dialog title="{table.system.tree} for {character.name}" isWide onclose={() => (hand.showsTree = false)}>
  <p class="muted">{tree?.note}</p>
  <div class="branches">{@render branches()}</div>
  {#if leaf}
    {const entry = $derived(table.entry(leaf.entry))}
    {const isMet = $derived(!learning?.barred && leaf.needs.every(({ is_met }) => is_met))}
    <section class="stack" aria-label={entry?.name}>
      <p><b>{entry?.name}</b> <span class="muted small">{entry?.facts}</span><br>{entry?.summary}</p>
      <div class="row wrap small">
        {#each leaf.needs as { label, is_met } (label)}
          {const Mark = $derived(is_met ? Check : X)}
          <span class={["row need", { fault: !is_met }]}
            ><Mark size={14} aria-label={is_met ? "Met" : "Not met"} />{label}</span
          >
        {/each}
        <span class="grow"></span>
        {#if learning && !["held", "lapsed"].includes(leaf.nearness)}
          <button type="button" class={{ primary: isMet }} title={learning.barred} onclick={() => learn(leaf)}>
            {isMet ? "Take it" : table.isGm ? "Take it anyway" : "Ask the GM"}
          </button>
        {/if}
      </div>
    </section>
  {:else}
    <p class="muted">Pick one to see what it does and needs.</p>
  {/if}
</Dialog>

<style>
  .branches {
    height: 56vh;
    overflow-y: auto;
  }

  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }

  li {
    padding-top: var(--gap);
  }

  li :global(ul) {
    margin-left: var(--gap);
    padding-left: var(--pad);
    border-left: 2px solid var(--steel);
  }

  h3 {
    margin-bottom: 4px;
  }

  .held {
    border-color: var(--teal);
    color: var(--teal);
  }

  .lapsed {
    color: var(--red-text);
  }

  .open {
    border-color: var(--bronze);
    color: var(--bronze);
  }

  .far {
    color: var(--muted);
    background: none;
  }

  .need {
    gap: 2px;
  }

  section {
    padding-top: var(--gap);
    border-top: 1px solid var(--line);
  }
</style>
