<!-- The exact odds of the roll being typed. -->
<script lang="ts">
  import { answer, api, why } from "../api/client.ts";
  import type { Odds } from "../api/schema";
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";

  const MOST_BARS = 48;
  const { expression }: { expression: string } = $props();
  const [table, hand] = [getTable(), getHand()];
  let odds: Odds | undefined = $state.raw();
  let fault = $state("");

  $effect(() => {
    const body = {
      expression,
      roll20_habits: table.view.campaign.settings.roll20_habits,
      sheet: hand.sheet?.references,
    };
    const asking = new AbortController();
    const timer = setTimeout(async () => {
      const worked = await answer(api.POST("/dice/odds", { body, signal: asking.signal })).catch(why);
      if (!asking.signal.aborted) [odds, fault] = typeof worked === "string" ? [undefined, worked] : [worked, ""];
    }, 120);
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  });

  const mean = $derived(odds?.outcomes.reduce((sum, { value, probability }) => sum + value * probability, 0) ?? 0);
  /** The tails that are too thin to draw are left off, and wide rolls put several totals in a bar. */
  const bars = $derived.by(() => {
    const peak = odds?.outcomes.reduce((most, { probability }) => Math.max(most, probability), 0) ?? 1;
    const shown = odds?.outcomes.filter(({ probability }) => probability > peak / 500) ?? [];
    const size = Math.ceil(shown.length / MOST_BARS);
    return Array.from({ length: Math.ceil(shown.length / (size || 1)) }, (_, bar) => {
      const group = shown.slice(bar * size, (bar + 1) * size);
      return {
        from: group[0]?.value,
        to: group.at(-1)?.value,
        chance: group.reduce((sum, { probability }) => sum + probability, 0),
        peak: peak * size,
      };
    });
  });
</script>

<div class="small muted" data-testid="odds">
  {#if odds}
    <div class="chart">
      {#each bars as { from, to, chance, peak } (from)}
        <i
          style:height="{(chance / peak) * 100}%"
          title="{from}{to === from ? "" : ` to ${to}`}: {(chance * 100).toFixed(1)}%"
        ></i>
      {/each}
    </div>
    <div class="row">
      <span>{bars[0]?.from}</span
      ><span class="grow middle">{+mean.toFixed(2)} on average{odds.reading && `, ${odds.reading}`}</span
      ><span>{bars.at(-1)?.to}</span>
    </div>
  {:else}
    {fault}
  {/if}
</div>

<style>
  .chart {
    display: flex;
    align-items: flex-end;
    height: 36px;
    gap: 1px;
  }

  i {
    flex: 1;
    min-height: 1px;
    background: var(--teal);
  }

  .middle {
    text-align: center;
  }
</style>
