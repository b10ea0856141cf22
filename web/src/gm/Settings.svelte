<!-- How much the campaign leaves to the rules. -->
<script lang="ts">
  import type { Settings } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";

  const { close }: { close: () => void } = $props();
  const SWITCHES: [Exclude<keyof Settings, "house_rules" | "prompt_seconds">, string][] = [
    ["confirm_outcomes", "Every wound waits for my yes"],
    ["confirm_fates", "A hero's death or maiming waits, in private, for my yes"],
    ["confirm_rolls", "Saves and other called-for rolls wait, so that modifiers can be changed"],
    ["npcs_answer", "NPCs bid, defend and use their abilities without asking me"],
    ["players_adjust", "Players add and untick modifiers without asking me"],
    ["show_npc_dice", "Players see NPCs' dice"],
    ["show_npc_modifiers", "Players see NPCs' skills and modifiers"],
    ["party_sight", "Each player sees what the whole party sees"],
    ["stop_at_first_sight", "A move stops where a player first sees an enemy"],
    ["roll20_habits", "Roll20 habits: > and < include their number, r rerolls until clear, cs and cf only mark"],
  ];
  const table = getTable();
  const settings = $derived(table.view.campaign.settings);

  function toggleRule(id: string, isOn: boolean): void {
    void table.amend(() => {
      const others = settings.house_rules.filter((rule) => rule !== id);
      return { type: "change_settings", house_rules: isOn ? [...others, id] : others };
    });
  }
</script>

{#each SWITCHES as [name, label] (name)}
  <label class="row">
    <input
      type="checkbox"
      checked={settings[name]}
      onchange={(event) => table.send({ type: "change_settings", [name]: event.currentTarget.checked })}
    >{label}
  </label>
{/each}
<label class="row">
  <span class="grow">A player's prompt gets its suggested answer</span>
  <select
    value={settings.prompt_seconds}
    onchange={({ currentTarget: { value } }) => table.send({ type: "change_settings", prompt_seconds: Number(value) })}
  >
    {#each [
      [0, "never"],
      [30, "after 30 seconds"],
      [120, "after 2 minutes"],
      [3_600, "after an hour"],
      [86_400, "after a day"],
    ] as [seconds, label] (seconds)}
      <option value={seconds}>{label}</option>
    {/each}
  </select>
</label>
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
