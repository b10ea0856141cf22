<!-- What anyone at the table can open, and asking for a pause. -->
<script lang="ts">
  import Coins from "@lucide/svelte/icons/coins";
  import Hand from "@lucide/svelte/icons/hand";
  import Plug from "@lucide/svelte/icons/plug";
  import Search from "@lucide/svelte/icons/search";
  import Users from "@lucide/svelte/icons/users";
  import Volume2 from "@lucide/svelte/icons/volume-2";
  import { getTable } from "./table.svelte.ts";
  import { getWindows } from "./windows.svelte.ts";

  const [table, windows] = [getTable(), getWindows()];
  const hasLoot = $derived(
    table.view.hoards.some(({ kind, is_open }) => is_open && kind !== "stash") ||
      table.present.some(({ loot }) => loot),
  );
  const all = $derived([
    { is: "search", label: "Search", Icon: Search, isLit: false },
    { is: "loot", label: "Loot", Icon: Coins, isLit: hasLoot },
    { is: "people", label: "People", Icon: Users, isLit: table.claims.length > 0 },
    { is: "sound", label: "Sound", Icon: Volume2, isLit: table.view.campaign.sounds.length > 0 },
    { is: "integrations", label: "Integrations", Icon: Plug, isLit: false },
  ] as const);
</script>

<div class="row" role="toolbar" aria-label="The table">
  {#each all as { is, label, Icon, isLit } (is)}
    <button
      type="button"
      class={["quiet", { lit: isLit }]}
      title={is === "search" ? "Ctrl-K" : undefined}
      onclick={() => (windows.open = { is })}
    >
      <Icon size={16} />{label}
    </button>
  {/each}
  <button
    type="button"
    class="quiet"
    title="Pauses the game. No one is told who asked."
    onclick={() => table.send({ type: "pause_please" })}
  >
    <Hand size={16} />Pause, please
  </button>
</div>

<style>
  div {
    justify-content: space-around;
    gap: 0;
    border-bottom: 1px solid var(--line);
  }

  div button {
    flex-direction: column;
    gap: 0;
    padding: 4px;
    font-size: 0.68rem;
  }

  div .lit {
    color: var(--bronze);
  }
</style>
