<!-- A form for any value that a schema describes. Only the fields in use are shown, and the rest can be added. -->
<script lang="ts">
  import { blank, fits, type Json, labelOf, type Schema, shapes, titled, typeOf } from "./schema.ts";
  import Value from "./Value.svelte";

  interface Props {
    value: Json;
    schema: Schema;
    root: Schema;
    /** The field that it is in. */
    name: string;
    onset: (value: Json) => void;
  }

  const { value, schema, root, name, onset }: Props = $props();
  const all = $derived(shapes(schema, root));
  const place = $derived(
    Math.max(
      0,
      all.findIndex((one) => fits(one, value)),
    ),
  );
  const shape = $derived(all[place] ?? {});
  const type = $derived(shape.const === undefined ? typeOf(shape) : undefined);
  const label = $derived(titled(name));
  const fields = $derived(value && typeof value === "object" && !Array.isArray(value) ? value : {});
  const items = $derived(Array.isArray(value) ? value : []);
  /** What each value of a map is. */
  const any = $derived(typeof shape.additionalProperties === "object" ? shape.additionalProperties : undefined);
  const unused = $derived(Object.keys(shape.properties ?? {}).filter((field) => !(field in fields)));

  function add(control: HTMLInputElement | HTMLSelectElement): void {
    const field = control.value.trim();
    if (field) onset({ ...fields, [field]: fields[field] ?? blank(shape.properties?.[field] ?? any ?? {}, root) });
    control.value = "";
  }
</script>

{#if all.length > 1}
  <select
    aria-label={label}
    value={place}
    onchange={({ currentTarget: { value } }) => onset(blank(all[Number(value)] ?? {}, root))}
  >
    {#each all as one, index (index)}
      <option value={index} title={one.description}>{labelOf(one)}</option>
    {/each}
  </select>
{/if}
{#if type === "boolean"}
  <input type="checkbox" aria-label={label} checked={!!value} onchange={(event) => onset(event.currentTarget.checked)}>
{:else if type === "integer" || type === "number"}
  <input
    type="number"
    aria-label={label}
    step={type === "number" ? "any" : 1}
    {value}
    onchange={(event) => onset(event.currentTarget.valueAsNumber || 0)}
  >
{:else if type === "string"}
  <input
    class="grow"
    aria-label={label}
    list="words-{name}"
    {value}
    onchange={(event) => onset(event.currentTarget.value.trim())}
  >
{:else if type === "array"}
  <div class="stack nested">
    {#each items as item, index (index)}
      <div class="row wrap">
        <Value
          value={item}
          schema={shape.prefixItems?.[index] ?? shape.items ?? {}}
          {root}
          {name}
          onset={(one) => onset(items.with(index, one))}
        />
        {#if !shape.prefixItems}
          <button type="button" class="quiet" onclick={() => onset(items.toSpliced(index, 1))}>Remove</button>
        {/if}
      </div>
    {/each}
    {#if !shape.prefixItems}
      <button type="button" class="quiet add" onclick={() => onset([...items, blank(shape.items ?? {}, root)])}>
        + Add to {label.toLowerCase()}
      </button>
    {/if}
  </div>
{:else if type === "object"}
  <div class={["stack", { nested: name }]}>
    {#each Object.entries(fields).filter(
      ([field]) => (shape.properties?.[field] ?? any)?.const === undefined && (shape.properties?.[field] || any),
    ) as [field, inner] (field)}
      {const described = $derived(shape.properties?.[field] ?? any ?? {})}
      <div class="row wrap">
        <span class="label">
          {titled(field)}
          {#if !shape.required?.includes(field)}
            <button
              type="button"
              class="quiet"
              aria-label="Remove {titled(field)}"
              onclick={() => onset(Object.fromEntries(Object.entries(fields).filter(([other]) => other !== field)))}
            >
              ×
            </button>
          {/if}
        </span>
        <Value
          value={inner}
          schema={described}
          {root}
          name={field}
          onset={(one) => onset({ ...fields, [field]: one })}
        />
        {#if described.description}
          <span class="muted small hint">{described.description.replaceAll("`", "")}</span>
        {/if}
      </div>
    {/each}
    {#if unused.length}
      <select
        class="add small"
        aria-label="Add to {label || "its rules"}"
        onchange={(event) => add(event.currentTarget)}
      >
        <option value="">+ Add a field…</option>
        {#each unused as field (field)}
          <option value={field} title={shape.properties?.[field]?.description}>{titled(field)}</option>
        {/each}
      </select>
    {:else if any}
      <input
        class="add small"
        aria-label="Add to {label}"
        placeholder="+ Add by its id"
        list="words-ids"
        onchange={(event) => add(event.currentTarget)}
      >
    {/if}
  </div>
{/if}

<style>
  .stack {
    flex: 1 1 100%;
    min-width: 0;
    gap: 5px;
  }

  .nested {
    padding-left: 12px;
    border-left: 2px solid var(--line);
  }

  .row {
    gap: 3px 8px;
  }

  .label {
    min-width: 150px;
  }

  .hint {
    flex: 1 1 200px;
  }

  .add {
    align-self: flex-start;
    min-height: 28px;
    padding-block: 2px;
    color: var(--muted);
  }

  input.grow {
    flex: 0 1 280px;
  }
</style>
