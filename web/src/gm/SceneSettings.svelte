<!-- The scene that the GM is looking at: its size, grid and light. -->
<script lang="ts">
  import type { Diagonals, Floor, Grid, GridKind, Lighting, SceneChange } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import { ALIGN } from "../tools/kit.ts";
  import { getTools } from "../tools/tools.svelte.ts";
  import Field from "../ui/Field.svelte";
  import FileButton from "../ui/FileButton.svelte";
  import Segments from "../ui/Segments.svelte";
  import { getImporter } from "./importer.svelte.ts";

  const { close }: { close: () => void } = $props();
  const [table, tools, importer] = [getTable(), getTools(), getImporter()];
  const options = <Id extends string>(labels: Record<Id, string>): { id: Id; label: string }[] =>
    Object.entries<string>(labels).map(([id, label]) => ({ id: id as Id, label }));
  const edit = (change: SceneChange): Promise<boolean> => table.send({ type: "edit_scene", ...change });

  function closing(then: () => unknown): void {
    close();
    then();
  }
</script>

{#if table.scene}
  {const scene = $derived(table.scene)}
  {const regrid = (change: Partial<Grid>) =>
    table.amend(() => ({ type: "edit_scene", grid: { ...scene.grid, ...change } }))}
  <div class="row">
    <Field label="The scene's name" value={scene.name} onset={(name) => edit({ name })} />
    <Field label="Columns" value={scene.columns} onset={(columns) => edit({ columns })} />
    ×
    <Field label="Rows" value={scene.rows} onset={(rows) => edit({ rows })} />
  </div>
  <h3>Light</h3>
  <Segments
    label="Light"
    options={options<Lighting>({ open: "No walls or fog", lit: "Daylight", dark: "Dark" })}
    chosen={scene.lighting}
    onchoose={(lighting) => edit({ lighting })}
  />
  <label class="row"
    ><input
      type="checkbox"
      checked={scene.objects_block}
      onchange={({ currentTarget }) => edit({ objects_block: currentTarget.checked })}
    >Pillars and furniture block sight</label
  >
  <label class="row"
    ><input
      type="checkbox"
      checked={scene.baked}
      onchange={({ currentTarget }) => edit({ baked: currentTarget.checked })}
    >The picture has its lights painted in</label
  >
  <h3>Grid</h3>
  <Segments
    label="Grid"
    options={options<GridKind>({
      square: "Squares",
      "hex-rows": "Hex rows",
      "hex-columns": "Hex columns",
      none: "None",
    })}
    chosen={scene.grid.kind}
    onchoose={(kind) => regrid({ kind })}
  />
  {#if scene.grid.kind === "square"}
    <Segments
      label="Diagonals"
      options={options<Diagonals>({ equal: "Diagonals 5-5", alternating: "5-10-5", true: "True" })}
      chosen={scene.grid.diagonals}
      onchoose={(diagonals) => regrid({ diagonals })}
    />
  {/if}
  <div class="row">
    A square is
    <Field label="A square's length" value={scene.grid.scale} onset={(scale) => regrid({ scale })} />
    <Field label="Unit" value={scene.grid.unit} onset={(unit) => regrid({ unit })} />
  </div>
  <h3>Picture</h3>
  <div class="row wrap">
    <FileButton
      label={scene.picture ? "Replace it…" : "Add one…"}
      onfile={(file) => closing(() => importer.givePicture(scene.id, file))}
    />
    {#if scene.picture}
      <button type="button" onclick={() => closing(() => tools.take(ALIGN))}>Align the grid</button>
    {:else}
      <Segments
        label="Floor"
        options={options<Floor>({ stone: "Stone", sand: "Sand", grass: "Grass" })}
        chosen={scene.floor}
        onchoose={(floor) => edit({ floor })}
      />
    {/if}
  </div>
{/if}
<button type="button" onclick={close}>Done</button>
