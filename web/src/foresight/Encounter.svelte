<!-- A prepared encounter: placing it, and having bots find out how deadly it is. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import { Refused } from "../api/client.ts";
  import type { Extra, Report } from "../api/schema";
  import EncounterEditor from "../journal/EncounterEditor.svelte";
  import { getTable } from "../table/table.svelte.ts";
  import { getWindows } from "../table/windows.svelte.ts";
  import { Attempt } from "../ui/attempt.svelte.ts";
  import Fault from "../ui/Fault.svelte";
  import Icon from "../ui/Icon.svelte";
  import Outcome from "./Outcome.svelte";

  const { id, cast }: { id: string; cast: Extra[] } = $props();
  const [table, windows, attempt] = [getTable(), getWindows(), new Attempt()];
  const party = $derived(table.view.characters.filter(({ hero, owner, down }) => hero && owner && !down));
  let allies: Extra[] = $state([]);
  let fights = $state(2_000);
  let report: Report | undefined = $state.raw();
  let running: AbortController | undefined;
  onDestroy(() => running?.abort());

  async function simulate(): Promise<void> {
    [running, report] = [new AbortController(), undefined];
    const body = JSON.stringify({ encounter: id, heroes: party.map((hero) => hero.id), allies, fights });
    try {
      const response = await fetch(table.url("simulations"), { method: "POST", body, signal: running.signal });
      if (!response.ok || !response.body) throw new Refused(await response.json());
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let rest = "", piece = await reader.read(); !piece.done; piece = await reader.read()) {
        const lines = (rest + piece.value).split("\n");
        rest = lines.pop() ?? "";
        const latest = JSON.parse(lines.at(-1) ?? "null");
        if (latest?.detail) throw new Refused(latest);
        report = latest ?? report;
      }
    } catch (fault) {
      if (!running.signal.aborted) throw fault;
    }
  }

  const place = (how: { hidden?: boolean; fight?: boolean }): Promise<void> =>
    table.send({ type: "place_encounter", encounter: id, ...how }).then(windows.close);
</script>

<div class="row wrap">
  {#each cast as { template, count }, index (index)}
    <span class="row"
      ><Icon name={table.entry(template)?.icon ?? "person"} />{count} × {table.entry(template)?.name}</span
    >
  {/each}
</div>
<div class="row wrap">
  <button type="button" class="primary" onclick={() => place({})}>Place them</button>
  <button type="button" onclick={() => place({ hidden: true })}>Place them hidden</button>
  <button type="button" onclick={() => place({ fight: true })}>Place them and roll initiative</button>
</div>
<h3>Against {party.map(({ name }) => name).join(", ") || "a party that you pick"}</h3>
<EncounterEditor bind:cast={allies} label="Add to the party, for the trial" />
<div class="row wrap">
  {#if attempt.isBusy}
    <progress class="grow" max={fights} value={report?.fights ?? 0}></progress>
    <button type="button" onclick={() => running?.abort()}>Cancel</button>
  {:else}
    <select aria-label="How many fights" bind:value={fights}>
      {#each [2_000, 10_000, 100_000] as count (count)}
        <option value={count}>{count.toLocaleString()} fights</option>
      {/each}
    </select>
    <button type="button" onclick={() => attempt.run(simulate)}>How deadly is this?</button>
  {/if}
</div>
<Fault text={attempt.fault} />
{#if report}
  <Outcome {report} />
{/if}

<style>
  progress {
    accent-color: var(--bronze);
  }
</style>
