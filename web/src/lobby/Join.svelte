<!-- Where an invite link leads: a name, and one click. -->
<script lang="ts">
  import { answer, api, why } from "../api/client.ts";
  import type { Membership } from "../api/schema";
  import Door from "./Door.svelte";
  import Form from "./Form.svelte";

  const { code }: { code: string } = $props();
  const params = $derived({ path: { code } });
  let name = $state("");

  /** Someone who has already joined goes straight to the table. */
  async function load(): Promise<Membership> {
    const [invite, joined] = await Promise.all([answer(api.GET("/invites/{code}", { params })), api.GET("/campaigns")]);
    if (joined.data?.campaigns.some(({ id }) => id === invite.id)) location.replace(`/table/${invite.id}`);
    return invite;
  }

  async function submit(): Promise<void> {
    const { campaign } = await answer(api.POST("/invites/{code}/accept", { params, body: { name } }));
    location.replace(`/table/${campaign}`);
  }
</script>

<Door>
  {#await load() then invite}
    <Form title={invite.name} button="Join" {submit}>
      <p class="muted">You are invited as a {invite.role === "gm" ? "GM" : invite.role}. No account is needed.</p>
      <label class="field">Your name <input required maxlength="60" autocomplete="nickname" bind:value={name}></label>
    </Form>
  {:catch fault}
    <p class="panel fault" role="alert">{why(fault)} Ask your GM for the link again.</p>
  {/await}
</Door>
