<!-- The front page: one's campaigns, and making another. -->
<script lang="ts">
  import { answer, api, Refused, why } from "../api/client.ts";
  import type { AccountView, Campaigns, NewCampaign, Systems } from "../api/schema";
  import { upload } from "../api/upload.ts";
  import { Attempt } from "../ui/attempt.svelte.ts";
  import Fault from "../ui/Fault.svelte";
  import FileButton from "../ui/FileButton.svelte";
  import CampaignRow from "./CampaignRow.svelte";
  import Credentials from "./Credentials.svelte";
  import Door from "./Door.svelte";
  import Form from "./Form.svelte";
  import SignIn from "./SignIn.svelte";

  const importing = new Attempt();
  let passwords = $state({ old: "", new: "" });
  let isChanged = $state(false);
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

  async function importCampaign(file: File): Promise<void> {
    location.assign(`/table/${(await upload<{ id: string }>("/api/v1/campaigns/import", file)).id}`);
  }

  async function changePassword(): Promise<void> {
    await answer(api.POST("/password", { body: passwords }));
    [passwords, isChanged] = [{ old: "", new: "" }, true];
  }

  async function signOut(): Promise<void> {
    await api.POST("/logout");
    location.reload();
  }
</script>

{#await load() then [me, { campaigns }, { systems }]}
  {#snippet list(isDeleted: boolean)}
    {#each campaigns.filter(({ is_deleted }) => is_deleted === isDeleted) as campaign (campaign.id)}
      <CampaignRow {campaign} game={systems.find(({ id }) => id === campaign.system)?.name} />
    {/each}
  {/snippet}
  <Door>
    {@render list(false)}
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
      <FileButton
        label={importing.isBusy ? "Importing…" : "Import a campaign…"}
        onfile={(file) => importing.run(() => importCampaign(file))}
      />
      <Fault text={importing.fault} />
      <details>
        <summary class="muted">Change your password</summary>
        <Form title="A new password" button="Change it" submit={changePassword}>
          <label class="field"
            >The old one
            <input type="password" required autocomplete="current-password" bind:value={passwords.old}></label
          >
          <label class="field"
            >The new one, of 8 characters or more
            <input type="password" required autocomplete="new-password" bind:value={passwords.new}></label
          >
          {#if isChanged}
            <p role="status">It is changed, and your other devices are signed out.</p>
          {/if}
        </Form>
      </details>
    {/if}
    {#if campaigns.some(({ is_deleted }) => is_deleted)}
      <details>
        <summary class="muted">The bin</summary>
        <div class="stack">{@render list(true)}</div>
      </details>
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
  summary {
    margin-bottom: var(--gap);
    cursor: pointer;
  }
</style>
