<!-- A list of one kind of part of a sheet: naming, ordering, adding and removing them. -->
<script lang="ts" generics="Part extends { id: string; label: string }">
  import ArrowUp from "@lucide/svelte/icons/arrow-up";
  import X from "@lucide/svelte/icons/x";
  import type { Snippet } from "svelte";
  import { idOf } from "./parts.ts";

  interface Props {
    parts: Part[];
    noun: string;
    fresh: () => Omit<Part, "id" | "label">;
    /** The ids that have been saved. They stay as they are, since characters keep values by them. */
    saved: Set<string>;
    beside: Snippet<[Part]>;
    below?: Snippet<[Part]>;
  }

  let { parts = $bindable(), noun, fresh, saved, beside, below }: Props = $props();
  const added = new Set<Part>();

  function add(): void {
    parts.push({ ...fresh(), id: "", label: "" } as Part);
    added.add(parts.at(-1) as Part);
  }

  function rename(part: Part, label: string): void {
    if (added.has(part) || !saved.has(part.id)) part.id = idOf(label);
    part.label = label;
  }
</script>

{#each parts as part, index (part)}
  <fieldset class="stack" aria-label={part.label || `A new ${noun}`}>
    <div class="row wrap">
      <input
        class="grow label"
        aria-label="Label"
        placeholder="Its name"
        maxlength="60"
        value={part.label}
        oninput={(event) => rename(part, event.currentTarget.value)}
        {@attach (input) => void (input.value || input.focus())}
      >
      {@render beside(part)}
      <span class="row">
        <button
          type="button"
          class="quiet"
          aria-label="Move up"
          disabled={!index}
          onclick={() => parts.splice(index - 1, 0, ...parts.splice(index, 1))}
        >
          <ArrowUp size={16} />
        </button>
        <button type="button" class="quiet" aria-label="Remove" onclick={() => parts.splice(index, 1)}>
          <X size={16} />
        </button>
      </span>
    </div>
    {@render below?.(part)}
  </fieldset>
{/each}
<button type="button" onclick={add}>Add a {noun}</button>

<style>
  fieldset {
    min-width: 0;
    gap: 6px;
    margin: 0;
    padding: 0 0 10px;
    border: 0;
    border-bottom: 1px solid var(--line);
  }

  .label {
    flex-basis: 130px;
    font-weight: 600;
  }

  span {
    gap: 0;
  }
</style>
