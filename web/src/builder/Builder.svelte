<!-- Making a character. The server appraises each change, and says what can be chosen next. -->
<script lang="ts">
  import { answer, api, why } from "../api/client.ts";
  import type { Appraisal, Build } from "../api/schema";
  import Confirm from "../prompts/Confirm.svelte";
  import { getTable } from "../table/table.svelte.ts";
  import Dialog from "../ui/Dialog.svelte";
  import Segments from "../ui/Segments.svelte";
  import PickRow from "./PickRow.svelte";
  import Review from "./Review.svelte";

  const FINISH = "Finish";
  const { close }: { close: () => void } = $props();
  const table = getTable();
  /** It outlasts a reload, since half an hour can go into it. */
  const kept = `build:${table.params.path.id}`;
  let build: Required<Build> = $state(
    JSON.parse(localStorage.getItem(kept) ?? "null") ?? { name: "", icon: null, numbers: {}, features: [], items: {} },
  );
  let appraisal: Appraisal | undefined = $state.raw();
  let fault = $state("");
  let isFresh = $state(false);
  let index = $state(0);
  let search = $state("");
  const titles = $derived([...(appraisal?.pages.map(({ title }) => title) ?? []), FINISH]);
  const page = $derived(appraisal?.pages[index]);
  const picks = $derived(
    page?.picks.filter(({ label }) => label.toLowerCase().includes(search.trim().toLowerCase())) ?? [],
  );

  $effect(() => {
    const body = $state.snapshot(build);
    let isCurrent = true;
    localStorage.setItem(kept, JSON.stringify(body));
    isFresh = false;
    answer(api.POST("/campaigns/{id}/builder", { params: table.params, body })).then(
      (fresh) => {
        if (isCurrent) [appraisal, fault, isFresh] = [fresh, "", true];
      },
      (refusal) => {
        if (isCurrent) fault = why(refusal);
      },
    );
    return () => (isCurrent = false);
  });

  function turnTo(next: number): void {
    [index, search] = [next, ""];
  }

  async function finish(askGm: boolean): Promise<void> {
    if (await table.send({ type: "build_character", build: $state.snapshot(build), ask_gm: askGm })) {
      // The GM may still say no.
      if (!askGm || table.isGm) localStorage.removeItem(kept);
      close();
    } else {
      fault = table.notice?.text ?? "";
    }
  }
</script>

<Dialog title="Build a hero" isWide onclose={close}>
  <Segments label="Step" options={titles.map((label, id) => ({ id, label }))} chosen={index} onchoose={turnTo} />
  <div class="row wrap budgets" role="status">
    {#each appraisal?.budgets ?? [] as { label, spent, of } (label)}
      <span class={{ fault: spent > of }}><span class="muted">{label}</span> <b>{spent} of {of}</b></span>
    {/each}
  </div>
  {#key index}
    <div class="stack page">
      {#if page}
        <div class="row wrap">
          <p class="grow muted">{page.note}</p>
          {#if page.picks.length > 20}
            <input type="search" aria-label="Search" placeholder="Search" bind:value={search}>
          {/if}
        </div>
        {#each new Set(picks.map(({ group }) => group)) as group (group)}
          {const rivals = $derived(page.picks.filter((pick) => pick.group === group))}
          <h3>{group}</h3>
          <div class="picks">
            {#each picks.filter((pick) => pick.group === group) as pick (pick.id)}
              <PickRow {pick} {rivals} bind:build />
            {/each}
          </div>
        {/each}
      {:else if appraisal}
        <Review sections={appraisal.sheet} bind:build />
      {/if}
    </div>
  {/key}
  {#if fault || appraisal?.objections.length}
    <p class="fault small" role="alert">{fault || appraisal?.objections.join(" ")}</p>
  {/if}
  <div class="row">
    <button type="button" disabled={!index} onclick={() => turnTo(index - 1)}>Back</button>
    <span class="grow"></span>
    {#if page}
      <button type="button" class="primary" onclick={() => turnTo(index + 1)}>Next</button>
    {:else}
      <Confirm
        label="Make the hero"
        isBarred={!!appraisal?.objections.length}
        disabled={!isFresh || !build.name.trim()}
        onconfirm={finish}
      />
    {/if}
  </div>
</Dialog>

<style>
  .budgets {
    gap: 2px 22px;
  }

  .page {
    height: min(560px, 100dvh - 330px);
    padding: 3px;
    overflow-y: auto;
  }

  p.grow {
    flex-basis: 240px;
  }

  .picks {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 380px), 1fr));
    gap: 0 22px;
  }
</style>
