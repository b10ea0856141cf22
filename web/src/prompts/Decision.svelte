<!-- The next decision, whatever it is. -->
<script lang="ts">
  import Directing from "../gm/Directing.svelte";
  import Importing from "../gm/Importing.svelte";
  import { getImporter } from "../gm/importer.svelte.ts";
  import Placing from "../gm/Placing.svelte";
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import Group from "../tools/Group.svelte";
  import Picked from "../tools/Picked.svelte";
  import ToolPanel from "../tools/ToolPanel.svelte";
  import { getTools } from "../tools/tools.svelte.ts";
  import Actions from "./Actions.svelte";
  import Aim from "./Aim.svelte";
  import HeroPicker from "./HeroPicker.svelte";
  import Prompt from "./Prompt.svelte";

  const table = getTable();
  const [hand, tools, importer] = [getHand(), getTools(), getImporter()];
  /** A player's prompt that the GM has chosen to answer for them. */
  let takenOver: string | undefined = $state();
  let putOff: string | undefined = $state();
  const isPutOff = $derived(table.view.prompts.some(({ id }) => id === putOff));
  const prompt = $derived(
    table.view.prompts.find((prompt) => prompt.id !== putOff && (table.isAsked(prompt) || prompt.id === takenOver)),
  );
  const needsHero = $derived(
    table.view.role === "player" &&
      table.own.every(({ conditions }) => conditions.some(({ entry }) => entry === "dead")),
  );
  const isYours = $derived(
    prompt || hand.draft || needsHero || (table.plays(table.acting) && !table.view.waits.length),
  );
</script>

<section class={["panel stack", { yours: isYours }]} aria-label="Next decision">
  {#if prompt}
    {#key prompt.id}
      <Prompt
        {prompt}
        onaside={() => {
          hand.select(prompt.character ?? undefined);
          putOff = prompt.id;
        }}
      />
    {/key}
  {:else}
    {#each table.view.waits as wait (wait.id)}
      {const theirs = $derived(table.view.prompts.find(({ action }) => action === wait.id))}
      <div class="row wrap">
        <h2 class="grow">Waiting for {wait.waiting_for}</h2>
        {#if isPutOff}
          <button type="button" onclick={() => (putOff = undefined)}>Back to the question</button>
        {:else if theirs}
          <button type="button" onclick={() => (takenOver = theirs.id)}>Answer for them</button>
        {/if}
        {#if wait.can_cancel}
          <button type="button" class="quiet" onclick={() => table.send({ type: "cancel", action: wait.id })}>
            {table.isGm ? "Cancel it" : "Withdraw"}
          </button>
        {/if}
      </div>
    {/each}
    {#if hand.directing}
      <Directing bind:directing={hand.directing} />
    {:else if hand.placing}
      <Placing bind:placing={hand.placing} />
    {:else if hand.draft && hand.offer}
      <Aim bind:draft={hand.draft} offer={hand.offer} />
    {:else if tools.pickedMark || tools.pickedWall}
      <Picked />
    {:else if tools.tool.name !== "Select"}
      <ToolPanel />
    {:else if importer.progress !== undefined || importer.result}
      <Importing />
    {:else if tools.tokens.length}
      <Group />
    {:else if needsHero && !table.view.waits.some(({ can_cancel }) => can_cancel)}
      <HeroPicker />
    {:else}
      <Actions isFree={isPutOff} />
    {/if}
  {/if}
</section>

<style>
  section {
    flex: 1;
    min-width: 0;
    max-width: 780px;
    max-height: 68cqh;
    overflow-y: auto;
    pointer-events: auto;
  }

  .yours {
    border-color: var(--bronze);
  }

  h2 {
    flex-basis: 200px;
  }

  @container (width < 860px) {
    section {
      flex: none;
      max-width: none;
    }
  }

  @media (width < 800px) {
    section {
      gap: var(--gap);
      border-width: 1px 0 0;
      border-radius: 18px 18px 0 0;
    }
  }
</style>
