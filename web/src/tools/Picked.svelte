<!-- The wall or mark that is picked: its note, its settings, and taking it away. -->
<script lang="ts">
  import type { DoorState, Purpose, WallKind } from "../api/schema";
  import Likeness from "../gm/Likeness.svelte";
  import Markdown from "../log/Markdown.svelte";
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import Field from "../ui/Field.svelte";
  import Segments from "../ui/Segments.svelte";
  import { WALL_NAMES } from "./kit.ts";
  import LightFields from "./LightFields.svelte";
  import { getTools } from "./tools.svelte.ts";

  const NAMES: Partial<Record<Purpose, string>> = { terrain: "Difficult ground", zone: "Hidden zone", floor: "Room" };
  const STATES: { id: DoorState; label: string }[] = [
    { id: "open", label: "Open" },
    { id: "shut", label: "Shut" },
    { id: "locked", label: "Locked" },
  ];
  const [table, hand, tools] = [getTable(), getHand(), getTools()];
  const mark = $derived(tools.pickedMark);
  const wall = $derived(tools.pickedWall);
  const door = $derived(table.view.doors.find(({ id }) => id === wall?.id));
  const title = $derived(
    wall ? WALL_NAMES[wall.kind] : mark?.is_stair ? "Stairs" : (NAMES[mark?.purpose ?? "pin"] ?? mark?.purpose),
  );
</script>

<header class="row wrap">
  <h2 class="grow">{title}</h2>
  {#if mark?.is_stair && hand.character}
    {const climb = $derived({ type: "take_stairs", character: hand.character.id, pin: mark.id ?? "" } as const)}
    <button type="button" class="primary" onclick={() => table.send(climb)}>Take {hand.character.name} there</button>
  {/if}
  {#if wall}
    <button type="button" onclick={() => tools.splitWall(wall)}>Split here</button>
  {/if}
  {#if wall || (mark && table.canEdit(mark))}
    <button type="button" class="fault" onclick={() => tools.removePicked()}>Remove</button>
  {/if}
  <button type="button" onclick={() => tools.pick({})}>Done</button>
</header>
{#if wall}
  <div class="row wrap">
    <Segments
      label="Kind"
      options={Object.entries(WALL_NAMES).map(([id, label]) => ({ id: id as WallKind, label }))}
      chosen={wall.kind}
      onchoose={(kind) => table.send({ type: "edit_map", walls: [{ ...wall, kind, state: door?.state }] })}
    />
    {#if door}
      <Segments
        label="State"
        options={STATES}
        chosen={door.state}
        onchoose={(state) => table.send({ type: "door", door: door.id, state })}
      />
    {:else if wall.kind === "one-way"}
      <button
        type="button"
        onclick={() => table.send({ type: "edit_map", walls: [{ ...wall, from: wall.to, to: wall.from }] })}
      >
        Turn it round
      </button>
    {/if}
  </div>
  <p class="muted small">Drag either end to move it.</p>
{:else if mark && table.canEdit(mark)}
  <div class="row wrap">
    {#if ["text", "pin", "zone"].includes(mark.purpose)}
      <Field
        label="Note"
        isFocused={tools.isPickedNew}
        value={mark.text ?? ""}
        onset={(text) => tools.editMark(mark, { text })}
      />
    {/if}
    {#if mark.light}
      <LightFields light={mark.light} onset={(light) => tools.editMark(mark, { light })} />
    {:else if mark.purpose !== "floor"}
      <input
        type="color"
        aria-label="Colour"
        value={mark.colour}
        onchange={({ currentTarget: { value } }) => tools.editMark(mark, { colour: value })}
      >
    {/if}
    {#if mark.purpose === "prop"}
      <Likeness
        of="things"
        onicon={(icon) => tools.editMark(mark, { icon, picture: null })}
        onpicture={(picture) => tools.editMark(mark, { picture })}
      />
    {:else if mark.purpose === "pin" && table.isGm}
      <select
        aria-label="Leads to"
        value={mark.leads_to ?? ""}
        onchange={({ currentTarget: { value } }) => tools.editMark(mark, { leads_to: value || null })}
      >
        <option value="">Leads nowhere</option>
        {#each table.view.scenes as scene (scene.id)}
          <option value={scene.id}>Leads to {scene.name}</option>
        {/each}
      </select>
    {/if}
    {#if table.isGm && !["zone", "floor", "terrain"].includes(mark.purpose)}
      <label class="row">
        <input
          type="checkbox"
          checked={mark.gm_only}
          onchange={({ currentTarget: { checked } }) => tools.editMark(mark, { gm_only: checked })}
        >
        {["light", "darkness"].includes(mark.purpose) ? "Switched off" : "On the GM's layer"}
      </label>
    {/if}
  </div>
{:else if mark?.text}
  <p><Markdown text={mark.text} /></p>
{/if}

<style>
  h2::first-letter {
    text-transform: uppercase;
  }
</style>
