<!-- A roll's modifiers: untick a computed one, or add one by name. -->
<script lang="ts">
  import type { Added, Adjust, Forecast, Modifier } from "../api/schema";
  import ModifierForm from "./ModifierForm.svelte";

  let { forecast, adjust = $bindable() }: { forecast: Forecast; adjust: Adjust | undefined } = $props();
  let isAdding = $state(false);
  const add = $derived(adjust?.add ?? []);
  const omit = $derived(adjust?.omit ?? []);
  const spend = $derived(adjust?.spend ?? []);

  function words({ name, amount, on }: Modifier | Added): string {
    return `${amount < 0 ? "−" : "+"}${Math.abs(amount)} ${!on || on === forecast.adjustable[0] ? "" : `${on}: `}${name}`;
  }

  function toggle(id: string): void {
    adjust = { add, spend, omit: omit.includes(id) ? omit.filter((other) => other !== id) : [...omit, id] };
  }

  function onadd(added: Added): void {
    adjust = { add: [...add, added], omit, spend };
    isAdding = false;
  }
</script>

{#if forecast.adjustable.length}
  <div class="row wrap small">
    {#each forecast.modifiers.filter(({ id }) => !id.startsWith("added-")) as modifier (modifier.id)}
      <label class="row"
        ><input type="checkbox" checked={!omit.includes(modifier.id)} onchange={() => toggle(modifier.id)}>{words(
          modifier,
        )}</label
      >
    {/each}
    {#each add as added (added)}
      <label class="row">
        <input
          type="checkbox"
          checked
          onchange={() => (adjust = { add: add.filter((other) => other !== added), omit, spend })}
        >{words(added)}
      </label>
    {/each}
    {#each forecast.boosts ?? [] as boost (boost.id)}
      {const spent = $derived(spend.filter((id) => id === boost.id).length)}
      <button
        type="button"
        class={["quiet", { spent }]}
        onclick={() =>
          (adjust = {
            add,
            omit,
            spend: spend.length < boost.most ? [...spend, boost.id] : spend.filter((id) => id !== boost.id),
          })}
      >
        {boost.label}{spent ? ` × ${spent}` : ""}
      </button>
    {/each}
    {#if isAdding}
      <ModifierForm adjustable={forecast.adjustable} {onadd} />
    {:else}
      <button type="button" class="quiet" onclick={() => (isAdding = true)}>+ Modifier</button>
    {/if}
  </div>
{/if}

<style>
  div {
    flex: 1 1 auto;
    gap: 4px 12px;
  }

  button.spent {
    border-color: var(--bronze);
    color: var(--bronze);
  }

  label {
    gap: 5px;
  }
</style>
