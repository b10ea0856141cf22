<!-- The map's tools, undo and redo, and the keys for them. -->
<script lang="ts">
  import Redo2 from "@lucide/svelte/icons/redo-2";
  import Undo2 from "@lucide/svelte/icons/undo-2";
  import type { Point } from "../api/schema";
  import { shifted } from "../board/measure.ts";
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import { KIT, SELECT, type Tool } from "./kit.ts";
  import { getTools } from "./tools.svelte.ts";

  const HEX_PITCH = Math.sqrt(3) / 2;
  const ARROWS: Record<string, [number, number]> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
  };
  const [table, hand, tools] = [getTable(), getHand(), getTools()];
  const kit = $derived(
    KIT.filter(
      ({ gmOnly, name }) =>
        (table.isGm || !gmOnly) && (table.view.role !== "spectator" || ["Select", "Ruler", "Ping"].includes(name)),
    ),
  );
  /** On a phone, the rest of the tools fold away, but for Undo while there is something to undo. */
  let isUnfolded = $state(false);

  function take(tool: Tool): void {
    isUnfolded = tool === tools.tool && !isUnfolded;
    hand.cancel();
    tools.take(tool);
  }

  /** Across the rows of a hex grid there is no straight step, so it zigzags. */
  function straight([x, y]: [number, number], from: Point): Point {
    const grid = table.scene?.grid;
    const lean = (axis: number): number =>
      Math.round(((from[axis] ?? 0) - (grid?.offset[axis] ?? 0) - 0.5) / HEX_PITCH) % 2 ? -0.5 : 0.5;
    if (grid?.kind === "hex-rows" && y) return [lean(1), y * HEX_PITCH];
    return grid?.kind === "hex-columns" && x ? [x * HEX_PITCH, lean(0)] : [x, y];
  }

  async function step(arrow: [number, number]): Promise<void> {
    const token = table.tokens.find(({ id }) => id === (tools.tokens[0] ?? hand.character?.id));
    if (!token) return;
    const shift = straight(arrow, token.at);
    if (tools.tokens.length) void table.send({ type: "edit_tokens", characters: tools.tokens, shift });
    else if (!token.locked) await hand.drop(token.id, shifted(token.at, [0, 0], shift));
  }

  let lastStep = Promise.resolve();

  /** A step starts where the last one ended, so it waits for that. A key that is held down queues up none. */
  function walk(arrow: [number, number], isHeld: boolean): void {
    if (!isHeld || !table.unanswered) lastStep = lastStep.then(() => step(arrow));
  }

  function onkeydown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (event.key === "Escape") {
      hand.cancel();
      tools.take(tools.draft ? tools.tool : SELECT, tools.draft ? tools.variant : undefined);
    }
    if ((event.target as Element).closest("input, select, textarea, dialog")) return;
    if (arrow) walk(arrow, event.repeat);
    else if (["Delete", "Backspace"].includes(event.key)) void tools.removePicked();
    else if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z")
      void table.send({ type: event.shiftKey ? "redo" : "undo" });
  }
</script>

<svelte:window {onkeydown} />

<div class={["panel", { unfolded: isUnfolded }]} role="toolbar" aria-label="Tools" aria-orientation="vertical">
  {#each kit as tool (tool.name)}
    <button
      type="button"
      class="quiet"
      aria-label={tool.name}
      title={tool.name}
      aria-pressed={tool === tools.tool}
      onclick={() => take(tool)}
    >
      <tool.Icon size={18} />
    </button>
  {/each}
  <button
    type="button"
    class={["quiet", { wanted: table.view.own.can_undo }]}
    aria-label="Undo"
    title="Undo"
    disabled={!table.view.own.can_undo}
    onclick={() => table.send({ type: "undo" })}
  >
    <Undo2 size={18} />
  </button>
  <button
    type="button"
    class="quiet"
    aria-label="Redo"
    title="Redo"
    disabled={!table.view.own.can_redo}
    onclick={() => table.send({ type: "redo" })}
  >
    <Redo2 size={18} />
  </button>
</div>

<style>
  div {
    position: absolute;
    top: 96px;
    left: var(--pad);
    display: grid;
    max-height: calc(100% - 230px);
    padding: 5px;
    overflow-y: auto;
  }

  div button {
    width: 38px;
    min-height: 36px;
    padding: 0;
  }

  div [aria-pressed="true"],
  div [aria-pressed="true"]:hover {
    background: var(--bronze);
    color: var(--ink);
  }

  @container (height < 760px) {
    div {
      grid-template-columns: auto auto;
    }
  }

  @media (width < 800px) {
    div {
      top: 78px;
      grid-template-columns: auto;
      left: var(--gap);
      padding: 2px;
    }

    div:not(.unfolded) button:not([aria-pressed="true"], .wanted) {
      display: none;
    }
  }
</style>
