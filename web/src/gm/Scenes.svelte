<!-- The campaign's scenes: making one, looking at one, and taking players there. -->
<script lang="ts">
  import { answer, api } from "../api/client.ts";
  import type { Holding, SceneChange } from "../api/schema";
  import Thumbnail from "../library/Thumbnail.svelte";
  import { getTable } from "../table/table.svelte.ts";
  import FileButton from "../ui/FileButton.svelte";
  import { getImporter } from "./importer.svelte.ts";

  const { close }: { close: () => void } = $props();
  const [table, importer] = [getTable(), getImporter()];
  const players = $derived(table.view.members.filter(({ role }) => role !== "gm"));
  const isOn = (member: string, scene: string): boolean =>
    table.view.campaign.whereabouts.some((at) => at.member === member && at.scene === scene);

  let filed: Holding[] = $state.raw([]);
  const scenes = $derived(
    filed.filter(({ id, is_archived }) => !is_archived && table.view.scenes.some((scene) => scene.id === id)),
  );
  void answer(api.GET("/campaigns/{id}/library", { params: table.params })).then(({ things }) => (filed = things));

  async function add(change: SceneChange): Promise<void> {
    if (await table.send({ type: "add_scene", with: change })) close();
  }

  function onfile(file: File): Promise<unknown> {
    close();
    return importer.take(file);
  }
</script>

{#each scenes as thing, index (thing.id)}
  {const { id: scene, name, folder } = $derived(thing)}
  {#if folder !== (scenes[index - 1]?.folder ?? "")}
    <h3>{folder.replaceAll("/", " / ")}</h3>
  {/if}
  {const absent = $derived(players.filter(({ id }) => !isOn(id, scene)))}
  <fieldset class="row wrap" aria-label={name}>
    <Thumbnail {thing} campaign={table.params.path.id} />
    <p class="grow">
      <b>{name}</b><br>
      <span class="muted small"
        >{players
          .filter((player) => !absent.includes(player))
          .map((player) => player.name)
          .join(", ") || "No players"}</span
      >
    </p>
    <button
      type="button"
      disabled={scene === table.scene?.id}
      onclick={() => table.send({ type: "view_scene", scene }).then(close)}
    >
      Look
    </button>
    <select
      aria-label="Bring"
      onchange={({ currentTarget: { value } }) =>
        table.send({ type: "show_scene", scene, members: value === "all" ? undefined : [value] }).then(close)}
    >
      <option value="">Bring…</option>
      <option value="all">Everyone</option>
      {#each absent as player (player.id)}
        <option value={player.id}>{player.name}</option>
      {/each}
    </select>
    <button type="button" class="quiet" onclick={() => table.send({ type: "remove_scene", scene })}>Remove</button>
  </fieldset>
{/each}
<h3>A new scene, which only you see</h3>
<div class="row wrap">
  <FileButton label="From a file…" multiple {onfile} />
  <button type="button" onclick={() => add({ columns: 30, rows: 20 })}>Blank, to sketch on</button>
  <button type="button" onclick={() => add({ name: "Told in words", mapless: true })}>With no map</button>
</div>
<p class="muted small">
  You can also drop a PNG, JPEG or WebP picture, a Universal VTT file or a Foundry scene anywhere on the page.
</p>
{#if players.length}
  <h3>See what they see</h3>
  <div class="row wrap">
    {#each players as player (player.id)}
      <a href="?as={player.id}" target="_blank" rel="noopener">{player.name}</a>
    {/each}
  </div>
{/if}

<style>
  fieldset {
    margin: 0;
    padding: 0;
    border: 0;
  }

  .grow {
    flex-basis: 140px;
  }
</style>
