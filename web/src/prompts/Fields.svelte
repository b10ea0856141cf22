<!-- A form that the server describes. What is left alone stays out of `values`, and gets the server's default. -->
<script lang="ts">
  import type { Field, Point, Values } from "../api/schema";
  import EntryOptions from "../table/EntryOptions.svelte";
  import { getTable } from "../table/table.svelte.ts";

  let { fields, values = $bindable() }: { fields: Field[]; values: Values | undefined } = $props();
  const table = getTable();

  function set(id: string, value: Values[string] | undefined): void {
    const { [id]: _, ...rest } = values ?? {};
    values = value === undefined ? rest : { ...rest, [id]: value };
  }

  function toggle(id: string, character: string): void {
    const chosen = (values?.[id] ?? []) as string[];
    set(id, chosen.includes(character) ? chosen.filter((other) => other !== character) : [...chosen, character]);
  }
</script>

<div class="fields">
  {#each fields as { id, label, input, optional } (id)}
    {const value = $derived(values?.[id])}
    {#if input.type === "flag"}
      <label class="row">
        <input
          type="checkbox"
          checked={!!(value ?? input.default)}
          onchange={(event) => set(id, event.currentTarget.checked)}
        >{label}
      </label>
    {:else if input.type === "characters"}
      <fieldset class="row wrap wide">
        <legend class="muted small">{label}</legend>
        {#each table.present as one (one.id)}
          <label class="row">
            <input
              type="checkbox"
              checked={((value ?? []) as string[]).includes(one.id)}
              onchange={() => toggle(id, one.id)}
            >{one.name}
          </label>
        {/each}
      </fieldset>
    {:else if input.type === "point"}
      <p class="field">
        <span class="muted small">{label}</span>{value ? "The place marked on the map" : "Click a place on the map"}
      </p>
    {:else if input.type === "points"}
      <p class="field">
        <span class="muted small">{label}</span>
        Click up to {input.most} squares on the map: {((value ?? []) as Point[]).length} so far
      </p>
    {:else if input.type === "number"}
      <label class="field">
        <span class="muted small">{label}</span>
        <input
          type="number"
          min={input.min}
          max={input.max}
          defaultValue={input.default}
          oninput={({ currentTarget: typed }) => set(id, typed.value ? Math.trunc(typed.valueAsNumber) : undefined)}
        >
      </label>
    {:else if input.type === "text"}
      <label class="field wide">
        <span class="muted small">{label}</span>
        <textarea
          rows={input.default.split("\n").length}
          defaultValue={input.default}
          oninput={(event) => set(id, event.currentTarget.value)}
        ></textarea>
      </label>
    {:else}
      <label
        class={["field", { wide: input.type === "choice" && input.options.some((option) => option.label.length > 30) }]}
      >
        <span class="muted small">{label}</span>
        <select
          aria-label={label}
          value={value ?? (input.type === "choice" && !optional ? input.options[0]?.id : "")}
          onchange={(event) => set(id, event.currentTarget.value || undefined)}
        >
          {#if optional || input.type !== "choice"}
            <option value="">{optional ? "None" : "Pick one…"}</option>
          {/if}
          {#if input.type === "entry"}
            <EntryOptions kinds={input.kinds} />
          {:else}
            {#each input.type === "choice"
              ? input.options
              : table.present.map(({ id, name }) => ({ id, label: name })) as option (option.id)}
              <option value={option.id}>{option.label}</option>
            {/each}
          {/if}
        </select>
      </label>
    {/if}
  {/each}
</div>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 210px), 1fr));
    align-items: end;
    gap: var(--gap) 12px;
  }

  .fields:empty {
    display: none;
  }

  .wide {
    grid-column: 1 / -1;
  }

  fieldset {
    gap: 4px 14px;
    margin: 0;
    padding: 0;
    border: 0;
  }

  label.row {
    min-height: 30px;
    gap: 5px;
  }

  [type="number"] {
    width: 7em;
  }
</style>
