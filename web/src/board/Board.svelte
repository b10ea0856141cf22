<!-- The map: feeds the stage from the store, and steers its camera. -->
<script lang="ts">
  import Maximize from "@lucide/svelte/icons/maximize";
  import Minus from "@lucide/svelte/icons/minus";
  import Plus from "@lucide/svelte/icons/plus";
  import { onMount, untrack } from "svelte";
  import { why } from "../api/client.ts";
  import type { Command, Point } from "../api/schema";
  import { previewed } from "../prompts/previewed.svelte.ts";
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import { getTools } from "../tools/tools.svelte.ts";
  import type { Clearing } from "./camera.ts";
  import { listen } from "./gestures.ts";
  import { cell } from "./grid.ts";
  import { Hands } from "./hands.ts";
  import { drawDoors, drawGlow, drawMarks, drawProp, drawWalls, line, trace } from "./marks.ts";
  import { apart } from "./measure.ts";
  import Overlay from "./Overlay.svelte";
  import { COLOUR, type Spot, SQUARE, toSpot } from "./paint.ts";
  import type { Ring } from "./piece.ts";
  import { Stage } from "./stage.ts";

  interface Props {
    /** How much of the bottom the decision panel covers. */
    covered: number;
    /** How much of it a fitted map leaves clear, so that it stays put while that panel grows and shrinks. */
    spared?: number;
  }

  const { covered, spared = 212 }: Props = $props();
  const [table, hand, tools] = [getTable(), getHand(), getTools()];
  let canvas: HTMLCanvasElement;
  let overlay: HTMLElement;
  let stage: Stage | undefined = $state.raw();
  let fault = $state("");
  let width = $state(0);
  let height = $state(0);
  /** The scene that someone has panned or zoomed. Any other stays fitted to the window. */
  let steered: string | undefined;

  const scene = $derived(table.scene);
  const extent = $derived([scene?.id, scene?.columns, scene?.rows].join());
  const fogged = $derived(table.view.campaign.fogged);
  const sketched = $derived(table.view.campaign.sketched);
  const marks = $derived(table.view.marks);
  const doors = $derived(table.view.doors);
  const fog = $derived(table.view.fog);
  const ground = $derived(
    stage &&
      scene &&
      stage.showScene({
        scene,
        fogged,
        sketched,
        isGm: table.isGm,
        tileUrl: (tile) => table.url(`scenes/${scene.id}/tiles/${tile}`),
      }),
  );
  const targets = $derived(hand.offer ? hand.targets(hand.offer).map(({ id }) => id) : []);
  const isMoving = $derived(
    hand.offer?.aim === "path" || (hand.isDragging && (!table.isGm || table.acting === hand.character)),
  );
  const reach = $derived((isMoving && hand.offers.find(({ aim }) => aim === "path")?.reach) || undefined);
  const place = (id: string | null | undefined): Point | undefined => table.tokens.find((token) => token.id === id)?.at;
  /** Whoever must decide next among those that this member plays, or whom they are aiming at. */
  const interest = $derived(
    place(
      table.view.prompts.find((prompt) => table.isAsked(prompt))?.character ??
        hand.draft?.target ??
        hand.character?.id ??
        table.acting?.id,
    ),
  );
  /** A player's view closes in on their hero once they have one. A GM's must hold still as they grab a token. */
  const hasInterest = $derived(!table.isGm && !!interest);

  /** Rounded, so that the cost is asked for only when the pointer has gone some way. */
  const goal = $derived(isMoving ? hand.hover?.map((along) => (Math.floor(along * 2) + 0.5) / 2).join() : undefined);
  const path = previewed(table, (): Command | undefined =>
    goal && hand.character
      ? {
          type: "act",
          character: hand.character.id,
          offer: "move",
          to: goal.split(",").map(Number),
          via: hand.draft?.via,
        }
      : undefined,
  );
  const label = $derived.by(() => {
    const [end, cost] = [tools.draft?.points.at(-1), path.preview?.objections[0] ?? path.preview?.forecast?.summary];
    if (end && tools.reading) return { at: end, text: tools.reading };
    return goal && cost && hand.hover ? { at: hand.hover, text: cost } : undefined;
  });

  function clearing(bottom: number): Clearing {
    const side = width < 600 ? 12 : 84;
    return { left: side, top: 96, right: width - side, bottom: Math.max(200, height - bottom) };
  }

  function fit(isWhole = false): void {
    if (!stage || !scene) return;
    steered = isWhole ? scene.id : undefined;
    stage.camera.fit(
      toSpot([scene.columns, scene.rows]),
      clearing(spared),
      interest && !isWhole ? toSpot(interest) : undefined,
    );
    stage.redraw();
  }

  function steer(move: (camera: Stage["camera"]) => void): void {
    steered = scene?.id;
    if (stage) move(stage.camera);
    stage?.redraw();
  }

  function zoom(factor: number, pivot: Spot = { x: width / 2, y: height / 2 }): void {
    steer((camera) => camera.zoom(factor, pivot));
  }

  function ring(id: string): Ring {
    if (id === hand.draft?.target || tools.caught.includes(id) || hand.targeted.includes(id)) return "chosen";
    if (targets.includes(id)) return "target";
    if (id === table.acting?.id) return "turn";
    return table.isGm && (id === hand.character?.id || tools.tokens.includes(id)) ? "held" : undefined;
  }

  function start(ready: Stage): void {
    const hands = new Hands(ready, table, hand, tools);
    ready.onFrame = () => {
      overlay.style.transform = `translate(${ready.camera.x}px, ${ready.camera.y}px) scale(${ready.camera.scale})`;
      // Labels and handles stop shrinking with the map. It goes by steps, since each change restyles them all.
      overlay.style.setProperty(
        "--legible",
        String(Math.max(1, Math.min(4, Math.round(1.6 / ready.camera.scale) / 2))),
      );
    };
    listen(canvas, {
      click: (at, event) => hands.click(at, event),
      grab: (at, event) => hands.grab(at, event),
      hover(at) {
        hand.hover = at && isMoving ? hands.point(at) : undefined;
        if (at) tools.hover(hands.point(at));
      },
      pan: (x, y) => steer((camera) => camera.pan(x, y)),
      zoom,
    });
    table.onSignal = (signal) => {
      if (signal.kind === "look") steer((camera) => camera.centre(toSpot(signal.at), clearing(covered)));
      if (signal.kind === "drag") ready.pieces.get(signal.character)?.haunt(signal.at ? toSpot(signal.at) : undefined);
    };
    stage = ready;
  }

  onMount(() => {
    Stage.on(canvas).then(start, (error) => (fault = why(error)));
  });

  $effect(() => stage?.resize(width, height));
  $effect(() => ground && stage?.showCells(fog));
  $effect(() => stage?.showTokens(table.tokens, table.characters, ring, (character) => table.portrait(character)));
  $effect(() =>
    stage?.draw("walls", (pen) => drawWalls(pen, tools.showsWalls ? tools.walls : [], tools.walls.length < 2000)),
  );
  $effect(() =>
    stage?.draw("marks", (pen) => {
      drawDoors(pen, doors);
      drawMarks(pen, marks);
    }),
  );
  $effect(() =>
    stage?.fill("props", (shelf) => {
      for (const prop of marks.filter(({ purpose }) => purpose === "prop"))
        void drawProp(shelf, prop, table.portrait(prop)).then(() => stage?.redraw());
    }),
  );
  $effect(() =>
    stage?.fill("glows", (shelf) => {
      for (const { shape, light, gm_only } of marks)
        if (light && !gm_only && !scene?.baked) shelf.addChild(drawGlow(shape.points[0] ?? [], light));
      for (const { at, light } of table.tokens) if (light) shelf.addChild(drawGlow(at, light));
    }),
  );
  $effect(() =>
    stage?.draw("reach", (pen) => {
      for (const { at, width, aura } of table.tokens) {
        if (aura)
          pen
            .circle(toSpot(at).x, toSpot(at).y, (aura.radius + width / 2) * SQUARE)
            .fill({ color: aura.colour, alpha: 0.14 })
            .stroke({ color: aura.colour, alpha: 0.6, width: 2 });
      }
      for (const { at, actions } of reach ?? []) {
        if (scene)
          pen
            .poly(cell(scene.grid, toSpot(at)))
            .fill(actions <= 1 ? { color: COLOUR.teal, alpha: 0.3 } : { color: COLOUR.text, alpha: 0.14 });
      }
    }),
  );
  $effect(() =>
    stage?.draw("draft", (pen) => {
      const [from, picked] = [place(hand.character?.id), tools.pickedMark?.shape];
      if (tools.draft) trace(pen, tools.draft).stroke({ color: tools.colour, width: 4, cap: "round", join: "round" });
      for (const points of Object.values(table.rulers).filter(({ length }) => length))
        trace(pen, { kind: "stroke", points }).stroke({ color: COLOUR.teal, width: 4, cap: "round", join: "round" });
      if (hand.area) trace(pen, hand.area).stroke({ color: COLOUR.bronze, width: 5, cap: "round", join: "round" });
      for (const point of hand.marked)
        trace(pen, { kind: "spot", points: [point] }).stroke({ color: COLOUR.bronze, width: 3 });
      if (picked) trace(pen, picked).stroke({ color: COLOUR.text, width: 2 });
      if (tools.pickedWall)
        line(pen, tools.pickedWall.from, tools.pickedWall.to).stroke({ color: COLOUR.text, width: 8, alpha: 0.7 });
      if (from && isMoving && hand.hover && apart(from, hand.hover) > 0.5) {
        trace(pen, { kind: "stroke", points: [from, ...(hand.draft?.via ?? []), hand.hover] }).stroke({
          color: COLOUR.text,
          width: 3,
          alpha: 0.6,
        });
      }
    }),
  );
  $effect(() => {
    void [stage, width, height, hasInterest, extent];
    untrack(() => steered !== scene?.id && fit());
  });
  $effect(() => {
    if (!stage || !interest || untrack(() => hand.isDragging || tools.tool.name !== "Select")) return;
    stage.camera.reveal(toSpot(interest), clearing(covered - 20));
    stage.redraw();
  });
</script>

<div class="board" bind:clientWidth={width} bind:clientHeight={height}>
  <canvas bind:this={canvas} class={{ aiming: hand.draft || hand.placing || tools.tool.name !== "Select" }}></canvas>
  <section
    bind:this={overlay}
    aria-label="Map"
    style:width="{(scene?.columns ?? 0) * SQUARE}px"
    style:height="{(scene?.rows ?? 0) * SQUARE}px"
  >
    <Overlay {label} />
  </section>
  {#if scene?.mapless}
    <p class="muted words">This scene has no map. Tokens show who is here, and each attack asks for its range.</p>
  {/if}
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
    background: var(--ink);
  }

  canvas {
    cursor: grab;
    touch-action: none;
  }

  .aiming {
    cursor: crosshair;
  }

  section {
    position: absolute;
    transform-origin: 0 0;
    pointer-events: none;
  }

  .words {
    position: absolute;
    inset: 150px 80px auto;
    text-align: center;
    pointer-events: none;
  }

  .fault {
    position: absolute;
    inset: 30% 20% auto;
  }

  .zoom {
    position: absolute;
    top: 96px;
    right: 92px;
    display: flex;
    padding: 3px;
  }

  @media (width < 800px) {
    .zoom {
      top: 78px;
      right: 84px;
    }

    .zoom button:not(:last-child) {
      display: none;
    }
  }
</style>
