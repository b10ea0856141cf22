<!-- A sheet's buttons. -->
<script lang="ts">
  import type { Design } from "../api/schema";
  import IconPicker from "../ui/IconPicker.svelte";
  import Parts from "./Parts.svelte";

  const FORMULAS = [
    ["goal", "Must reach", "@target_defence"],
    ["damage", "Then damage", "1d8 + @strength"],
    ["healing", "Then healing", "1d8"],
  ] as const;
  let { design = $bindable(), saved }: { design: Design; saved: Set<string> } = $props();
  const pools = $derived(design.fields.filter(({ kind }) => kind === "pool" || kind === "health"));
</script>

<p class="muted small">A roll is enough. Its total can then go to any targets, as damage or healing, in one click.</p>
<Parts bind:parts={design.buttons} noun="button" fresh={() => ({ roll: "", condition: "", spends: "" })} {saved}>
  {#snippet beside(button)}
    <IconPicker bind:value={button.icon} usual="rolling-dices" />
    <input class="roll" aria-label="Roll" placeholder="1d20 + @strength" bind:value={button.roll}>
    <input class="heading" aria-label="Heading" placeholder="Heading" bind:value={button.section}>
  {/snippet}
  {#snippet below(button)}
    <details>
      <summary class="small">
        {[button.goal, button.damage, button.healing, button.condition].filter(Boolean).join(" · ") ||
          "A goal, damage, a condition or a cost"}
      </summary>
      <div class="tiles small">
        {#each FORMULAS as [name, label, placeholder] (name)}
          <label class="field">{label}<input {placeholder} bind:value={button[name]}></label>
        {/each}
        <label class="row"><input type="checkbox" bind:checked={button.rolls_under}>Roll under the goal</label>
        {#each [
          ["condition", "Then a condition", design.conditions],
          ["spends", "Spends a point of", pools],
        ] as const as [name, label, parts] (name)}
          <label class="field">
            {label}
            <select bind:value={button[name]}>
              <option value="">None</option>
              {#each parts as part (part)}
                <option value={part.id}>{part.label}</option>
              {/each}
            </select>
          </label>
        {/each}
      </div>
    </details>
  {/snippet}
</Parts>

<style>
  .roll {
    flex: 2 1 200px;
  }

  .heading {
    width: 120px;
  }
</style>
