<!-- This member's own volumes, and for a GM what plays. -->
<script lang="ts">
  import type { Channel } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import FileButton from "../ui/FileButton.svelte";
  import { CHANNELS, setVolume, volumes } from "./volumes.svelte.ts";

  const table = getTable();
  const channels = Object.entries(CHANNELS) as [Channel, string][];
  const sounds = $derived(table.view.papers.filter(({ kind, is_archived }) => kind === "sound" && !is_archived));
</script>

{#each channels as [channel, label] (channel)}
  {const playing = $derived(table.view.campaign.sounds.find((sound) => sound.channel === channel)?.upload ?? "")}
  <h3>{label}{playing ? "" : ": nothing is playing"}</h3>
  <div class="row wrap">
    <input
      class="grow"
      type="range"
      aria-label="{label} volume"
      min="0"
      max="1"
      step="0.05"
      value={volumes[channel]}
      oninput={(event) => setVolume(channel, event.currentTarget.valueAsNumber)}
    >
    {#if table.isGm}
      <select
        class="grow"
        aria-label={label}
        value={playing}
        onchange={({ currentTarget: { value } }) => table.send({ type: "play_sound", channel, upload: value || null })}
      >
        <option value="">Silence</option>
        {#each sounds as { id, title, folder } (id)}
          <option value={id}>{folder ? `${folder} / ` : ""}{title}</option>
        {/each}
      </select>
    {/if}
  </div>
{/each}
<p class="muted small">The volumes are yours alone.</p>
{#if table.isGm}
  <FileButton label="Upload sounds…" multiple onfile={(file) => table.upload(file)} />
{/if}
