<!-- Dice as they fell, marked with what each counted for. -->
<script lang="ts">
  import type { Die, DieMark } from "../api/schema";

  const { dice }: { dice: Die[] } = $props();
  const MEANING: Record<DieMark, string> = {
    plain: "",
    success: ": a success",
    double: ": two successes",
    miss: ": a miss",
    fault: ": a fault",
    dropped: ": not counted",
  };
</script>

<span class="dice">
  {#each dice as die, index (index)}
    <b class={[die.mark, { twelve: die.sides === 12 }]} title="d{die.sides}{MEANING[die.mark]}">{die.face}</b>
  {/each}
</span>

<style>
  .dice {
    display: flex;
    flex-wrap: wrap;
    gap: 3px;
  }

  b {
    display: grid;
    min-width: 26px;
    height: 26px;
    place-content: center;
    padding: 0 4px;
    border-radius: 6px;
    background: var(--steel);
    font-size: var(--small);
  }

  .twelve {
    width: 27px;
    padding: 3px 0 0;
    border-radius: 0;
    clip-path: polygon(50% 0, 100% 38%, 81% 100%, 19% 100%, 0 38%);
  }

  .success {
    background: var(--teal);
    color: var(--ink);
  }

  .double {
    background: var(--bronze);
    color: var(--ink);
  }

  .miss {
    color: var(--muted);
  }

  .fault {
    background: var(--red-deep);
  }

  .dropped {
    opacity: 0.45;
    text-decoration: line-through;
  }
</style>
