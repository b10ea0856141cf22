<!-- The front page: one's campaigns, and making another. -->
<script lang="ts">
  import { answer, api, Refused, why } from "../api/client.ts";
  import type { AccountView, Campaigns, NewCampaign, Systems } from "../api/schema";
  import Credentials from "./Credentials.svelte";
  import Door from "./Door.svelte";
  import Form from "./Form.svelte";
  import SignIn from "./SignIn.svelte";

  const ROLES = { gm: "GM", player: "Player", spectator: "Spectator" };
  const fresh: NewCampaign = $state({ name: "", system: "titans" });
  let colleague = $state({ name: "", password: "" });
  let made = $state("");

  function load(): Promise<[AccountView, Campaigns, Systems]> {
    return Promise.all([answer(api.GET("/me")), answer(api.GET("/campaigns")), answer(api.GET("/systems"))]);
  }

  async function makeCampaign(): Promise<void> {
    const { id } = await answer(api.POST("/campaigns", { body: fresh }));
    location.assign(`/table/${id}`);
  }

  async function makeAccount(): Promise<void> {
    made = (await answer(api.POST("/accounts", { body: colleague }))).name;
    colleague = { name: "", password: "" };
  }

  async function signOut(): Promise<void> {
    await api.POST("/logout");
    location.reload();
  }
</script>

{#await load() then [me, { campaigns }, { systems }]}
  <Door>
    {#each campaigns as campaign (campaign.id)}
      <a class="panel row" href="/table/{campaign.id}">
        <div class="grow">
          <h2>{campaign.name}</h2>
          <span class="muted">{systems.find(({ id }) => id === campaign.system)?.name}</span>
        </div>
        <span class="muted">{ROLES[campaign.role]}</span>
      </a>
    {/each}
    {#if !me.guest}
      <Form
        title={campaigns.length ? "Another campaign" : "Your first campaign"}
        button="Make campaign"
        submit={makeCampaign}
      >
        <label class="field">Campaign name <input required maxlength="60" bind:value={fresh.name}></label>
        <label class="field">
          Game
          <select bind:value={fresh.system}>
            {#each systems as system (system.id)}
              <option value={system.id}>{system.name}</option>
            {/each}
          </select>
        </label>
      </Form>
    {/if}
    {#if me.admin}
      <details>
        <summary class="muted">Make an account for another GM</summary>
        <Form title="Another GM" button="Make account" submit={makeAccount}>
          <Credentials bind:typed={colleague} isNew />
          {#if made}
            <p role="status">{made} can now sign in.</p>
          {/if}
        </Form>
      </details>
    {/if}
    <p class="row muted">
      <span class="grow">Here as {me.name}</span>
      <!-- A guest has no password to come back with. -->
      {#if !me.guest}
        <button type="button" class="quiet" onclick={signOut}>Sign out</button>
      {/if}
    </p>
  </Door>
{:catch fault}
  {#if fault instanceof Refused && fault.code === "signed-out"}
    <SignIn />
  {:else}
    <Door><p class="panel fault" role="alert">{why(fault)}</p></Door>
  {/if}
{/await}

<style>
  a {
    color: inherit;
    text-decoration: none;
  }

  a:hover {
    border-color: var(--bronze);
  }

  summary {
    margin-bottom: var(--gap);
    cursor: pointer;
  }
</style>
