<!-- Loads a campaign, or says why it can't. -->
<script lang="ts">
  import { Refused, why } from "../api/client.ts";
  import Door from "../lobby/Door.svelte";
  import SignIn from "../lobby/SignIn.svelte";
  import Screen from "./Screen.svelte";
  import { Table } from "./table.svelte.ts";

  const { campaign }: { campaign: string } = $props();
</script>

{#await Table.open(campaign) then table}
  <Screen {table} />
{:catch fault}
  {#if fault instanceof Refused && fault.code === "signed-out"}
    <SignIn />
  {:else}
    <Door
      ><p class="panel" role="alert">{why(fault)} <a href="/">Your campaigns</a></p></Door
    >
  {/if}
{/await}
