<!-- Whom a page is shown to. -->
<script lang="ts">
  import type { Readers } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";

  const { id, readers }: { id: string; readers: Readers } = $props();
  const table = getTable();
  const others = $derived(
    table.view.members.filter(({ id, role }) => id !== table.view.you && !(table.isGm && role === "gm")),
  );

  function toggle(member: string, isOn: boolean): void {
    void table.amend(() => {
      const rest = (readers.members ?? []).filter((other) => other !== member && others.some(({ id }) => id === other));
      return { type: "show", paper: id, to: { members: isOn ? [...rest, member] : rest } };
    });
  }
</script>

<fieldset class="row wrap" aria-label="Show to">
  <span class="muted">Show to</span>
  <label class="row">
    <input
      type="checkbox"
      checked={readers.everyone}
      onchange={(event) => table.send({ type: "show", paper: id, to: { everyone: event.currentTarget.checked } })}
    >Everyone
  </label>
  {#each others as member (member.id)}
    <label class="row">
      <input
        type="checkbox"
        disabled={readers.everyone}
        checked={readers.everyone || readers.members?.includes(member.id)}
        onchange={(event) => toggle(member.id, event.currentTarget.checked)}
      >{member.name}
    </label>
  {/each}
</fieldset>

<style>
  fieldset {
    gap: 4px 14px;
    margin: 0;
    padding: 10px 0 0;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
