<!-- How long until a prompt answers itself. -->
<script lang="ts">
  import { getTable } from "../table/table.svelte.ts";

  const { deadline }: { deadline: number } = $props();
  const table = getTable();
  let now = $state(table.now());
  const left = $derived(Math.max(0, Math.round((deadline - now) / 1_000)));
  $effect(() => {
    const timer = setInterval(() => (now = table.now()), 1_000);
    return () => clearInterval(timer);
  });
</script>

<span class="muted small" role="timer">
  The suggested answer is given
  {left < 600
    ? `in ${left} s`
    : `at ${new Date(deadline).toLocaleString(undefined, { weekday: "short", hour: "numeric", minute: "2-digit" })}`}
</span>
