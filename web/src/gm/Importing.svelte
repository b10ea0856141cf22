<!-- An import's progress, and then what it left out and what it still needs. -->
<script lang="ts">
  import { ALIGN } from "../tools/kit.ts";
  import { getTools } from "../tools/tools.svelte.ts";
  import FileButton from "../ui/FileButton.svelte";
  import { getImporter } from "./importer.svelte.ts";

  const [importer, tools] = [getImporter(), getTools()];

  function align(): void {
    importer.result = undefined;
    tools.take(ALIGN);
  }
</script>

{#if importer.progress !== undefined}
  <h2>{importer.progress < 1 ? "Uploading the map" : "Cutting it into tiles"}</h2>
  {#if importer.progress < 1}
    <progress value={importer.progress}></progress>
  {:else}
    <progress></progress>
  {/if}
{:else if importer.result}
  {const result = $derived(importer.result)}
  <header class="row wrap">
    <h2 class="grow">
      {result.needs_picture ? "Imported. Now drop its picture here" : "Imported. Only you see it so far"}
    </h2>
    {#if result.needs_picture}
      <FileButton label="Choose it…" onfile={(file) => importer.givePicture(result.id ?? "", file)} />
    {:else if result.isPlain}
      <button type="button" class="primary" onclick={align}>Align the grid</button>
    {/if}
    <button type="button" onclick={() => (importer.result = undefined)}>Done</button>
  </header>
  <p class="muted">{result.notes.join(" ")}</p>
{/if}

<style>
  progress {
    width: 100%;
    accent-color: var(--bronze);
  }
</style>
