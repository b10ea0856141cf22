<!-- A number within bounds: a bid, a difficulty, an amount of damage. -->
<script lang="ts">
  import type { Amount } from "../api/schema";

  let { amount, value = $bindable() }: { amount: Amount; value: number | null | undefined } = $props();
  const get = (): number => value ?? amount.default;
  const set = (typed: number | null): void => {
    value = Math.min(amount.max, Math.max(amount.min, Math.trunc(typed ?? amount.min)));
  };
</script>

<div class="row">
  <span class="muted">{amount.label}</span>
  <input
    class="grow"
    type="range"
    aria-label="{amount.label}, as a slider"
    min={amount.min}
    max={amount.max}
    bind:value={get, set}
  >
  <input type="number" aria-label={amount.label} min={amount.min} max={amount.max} bind:value={get, set}>
</div>

<style>
  div {
    flex: 1 1 260px;
  }
</style>
