<!-- A length that is kept in squares, and typed in the scene's own unit. -->
<script lang="ts">
  import { getTable } from "../table/table.svelte.ts";
  import Field from "../ui/Field.svelte";

  const { label, squares, onset }: { label: string; squares: number; onset: (squares: number) => Promise<unknown> } =
    $props();
  const table = getTable();
  const scale = $derived(table.scene?.grid.scale ?? 5);
</script>

<span class="row">
  {label}
  <Field {label} value={Math.round(squares * scale * 10) / 10} onset={(length) => onset(length / scale)} />
  <span class="muted">{table.scene?.grid.unit}</span>
</span>
