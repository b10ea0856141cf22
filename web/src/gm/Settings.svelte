<!-- The map, and how much the campaign leaves to the rules. -->
<script lang="ts">
  import type { Floor, Settings } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import Field from "../ui/Field.svelte";
  import Segments from "../ui/Segments.svelte";

  const { close }: { close: () => void } = $props();
  const SWITCHES: [Exclude<keyof Settings, "house_rules">, string][] = [
    ["confirm_outcomes", "Every wound waits for my yes"],
    ["confirm_fates", "A hero's death or maiming waits, in private, for my yes"],
    ["confirm_rolls", "Saves and other called-for rolls wait, so that modifiers can be changed"],
    ["players_adjust", "Players add and untick modifiers without asking me"],
    ["show_npc_dice", "Players see NPCs' dice"],
    ["show_npc_modifiers", "Players see NPCs' skills and modifiers"],
  ];
  const FLOORS: { id: Floor; label: string }[] = [
    { id: "stone", label: "Stone" },
    { id: "sand", label: "Sand" },
    { id: "grass", label: "Grass" },
  ];
  const table = getTable();
  const settings = $derived(table.view.campaign.settings);

  function toggleRule(id: string, isOn: boolean): void {
    const others = settings.house_rules.filter((rule) => rule !== id);
    void table.send({ type: "change_settings", house_rules: isOn ? [...others, id] : others });
  }
</script>

{#if table.scene}
  {const edit = $derived({ type: "edit_scene", scene: table.scene.id } as const)}
  <h3>The map</h3>
  <div class="row">
    <Field label="The map's name" value={table.scene.name} onset={(name) => table.send({ ...edit, name })} />
    <Field label="Columns" value={table.scene.columns} onset={(columns) => table.send({ ...edit, columns })} />
    ×
    <Field label="Rows" value={table.scene.rows} onset={(rows) => table.send({ ...edit, rows })} />
  </div>
  <Segments
    label="Floor"
    options={FLOORS}
    chosen={table.scene.floor}
    onchoose={(floor) => table.send({ ...edit, floor })}
  />
{/if}
<h3>The GM's hand</h3>
{#each SWITCHES as [name, label] (name)}
  <label class="row">
    <input
      type="checkbox"
      checked={settings[name]}
      onchange={(event) => table.send({ type: "change_settings", [name]: event.currentTarget.checked })}
    >{label}
  </label>
{/each}
<h3>House rules</h3>
{#each table.system.house_rules as rule (rule.id)}
  <label class="row">
    <input
      type="checkbox"
      checked={settings.house_rules.includes(rule.id)}
      onchange={(event) => toggleRule(rule.id, event.currentTarget.checked)}
    >{rule.label}
  </label>
{/each}
<button type="button" onclick={close}>Done</button>
