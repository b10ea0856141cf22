<!-- Makes an invite link. -->
<script lang="ts">
  import { answer, api, why } from "../api/client.ts";
  import type { Role } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import Qr from "../ui/Qr.svelte";
  import Segments from "../ui/Segments.svelte";

  const { close }: { close: () => void } = $props();
  const ROLES: { id: Role; label: string }[] = [
    { id: "player", label: "Players" },
    { id: "spectator", label: "Spectators" },
    { id: "gm", label: "Another GM" },
  ];
  const table = getTable();
  const isLocal = /^(localhost|127\.|\[::1\])/.test(location.hostname);
  let role: Role = $state("player");
</script>

<Segments label="Who it is for" options={ROLES} chosen={role} onchoose={(id) => (role = id)} />
{#await answer(api.POST("/campaigns/{id}/invites", { params: table.params, body: { role } })) then { url }}
  <Qr {url} label="Invite link" />
{:catch fault}
  <p class="fault" role="alert">{why(fault)}</p>
{/await}
<p class="muted">
  {role === "gm"
    ? "Whoever opens this link sees every secret."
    : "One link serves the whole group. Each types a name, and is in."}
</p>
{#if isLocal}
  <p class="muted">
    This address works only on this computer. For other machines, start the server with
    <code>--listen 0.0.0.0:{location.port}</code>, and put this computer's network address in the link.
  </p>
{/if}
<div class="row">
  <p class="grow small">Members: {table.view.members.map(({ name }) => name).join(", ")}</p>
  <button type="button" onclick={close}>Done</button>
</div>
