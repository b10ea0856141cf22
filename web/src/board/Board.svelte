<!-- The map: feeds the stage from the store, and turns gestures into intentions. -->
<script lang="ts">
  import Maximize from "@lucide/svelte/icons/maximize";
  import Minus from "@lucide/svelte/icons/minus";
  import Plus from "@lucide/svelte/icons/plus";
  import { onMount, untrack } from "svelte";
  import { why } from "../api/client.ts";
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import type { Clearing } from "./camera.ts";
  import { type Drag, listen } from "./gestures.ts";
  import { type Spot, SQUARE, toPoint, toSpot } from "./paint.ts";
  import type { Ring } from "./piece.ts";
  import { Stage } from "./stage.ts";

  /** How much of the bottom the decision panel covers. */
  const { covered }: { covered: number } = $props();
  const table = getTable();
  const hand = getHand();
  let canvas: HTMLCanvasElement;
  let stage: Stage | undefined = $state.raw();
  let fault = $state("");
  let width = $state(0);
  let height = $state(0);
  let transform = $state("");
  let dragged: string | undefined = $state();
  /** Until someone pans or zooms, the map stays fitted to the window. */
  let isSteered = false;

  const scene = $derived(table.scene);
  const tokens = $derived(table.view.tokens.filter((token) => token.scene === scene?.id));
  const wantsSquare = $derived(!!hand.placing || hand.offer?.aim === "path" || hand.offer?.aim === "point");
  const targets = $derived(hand.offer ? hand.targets(hand.offer).map(({ id }) => id) : []);
  const move = $derived(
    dragged && dragged === hand.character?.id ? hand.offers.find(({ aim }) => aim === "path") : hand.offer,
  );
  /** Whoever must decide next, among those that this member plays. */
  const interest = $derived(
    table.view.prompts.find((prompt) => table.isAsked(prompt))?.character ?? hand.character?.id ?? table.acting?.id,
  );
  const interestAt = $derived(tokens.find(({ id }) => id === interest)?.at);
  const hasInterest = $derived(!!interestAt);

  function clearing(bottom: number): Clearing {
    const side = width < 600 ? 12 : 84;
    return { left: side, top: 96, right: width - side, bottom: Math.max(200, height - bottom) };
  }

  function fit(isWhole = false): void {
    if (!stage || !scene) return;
    isSteered = isWhole;
    const centre = interestAt && !isWhole ? toSpot(interestAt) : undefined;
    stage.camera.fit(toSpot([scene.columns, scene.rows]), clearing(212), centre);
    stage.redraw();
  }

  function zoom(factor: number, pivot: Spot = { x: width / 2, y: height / 2 }): void {
    isSteered = true;
    stage?.camera.zoom(factor, pivot);
    stage?.redraw();
  }

  function ring(id: string): Ring {
    if (id === hand.draft?.target) return "chosen";
    if (targets.includes(id)) return "target";
    if (id === table.acting?.id) return "turn";
    return table.isGm && id === hand.character?.id ? "held" : undefined;
  }

  /** A dropped token stays where it was let go until the server has answered. */
  function grab(stage: Stage, at: Spot): Drag | undefined {
    const piece = stage.pieceAt(stage.camera.toBoard(at));
    if (!piece || !table.controls(table.characters.get(piece.token.id))) return undefined;
    dragged = piece.token.id;
    hand.select(dragged);
    return {
      move(to) {
        piece.held = stage.camera.toBoard(to);
        stage.showCursor(piece.held);
      },
      async end(to) {
        dragged = undefined;
        stage.showCursor(undefined);
        const [goal, home] = [to && stage.camera.toBoard(to), toSpot(piece.token.at)];
        const hasLeft = goal && Math.max(Math.abs(goal.x - home.x), Math.abs(goal.y - home.y)) > SQUARE / 2;
        if (hasLeft) await hand.drop(piece.token.id, toPoint(goal));
        piece.held = undefined;
        stage.redraw();
      },
    };
  }

  function start(ready: Stage): void {
    const { camera } = ready;
    ready.onFrame = () => {
      transform = `translate(${camera.x}px, ${camera.y}px) scale(${camera.scale})`;
    };
    listen(canvas, {
      click(at) {
        hand.pick(toPoint(camera.toBoard(at)), ready.pieceAt(camera.toBoard(at))?.token.id);
        ready.showCursor(undefined);
      },
      hover: (at) => wantsSquare && ready.showCursor(at && camera.toBoard(at)),
      grab: (at) => grab(ready, at),
      pan(x, y) {
        isSteered = true;
        camera.pan(x, y);
        ready.redraw();
      },
      zoom,
    });
    stage = ready;
  }

  onMount(() => {
    Stage.on(canvas).then(start, (error) => (fault = why(error)));
  });

  $effect(() => stage?.resize(width, height));
  $effect(() => scene && stage?.showScene(scene));
  $effect(() => stage?.showTokens(tokens, table.characters, ring));
  $effect(() => stage?.showReach(move?.reach ?? []));
  $effect(() => {
    if (!wantsSquare) stage?.showCursor(undefined);
  });
  $effect(() => {
    void [stage, scene, width, height, hasInterest];
    if (!isSteered) untrack(fit);
  });
  $effect(() => {
    if (!stage || !interestAt || untrack(() => dragged)) return;
    stage.camera.reveal(toSpot(interestAt), clearing(covered - 20));
    stage.redraw();
  });
</script>

<div class="board" bind:clientWidth={width} bind:clientHeight={height}>
  <canvas bind:this={canvas} class={{ aiming: wantsSquare || targets.length }}></canvas>
  <!-- The same tokens, for keyboards and screen readers. -->
  <section
    class="twins"
    aria-label="Map"
    style:transform
    style:width="{(scene?.columns ?? 0) * SQUARE}px"
    style:height="{(scene?.rows ?? 0) * SQUARE}px"
  >
    {#each tokens as token (token.id)}
      {const { x, y } = $derived(toSpot(token.at))}
      <button
        type="button"
        aria-label={table.characters.get(token.id)?.name}
        style:left="{x}px"
        style:top="{y}px"
        style:width="{token.width * SQUARE}px"
        onclick={() => hand.pick(token.at, token.id)}
      ></button>
    {/each}
  </section>
  {#if fault}
    <p class="panel fault" role="alert">This browser can't draw the map: {fault}</p>
  {/if}
  <div class="panel zoom">
    <button type="button" class="quiet" aria-label="Zoom in" onclick={() => zoom(1.3)}><Plus size={17} /></button>
    <button type="button" class="quiet" aria-label="Zoom out" onclick={() => zoom(1 / 1.3)}><Minus size={17} /></button>
    <button type="button" class="quiet" aria-label="Show the whole map" onclick={() => fit(true)}>
      <Maximize size={16} />
    </button>
  </div>
</div>

<style>
  .board,
  canvas {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }

  canvas {
    cursor: grab;
    touch-action: none;
  }

  .aiming {
    cursor: crosshair;
  }

  .twins {
    position: absolute;
    transform-origin: 0 0;
    pointer-events: none;
  }

  .twins button {
    position: absolute;
    aspect-ratio: 1;
    border: 0;
    border-radius: 50%;
    background: none;
    translate: -50% -50%;
  }

  .fault {
    position: absolute;
    inset: 30% 20% auto;
  }

  .zoom {
    position: absolute;
    top: max(90px, 24%);
    right: var(--pad);
    display: grid;
    padding: 3px;
  }

  .zoom button {
    min-height: 36px;
  }

  @media (width < 800px) {
    .zoom {
      display: none;
    }
  }
</style>
