<!-- Who is at the table: their seats, their links, and this member's own. -->
<script lang="ts">
  import { answer, api } from "../api/client.ts";
  import type { Invite, InviteLink, Role, Seat } from "../api/schema";
  import { canNotify } from "../table/alerts.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import { Attempt } from "../ui/attempt.svelte.ts";
  import Fault from "../ui/Fault.svelte";
  import Qr from "../ui/Qr.svelte";
  import Really from "../ui/Really.svelte";

  const ROLES: Record<Role, string> = { player: "Player", spectator: "Spectator", gm: "GM" };
  const [table, attempt] = [getTable(), new Attempt()];
  const { path } = table.params;
  let shown: { link: InviteLink; words: string } | undefined = $state.raw();
  let permission = $state(canNotify ? Notification.permission : undefined);
  const nameOf = (member: string | null | undefined): string =>
    table.view.members.find(({ id }) => id === member)?.name ?? "";
  const players = $derived(table.view.members.filter(({ role }) => role === "player"));
  /** A GM can hand over for someone who is away. */
  const heroes = $derived(table.isGm ? table.view.characters.filter(({ owner }) => owner) : table.own);
  const change = (work: () => Promise<unknown>): Promise<boolean> =>
    attempt.run(() => work().then(() => table.readMembers()));
  void table.readMembers();

  async function link({ id: member, name }: Seat): Promise<void> {
    const made = await answer(
      api.POST("/campaigns/{id}/members/{member}/link", { params: { path: { ...path, member } } }),
    );
    shown = { link: made, words: `Whoever opens this sits down as ${name}, so it is for them alone.` };
  }

  async function remove({ id: member, name }: Seat): Promise<void> {
    const { invite } = await answer(
      api.DELETE("/campaigns/{id}/members/{member}", { params: { path: { ...path, member } } }),
    );
    shown = invite
      ? { link: invite, words: `The link that ${name} came by is closed. This one takes its place.` }
      : undefined;
  }

  async function renew({ id: invite }: Invite): Promise<void> {
    const made = await answer(
      api.POST("/campaigns/{id}/invites/{invite}/renew", { params: { path: { ...path, invite } } }),
    );
    shown = { link: made, words: "The old link is closed. Those who came by it stay." };
  }

  async function close({ id: invite }: Invite): Promise<void> {
    await answer(api.DELETE("/campaigns/{id}/invites/{invite}", { params: { path: { ...path, invite } } }));
    if (shown?.link.id === invite) shown = undefined;
  }
</script>

{#each table.claims as { id: claim, member } (claim)}
  <div class="row wrap panel claim">
    <span class="grow">Someone says that they are <b>{nameOf(member)}</b>. Ask them, before you let them in.</span>
    {#each [false, true] as approve (approve)}
      <button
        type="button"
        class={{ primary: approve }}
        onclick={() =>
          change(() =>
            answer(
              api.POST("/campaigns/{id}/claims/{claim}", { params: { path: { ...path, claim } }, body: { approve } }),
            ),
          )}
      >
        {approve ? "Let them in" : "Refuse"}
      </button>
    {/each}
  </div>
{/each}
{#each table.view.members as member (member.id)}
  {const isYou = $derived(member.id === table.view.you)}
  <fieldset class="row wrap bare" aria-label={member.name}>
    <span class="grow"
      ><b>{member.name}</b>
      <span class="muted small">{isYou ? "you" : table.online.includes(member.id) ? "here" : "away"}</span></span
    >
    {#if table.isGm && !isYou}
      <select
        aria-label="Role"
        value={member.role}
        onchange={({ currentTarget: { value } }) =>
          change(() =>
            answer(
              api.PATCH("/campaigns/{id}/members/{member}", {
                params: { path: { ...path, member: member.id } },
                body: { role: value as Role },
              }),
            ),
          )}
      >
        {#each Object.entries(ROLES) as [role, label] (role)}
          <option value={role}>{label}</option>
        {/each}
      </select>
      <Really verb="Remove" onsure={() => change(() => remove(member))} />
    {:else}
      <span class="muted">{ROLES[member.role]}</span>
    {/if}
    {#if table.isGm || isYou}
      <button type="button" onclick={() => change(() => link(member))}>{isYou ? "My link" : "Their link"}</button>
    {/if}
  </fieldset>
{/each}
{#if shown}
  <p class="muted">{shown.words}</p>
  <Qr url={shown.link.url} label="Link" />
{/if}
<Fault text={attempt.fault} />
{#each heroes as { id: character, name, owner } (character)}
  {const heirs = $derived(players.filter(({ id }) => id !== owner))}
  {#if heirs.length}
    <select
      aria-label="Hand {name} to"
      onchange={({ currentTarget: select }) => {
        void table.send({ type: "assign", character, owner: select.value });
        select.value = "";
      }}
    >
      <option value="">Hand {name} to…</option>
      {#each heirs as heir (heir.id)}
        <option value={heir.id}>{heir.name}</option>
      {/each}
    </select>
  {/if}
{/each}
{#if permission === "default"}
  <button type="button" onclick={async () => (permission = await Notification.requestPermission())}>
    Notify me when it is my turn
  </button>
{:else}
  <p class="muted small">
    {permission === "granted"
      ? "This browser tells you when it is your turn, while this tab is open."
      : permission
        ? "This browser blocks notifications from here."
        : "Notifications need HTTPS."}
    The tab's title shows a dot when the table waits for you.
  </p>
{/if}
{#if table.invites.length}
  <details>
    <summary>Open links: {table.invites.length}</summary>
    {#each table.invites as invite (invite.id)}
      <div class="row small">
        <span class="grow"
          >{invite.member
            ? `${nameOf(invite.member)}'s own`
            : `For any ${ROLES[invite.role].replace(/^[PS]/, (first) => first.toLowerCase())}`},
          {new Date(invite.made_at).toLocaleString()}</span
        >
        <button type="button" class="quiet" onclick={() => change(() => renew(invite))}>Renew</button>
        <button type="button" class="quiet" onclick={() => change(() => close(invite))}>Close it</button>
      </div>
    {/each}
  </details>
{/if}

<style>
  .claim {
    border-color: var(--bronze);
  }

  .grow {
    flex-basis: 120px;
  }
</style>
