<!-- Loads a campaign, or says why it can't. -->
<script lang="ts">
  import { Refused, why } from "../api/client.ts";
  import Door from "../lobby/Door.svelte";
  import SignIn from "../lobby/SignIn.svelte";
  import Watch from "../watch/Watch.svelte";
  import Screen from "./Screen.svelte";
  import { Table } from "./table.svelte.ts";

  const { campaign, isWatched }: { campaign: string; isWatched: boolean } = $props();
</script>

{#await Table.open(campaign) then table}
  {#if isWatched}
    <Watch {table} />
  {:else}
    <Screen {table} />
  {/if}
{:catch fault}
  {#if fault instanceof Refused && fault.code === "signed-out" && isWatched}
    <Door><p class="panel" role="alert">This link has expired, or was revoked. The GM can make another.</p></Door>
  {:else if fault instanceof Refused && fault.code === "signed-out"}
    <SignIn />
  {:else}
    <Door
      ><p class="panel" role="alert">{why(fault)} <a href="/">Your campaigns</a></p></Door
    >
  {/if}
{/await}
