<!-- Making webhooks, and the list of them, kept fresh while it is open. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { answer, api } from "../api/client.ts";
  import type { LineKind, MadeWebhook, NewWebhook, WebhookView } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import { Attempt } from "../ui/attempt.svelte.ts";
  import Copyable from "../ui/Copyable.svelte";
  import Fault from "../ui/Fault.svelte";
  import { KINDS } from "./kinds.ts";
  import Webhook from "./Webhook.svelte";

  const REFRESH_MS = 2_000;
  const ALL = Object.keys(KINDS) as LineKind[];
  const [{ params }, attempt] = [getTable(), new Attempt()];
  let url = $state("");
  let name = $state("");
  let hasSecrets = $state(false);
  let kinds = $state(ALL);
  let webhooks: WebhookView[] = $state.raw([]);
  let made: MadeWebhook | undefined = $state.raw();

  async function read(): Promise<void> {
    ({ webhooks } = await answer(api.GET("/campaigns/{id}/webhooks", { params })));
  }

  async function make(): Promise<void> {
    const audience = hasSecrets ? "gm" : "public";
    const body: NewWebhook = { url, name: name || undefined, audience, kinds: kinds.length < ALL.length ? kinds : [] };
    made = await answer(api.POST("/campaigns/{id}/webhooks", { params, body }));
    [url, name, hasSecrets] = ["", "", false];
    await read();
  }

  onMount(() => {
    void attempt.run(read);
    const timer = setInterval(() => read().catch(() => {}), REFRESH_MS);
    return () => clearInterval(timer);
  });
</script>

<p class="muted">Send the log to a Discord channel, or to a program of yours, as it is written.</p>
<form
  class="stack"
  onsubmit={(event) => {
    event.preventDefault();
    void attempt.run(make);
  }}
>
  <label class="field"
    >Address <input type="url" bind:value={url} required placeholder="https://discord.com/api/webhooks/…"></label
  >
  <label class="field">Name <input bind:value={name} maxlength="60" placeholder="Optional"></label>
  <fieldset class="row wrap bare" aria-label="Kinds of line">
    {#each ALL as kind (kind)}
      <label class="row"><input type="checkbox" value={kind} bind:group={kinds}> {KINDS[kind]}</label>
    {/each}
  </fieldset>
  <div class="row">
    <label class="row grow"><input type="checkbox" bind:checked={hasSecrets}> Also what only a GM reads</label>
    <button type="submit" class="primary" disabled={attempt.isBusy || !kinds.length}>Add the webhook</button>
  </div>
</form>
<Fault text={attempt.fault} />
{#if made?.format === "standard" && webhooks.some(({ id }) => id === made?.id)}
  <p>Messages to <b>{made.name}</b> are signed with this. Copy it now: it is shown only this once.</p>
  <Copyable text={made.secret} label="Signing secret" />
{/if}
{#each webhooks as webhook (webhook.id)}
  <Webhook {webhook} change={(work) => attempt.run(() => answer(work).then(read))} />
{/each}

<style>
  fieldset {
    column-gap: 16px;
  }
</style>
