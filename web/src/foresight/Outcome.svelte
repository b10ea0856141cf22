<!-- How simulated fights went, with margins of error. -->
<script lang="ts">
  import type { Report, Share } from "../api/schema";
  import { percent } from "./percent.ts";

  const { report }: { report: Report } = $props();
  const peak = $derived(Math.max(...report.rounds));
</script>

{#snippet bar(label: string, { share, low, high }: Share, colour: string)}
  <span>{label}</span>
  <span class="track">
    <i style:width="{share * 100}%" style:background="var(--{colour})"></i>
    <i class="range" style:left="{low * 100}%" style:width="{(high - low) * 100}%"></i>
  </span>
  <span
    >{percent(share)} <span class="muted small">± {(Math.max(high - share, share - low) * 100).toFixed(1)}</span></span
  >
{/snippet}

<section class="stack" aria-label="How deadly it is">
  <h3>Who wins, in {report.fights.toLocaleString()} fights</h3>
  <div class="bars">
    {@render bar("The party", report.party_wins, "teal")}
    {@render bar("The foes", report.foes_win, "red")}
    {#if report.undecided.share}
      {@render bar("No one", report.undecided, "muted")}
    {/if}
  </div>
  <h3>The heroes</h3>
  <div class="bars">
    {#each report.heroes as { name, falls, dies }, index (index)}
      {@render bar(`${name} falls`, falls, "bronze")}
      {@render bar(`${name} dies`, dies, "red")}
    {/each}
  </div>
  <h3>Rounds: {report.rounds.reduce((sum, share, index) => sum + share * (index + 1), 0).toFixed(1)} on average</h3>
  <div class="rounds small muted">
    {#each report.rounds as share, index (index)}
      <span title="{index + 1}: {percent(share)}"><i style:height="{(share / peak) * 56}px"></i>{index + 1}</span>
    {/each}
  </div>
  <p class="muted small">{report.limits} Each margin holds 19 times in 20.</p>
</section>

<style>
  .bars {
    display: grid;
    grid-template-columns: minmax(90px, 22%) 1fr 9em;
    align-items: center;
    gap: 3px 10px;
  }

  .track {
    position: relative;
    height: 12px;
    border-radius: 3px;
    background: var(--raised);
  }

  .track i {
    position: absolute;
    height: 100%;
    border-radius: inherit;
  }

  .track .range {
    top: 5px;
    height: 2px;
    background: var(--text);
  }

  .rounds {
    display: flex;
    align-items: flex-end;
    gap: 2px;
    overflow-x: auto;
    text-align: center;
    white-space: nowrap;
  }

  .rounds span {
    display: grid;
    flex: 0 1 36px;
  }

  .rounds i {
    min-height: 1px;
    background: var(--teal);
  }
</style>
