<!-- A link to copy, and the same as a QR code. -->
<script lang="ts">
  import { encode } from "uqr";
  import Copyable from "./Copyable.svelte";

  const { url, label }: { url: string; label: string } = $props();
  const code = $derived(encode(url, { border: 2 }));
  const path = $derived(
    code.data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ""))).join(""),
  );
</script>

<Copyable text={url} {label} />
<svg viewBox="0 0 {code.size} {code.size}" role="img" aria-label="The link as a QR code" shape-rendering="crispEdges">
  <path d={path} />
</svg>

<style>
  svg {
    align-self: center;
    width: 164px;
    border-radius: var(--radius);
    background: #fff;
  }
</style>
