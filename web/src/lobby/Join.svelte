<!-- Where an invite link leads: a name, and one click. Someone who has a seat can ask for it back. -->
<script lang="ts">
  import { answer, api, why } from "../api/client.ts";
  import type { InviteView } from "../api/schema";
  import Door from "./Door.svelte";
  import Form from "./Form.svelte";

  const ASK_AGAIN_MS = 2_000;
  const { code }: { code: string } = $props();
  const params = $derived({ path: { code } });
  let name = $state("");
  let claim: string | undefined = $state();
  let isWaiting = $state(false);

  /** Someone who has already joined goes straight to the table. */
  async function enterIfSeated(campaign: string): Promise<void> {
    const joined = await api.GET("/campaigns").catch(() => undefined);
    if (joined?.data?.campaigns.some(({ id }) => id === campaign)) location.replace(`/table/${campaign}`);
  }

  async function load(): Promise<InviteView> {
    const invite = await answer(api.GET("/invites/{code}", { params }));
    await enterIfSeated(invite.id);
    return invite;
  }

  async function submit(): Promise<void> {
    const { campaign } = await answer(api.POST("/invites/{code}/accept", { params, body: { name, claim } }));
    isWaiting = !!claim;
    if (isWaiting) setInterval(() => enterIfSeated(campaign), ASK_AGAIN_MS);
    else location.replace(`/table/${campaign}`);
  }
</script>

<Door>
  {#await load() then invite}
    {#if isWaiting}
      <p class="panel" role="status">
        The GM has been asked. This page opens the table once they let you in, and so will this link later.
      </p>
    {:else}
      <Form title={invite.name} button={claim ? "Ask the GM" : "Join"} {submit}>
        {#if invite.seat}
          <p class="muted">This is {invite.seat}'s own link to their seat.</p>
        {:else if claim}
          <label class="field">
            Who are you?
            <select bind:value={claim}>
              {#each invite.members as { id, label } (id)}
                <option value={id}>{label}</option>
              {/each}
            </select>
          </label>
        {:else}
          <p class="muted">You are invited as a {invite.role === "gm" ? "GM" : invite.role}. No account is needed.</p>
          <label class="field"
            >Your name <input required maxlength="60" autocomplete="nickname" bind:value={name}></label
          >
        {/if}
      </Form>
      {#if invite.members.length}
        <button type="button" class="quiet" onclick={() => (claim = claim ? undefined : invite.members[0]?.id)}>
          {claim ? "I am new here" : "I already play here"}
        </button>
      {/if}
    {/if}
  {:catch fault}
    <p class="panel fault" role="alert">{why(fault)} Ask your GM for the link again.</p>
  {/await}
</Door>
