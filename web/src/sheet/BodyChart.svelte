<!-- Titans' six hit locations: bronze where there is armour, red where a limb is ruined. -->
<script lang="ts">
  import type { BodyPart } from "../api/schema";

  const { body, height }: { body: BodyPart[]; height: number } = $props();
  /** x, y, width, height, corner. The figure faces the viewer, so its right is on the left. */
  const SHAPES: Record<string, [number, number, number, number, number]> = {
    head: [20, 0, 20, 20, 10],
    chest: [16, 22, 28, 40, 7],
    "right-arm": [1, 24, 13, 38, 6],
    "left-arm": [46, 24, 13, 38, 6],
    "right-leg": [16, 64, 13, 44, 6],
    "left-leg": [31, 64, 13, 44, 6],
  };
  const inWords = ({ label, armour, injury }: BodyPart): string =>
    `${label}: ${injury ?? (armour ? `armour ${armour}` : "bare")}`;
</script>

<svg viewBox="0 0 60 108" {height} role="img" aria-label={body.map(inWords).join(". ")}>
  {#each body as part (part.id)}
    {const [x, y, width, tall, rx] = $derived(SHAPES[part.id] ?? [0, 0, 0, 0, 0])}
    <g class={part.injury ?? (part.armour ? "armoured" : "")}>
      <title>{inWords(part)}</title>
      <rect {x} {y} {width} height={tall} {rx} opacity={part.injury || !part.armour ? 1 : 0.55 + part.armour * 0.15} />
      {#if height > 100 && (part.armour || part.injury)}
        <text x={x + width / 2} y={y + tall / 2 + 3.5}>{part.injury ? "×" : part.armour}</text>
      {/if}
    </g>
  {/each}
</svg>

<style>
  svg {
    flex: none;
    fill: var(--steel);
  }

  .armoured {
    fill: var(--bronze);
  }

  .broken {
    fill: var(--red);
  }

  .lost {
    fill: var(--red-deep);
  }

  text {
    fill: var(--ink);
    font-size: 10px;
    font-weight: 600;
    text-anchor: middle;
  }
</style>
