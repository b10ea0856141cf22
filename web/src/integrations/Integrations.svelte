<!-- What connects this table to programs and screens. -->
<script lang="ts">
  import { getTable } from "../table/table.svelte.ts";
  import Segments from "../ui/Segments.svelte";
  import Tokens from "./Tokens.svelte";
  import Webhooks from "./Webhooks.svelte";

  const PARTS = ["API tokens", "Stream or TV", "Webhooks"] as const;
  const table = getTable();
  let part: (typeof PARTS)[number] = $state("API tokens");
</script>

{#if table.isGm}
  <Segments
    label="Kind of integration"
    options={PARTS.map((id) => ({ id, label: id }))}
    chosen={part}
    onchoose={(chosen) => (part = chosen)}
  />
{/if}
{#key part}
  {#if part === "Webhooks"}
    <Webhooks />
  {:else}
    <Tokens isScreen={part === "Stream or TV"} />
  {/if}
{/key}
<a class="small" href="/reference" target="_blank" rel="noopener">The API's reference</a>
