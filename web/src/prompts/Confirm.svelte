<!-- The button that commits to a decision. If the rules object, it goes to the GM instead. -->
<script lang="ts">
  import { getTable } from "../table/table.svelte.ts";

  interface Props {
    label: string;
    isBarred: boolean;
    disabled: boolean;
    onconfirm: (askGm: boolean) => void;
  }

  const { label, isBarred, disabled, onconfirm }: Props = $props();
  const table = getTable();
  const appeal = $derived(table.isGm ? "Allow it" : "Ask the GM");
</script>

<button
  type="button"
  class="primary"
  data-testid="confirm"
  disabled={disabled || table.unanswered > 0}
  onclick={() => onconfirm(isBarred)}
>
  {isBarred ? appeal : label}
</button>

<style>
  button {
    margin-left: auto;
  }

  @media (width < 800px) {
    button {
      flex: 1 1 100%;
    }
  }
</style>
