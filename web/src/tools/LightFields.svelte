<!-- A light's reach, in the scene's own unit, and its colour. -->
<script lang="ts">
  import type { Light } from "../api/schema";
  import Length from "./Length.svelte";

  const { light, onset }: { light: Light; onset: (change: Partial<Light>) => Promise<unknown> } = $props();
</script>

<Length label="Bright" squares={light.bright} onset={(bright) => onset({ bright })} />
<Length label="Dim" squares={light.dim} onset={(dim) => onset({ dim })} />
<input
  type="color"
  aria-label="The light's colour"
  value={light.colour}
  onchange={({ currentTarget: { value } }) => onset({ colour: value })}
>
