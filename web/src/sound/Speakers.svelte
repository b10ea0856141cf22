<!-- Plays what is playing, at the place that the server's clock gives, so that everyone is in step. -->
<script lang="ts">
  import type { Attachment } from "svelte/attachments";
  import { moment } from "../api/client.ts";
  import { getTable } from "../table/table.svelte.ts";
  import { volumes } from "./volumes.svelte.ts";

  const DRIFT_SECONDS = 0.75;
  const CHECK_MS = 3_000;
  const table = getTable();

  /** A browser plays nothing until its user has touched the page, so this keeps trying. */
  function inStep(since: number): Attachment<HTMLAudioElement> {
    return (audio) => {
      const catchUp = (): void => {
        const place = (Math.max(0, table.now() - since) / 1_000) % audio.duration;
        if (Math.abs(audio.currentTime - place) > DRIFT_SECONDS) audio.currentTime = place;
        if (audio.paused) audio.play().catch(() => {});
      };
      const timer = setInterval(catchUp, CHECK_MS);
      audio.onloadedmetadata = catchUp;
      return () => clearInterval(timer);
    };
  }
</script>

{#each moment ? [] : table.view.campaign.sounds as { channel, upload, since } (`${channel} ${since}`)}
  <!-- biome-ignore lint/a11y/useMediaCaption: music has no words to caption -->
  <audio loop src={table.url(`sounds/${upload}`)} volume={volumes[channel]} {@attach inStep(since)}></audio>
{/each}
