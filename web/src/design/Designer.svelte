<!-- Defining a freeform campaign's sheet. Nothing changes at the table until it is saved. -->
<script lang="ts">
  import { answer, api, why } from "../api/client.ts";
  import { download } from "../api/download.ts";
  import type { Design } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import FileButton from "../ui/FileButton.svelte";
  import Segments from "../ui/Segments.svelte";
  import Afflictions from "./Afflictions.svelte";
  import Buttons from "./Buttons.svelte";
  import { idsOf } from "./parts.ts";
  import ReadyMades from "./ReadyMades.svelte";
  import Slots from "./Slots.svelte";

  const PAGES = { Fields: Slots, Buttons, Conditions: Afflictions, Characters: ReadyMades, Turns: undefined };
  const BLANK: Design = { version: 1, name: "Our game", fields: [], buttons: [], conditions: [], characters: [] };
  const { close }: { close: () => void } = $props();
  const table = getTable();
  /** A draft outlasts a slip of the Escape key. */
  const kept = `design:${table.params.path.id}`;
  let design: Design = $state(BLANK);
  let stored = $state("");
  let starters: Design[] = $state.raw([]);
  let page: keyof typeof PAGES = $state("Fields");
  let fault = $state("");
  const saved = $derived(idsOf(JSON.parse(stored || JSON.stringify(BLANK))));
  const isChanged = $derived(JSON.stringify(design) !== stored);
  const Page = $derived(PAGES[page]);

  async function load(): Promise<void> {
    const [sheet, { sheets }] = await Promise.all([
      answer(api.GET("/campaigns/{id}/sheet", { params: table.params })),
      answer(api.GET("/systems/freeform/sheets")),
    ]);
    [stored, starters] = [JSON.stringify(sheet), [...sheets, BLANK]];
    design = JSON.parse(sessionStorage.getItem(kept) ?? stored);
  }

  $effect(() => {
    if (stored && isChanged) sessionStorage.setItem(kept, JSON.stringify(design));
    else if (stored) sessionStorage.removeItem(kept);
  });

  async function onfile(file: File): Promise<void> {
    try {
      const body = JSON.parse(await file.text());
      [design, fault] = [await answer(api.POST("/systems/freeform/sheets/check", { body })), ""];
    } catch (refusal) {
      fault = `${file.name} is not a sheet that can be used. ${why(refusal)}`;
    }
  }

  async function save(): Promise<void> {
    const sheet = $state.snapshot(design);
    const isNumber = ([id]: [string, number]): boolean =>
      sheet.fields.some((slot) => slot.id === id && slot.kind === "number");
    for (const one of sheet.characters) one.numbers = Object.fromEntries(Object.entries(one.numbers).filter(isNumber));
    fault = await table.demand({ type: "set_sheet", sheet }).then(() => "", why);
    if (fault) return;
    sessionStorage.removeItem(kept);
    close();
  }
</script>

{#await load() then}
  <div class="row wrap">
    <input class="grow name" aria-label="The sheet's name" maxlength="60" bind:value={design.name}>
    <select
      aria-label="Start from"
      onchange={({ currentTarget: select }) => {
        design = structuredClone(starters[Number(select.value)] ?? BLANK);
        select.value = "";
      }}
    >
      <option value="">Start from…</option>
      {#each starters as starter, index (index)}
        <option value={index}>{starter === BLANK ? "Nothing" : starter.name}</option>
      {/each}
    </select>
    <FileButton label="Import…" {onfile} />
    <button
      type="button"
      onclick={() => download(`${design.name}.sheet.json`, JSON.stringify(design, null, 2), "application/json")}
    >
      Export
    </button>
  </div>
  <Segments
    label="Part"
    options={Object.keys(PAGES).map((id) => ({ id: id as typeof page, label: id }))}
    chosen={page}
    onchoose={(id) => (page = id)}
  />
  <div class="stack page" oninput={() => (fault = "")}>
    {#if Page}
      <Page bind:design {saved} />
    {:else}
      <label class="field">Initiative <input placeholder="1d20 + @dexterity" bind:value={design.initiative}></label>
      <label class="row"><input type="checkbox" bind:checked={design.lowest_goes_first}>The lowest goes first</label>
      <label class="field"
        >Feet that a turn's moves can cover <input placeholder="No limit" bind:value={design.speed}></label
      >
    {/if}
  </div>
  {#if fault}
    <p class="fault" role="alert">{fault}</p>
  {/if}
  <div class="row">
    <button
      type="button"
      class="quiet"
      disabled={!isChanged}
      onclick={() => ([design, fault] = [JSON.parse(stored), ""])}
    >
      Discard changes
    </button>
    <span class="grow"></span>
    <button type="button" class="primary" onclick={save}>Save the sheet</button>
  </div>
{:catch refusal}
  <p class="fault" role="alert">{why(refusal)}</p>
{/await}

<style>
  .name {
    flex-basis: 160px;
  }

  .page {
    height: min(560px, 100dvh - 330px);
    padding: 3px;
    overflow-y: auto;
  }
</style>
