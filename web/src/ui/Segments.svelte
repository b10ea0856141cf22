<!-- One of a few, side by side. -->
<script lang="ts" generics="Id">
  interface Props {
    label: string;
    options: { id: Id; label: string; dim?: boolean }[];
    chosen: Id;
    onchoose: (id: Id) => void;
  }

  const { label, options, chosen, onchoose }: Props = $props();
</script>

<fieldset aria-label={label}>
  {#each options as option (option.id)}
    <button
      type="button"
      class={{ dim: option.dim }}
      aria-pressed={option.id === chosen}
      onclick={() => onchoose(option.id)}
    >
      {option.label}
    </button>
  {/each}
</fieldset>

<style>
  fieldset {
    display: flex;
    flex-wrap: wrap;
    min-width: 0;
    margin: 0;
    padding: 0;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  button {
    flex: auto;
    border: 0;
    border-radius: 0;
    background: none;
    color: var(--muted);
    outline-offset: -2px;
  }

  .dim {
    opacity: 0.55;
  }

  [aria-pressed="true"] {
    background: var(--steel);
    color: var(--text);
  }

  @media (width < 800px) {
    fieldset {
      flex: 1 1 100%;
    }

    button {
      padding-inline: 6px;
      font-size: 0.83rem;
    }
  }
</style>
