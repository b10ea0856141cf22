<!-- Making and revoking API tokens. A screen's link holds one too: a spectator's, read-only. -->
<script lang="ts">
  import { answer, api } from "../api/client.ts";
  import type { ApiToken, MadeApiToken, Role } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import { Attempt } from "../ui/attempt.svelte.ts";
  import Copyable from "../ui/Copyable.svelte";
  import Fault from "../ui/Fault.svelte";
  import Qr from "../ui/Qr.svelte";
  import Really from "../ui/Really.svelte";
  import { when } from "./when.ts";

  const { isScreen }: { isScreen: boolean } = $props();
  const DAY = 86_400_000;
  const SPANS = { 1: "1 day", 30: "30 days", 90: "90 days", 365: "1 year", 3650: "10 years" };
  const ROLES = { gm: "Me, the GM", player: "A player of its own", spectator: "A spectator" };
  const SHOWS = { "": "The map, turn order and rolls", "&map=off": "Turn order and rolls, on a clear background" };
  const [table, attempt] = [getTable(), new Attempt()];
  const { params } = table;
  const form = $state({ name: "", role: table.view.role as Role, is_read_only: false });
  let days = $state("90");
  let shows = $state("");
  let tokens: ApiToken[] = $state.raw([]);
  let made: MadeApiToken | undefined = $state.raw();
  const listed = $derived(
    tokens.filter(({ role, is_read_only }) => !table.isGm || (role === "spectator" && is_read_only) === isScreen),
  );

  async function read(): Promise<void> {
    ({ tokens } = await answer(api.GET("/campaigns/{id}/api-tokens", { params })));
  }

  async function make(): Promise<void> {
    const asked = isScreen ? { name: form.name || "TV", role: "spectator" as const, is_read_only: true } : form;
    const body = { ...asked, expires_at: table.now() + Number(days) * DAY };
    made = await answer(api.POST("/campaigns/{id}/api-tokens", { params, body }));
    form.name = "";
    await read();
  }

  async function revoke(token: string): Promise<void> {
    await answer(api.DELETE("/campaigns/{id}/api-tokens/{token}", { params: { path: { ...params.path, token } } }));
    if (made?.id === token) made = undefined;
    await read();
  }

  function about({ role, member, made_by, is_read_only, expires_at, used_at }: ApiToken): string {
    const seat = member === made_by ? table.view.members.find(({ id }) => id === member)?.name : `a ${role}`;
    return [
      !isScreen && `${is_read_only ? "reads" : "acts"} as ${seat}`,
      `${expires_at > table.now() ? "expires" : "expired"} ${when(expires_at)}`,
      used_at ? `last used ${when(used_at)}` : "never used",
    ]
      .filter(Boolean)
      .join(" · ");
  }

  void attempt.run(read);
</script>

<p class="muted">
  {isScreen
    ? "A link that shows what the players see, with no buttons, for a stream or a TV on the table. It can change nothing."
    : "A token lets a program, such as a chat bot, act and see from a seat at this table."}
</p>
<form
  class="row wrap"
  onsubmit={(event) => {
    event.preventDefault();
    void attempt.run(make);
  }}
>
  <label class="field grow name"
    >Name
    <input bind:value={form.name} required={!isScreen} maxlength="60" placeholder={isScreen ? "TV" : "Dice bot"}></label
  >
  {#if table.isGm && !isScreen}
    <label class="field"
      >Acts as
      <select bind:value={form.role}>
        {#each Object.entries(ROLES) as [role, label] (role)}
          <option value={role}>{label}</option>
        {/each}
      </select></label
    >
  {/if}
  <label class="field"
    >Lasts
    <select bind:value={days}>
      {#each Object.entries(SPANS) as [span, label] (span)}
        <option value={span}>{label}</option>
      {/each}
    </select></label
  >
  {#if !isScreen}
    <label class="row grow flag"><input type="checkbox" bind:checked={form.is_read_only}> Read-only</label>
  {/if}
  <button type="submit" class="primary" disabled={attempt.isBusy}>{isScreen ? "Make a link" : "Make a token"}</button>
</form>
<Fault text={attempt.fault} />
{#if made}
  <div class="panel stack">
    <p><b>{made.name}</b>. Copy it now: it is shown only this once.</p>
    {#if made.watch_url && isScreen}
      <select aria-label="What it shows" bind:value={shows}>
        {#each Object.entries(SHOWS) as [query, label] (query)}
          <option value={query}>{label}</option>
        {/each}
      </select>
      <Qr url={made.watch_url + shows} label="Link to watch" />
    {:else}
      <Copyable text={made.token} label="Token" />
      <code class="muted small"
        >curl -H "Authorization: Bearer TOKEN" {location.origin}/api/v1/campaigns/{made.campaign}/characters</code
      >
    {/if}
  </div>
{/if}
{#each listed as token (token.id)}
  <fieldset class="row bare" aria-label={token.name}>
    <span class="grow"><b>{token.name}</b><br><span class="muted small">{about(token)}</span></span>
    <Really verb="Revoke" onsure={() => attempt.run(() => revoke(token.id))} />
  </fieldset>
{/each}

<style>
  form {
    align-items: end;
  }

  .name {
    flex-basis: 160px;
  }

  .flag {
    flex-basis: 110px;
    min-height: 38px;
  }

  .panel {
    border-color: var(--bronze);
  }
</style>
