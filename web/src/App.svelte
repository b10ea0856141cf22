<!-- Picks the page from the address. The table, with its renderer, loads only when it is needed. -->
<script lang="ts">
  import Campaigns from "./lobby/Campaigns.svelte";
  import Join from "./lobby/Join.svelte";
  import SignIn from "./lobby/SignIn.svelte";

  const [, page, argument] = location.pathname.split("/");
</script>

{#if page === "setup" && argument}
  <SignIn setupCode={argument} />
{:else if page === "join" && argument}
  <Join code={argument} />
{:else if page === "reference"}
  {#await import("./integrations/Reference.svelte") then module}
    <module.default />
  {/await}
{:else if (page === "table" || page === "watch") && argument}
  {#await import("./table/TablePage.svelte") then module}
    <module.default campaign={argument} isWatched={page === "watch"} />
  {/await}
{:else}
  <Campaigns />
{/if}
