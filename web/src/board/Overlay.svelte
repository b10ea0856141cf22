<!-- What lies on the map as ordinary elements: doors, pins, text, pings, labels, and the tokens' twins for keyboards. -->
<script lang="ts">
  import DoorClosed from "@lucide/svelte/icons/door-closed";
  import DoorOpen from "@lucide/svelte/icons/door-open";
  import Lightbulb from "@lucide/svelte/icons/lightbulb";
  import Lock from "@lucide/svelte/icons/lock";
  import MapPin from "@lucide/svelte/icons/map-pin";
  import type { Point, Shape } from "../api/schema";
  import { getHand } from "../table/hand.svelte.ts";
  import { getTable } from "../table/table.svelte.ts";
  import { getTools } from "../tools/tools.svelte.ts";
  import Icon from "../ui/Icon.svelte";
  import { apart, middle } from "./measure.ts";
  import { SQUARE, toSpot } from "./paint.ts";

  /** What the path or the shape being drawn comes to, and where to say so. */
  const { label }: { label: { at: Point; text: string } | undefined } = $props();
  const [table, hand, tools] = [getTable(), getHand(), getTools()];
  const isIdle = $derived(tools.tool.name === "Select" && !hand.draft && !hand.placing);
  const names = (ids: string[]): string => ids.map((id) => table.characters.get(id)?.name).join(", ");

  /** A token is picked and dragged through the canvas, so a pin that it stands on moves to its corner. */
  function clear(point: Point): Point {
    const over = table.tokens.find(({ at, width }) => apart(at, point) < width / 2);
    return over ? over.at.map((along) => along - over.width / 2) : point;
  }

  function heart({ kind, points }: Shape): Point {
    const [from = [], to = from] = points;
    return kind === "circle" || points.length > 2 ? to : middle(from, to);
  }

  function place(point: Point | undefined): string {
    const { x, y } = toSpot(point ?? []);
    return `left: ${x}px; top: ${y}px`;
  }
</script>

{#each table.tokens as token (token.id)}
  <button
    type="button"
    class="twin"
    aria-label={table.characters.get(token.id)?.name}
    style="{place(token.at)}; width: {token.width * SQUARE}px"
    onclick={() => hand.pick(token.at, token.id)}
  ></button>
{/each}
{#each table.view.doors as door (door.id)}
  {const DoorIcon = $derived({ shut: DoorClosed, open: DoorOpen, locked: Lock }[door.state])}
  <button
    type="button"
    class={["handle", { live: isIdle, secret: door.secret }]}
    style={place(middle(door.from, door.to))}
    aria-label={door.state === "open" ? "Shut the door" : "Open the door"}
    onclick={() => table.send({ type: "door", door: door.id, state: door.state === "open" ? "shut" : "open" })}
  >
    <DoorIcon size={16} />
  </button>
{/each}
{#each table.view.marks as mark (mark.id)}
  {const at = $derived(
    `${place(mark.purpose === "pin" ? clear(mark.shape.points[0] ?? []) : mark.shape.points[0])}; color: ${mark.colour}; opacity: ${mark.gm_only ? 0.6 : 1}`,
  )}
  {#if mark.purpose === "pin"}
    <button
      type="button"
      class={["handle", { live: isIdle && tools.pickedMark !== mark }]}
      style={at}
      aria-label={mark.is_stair ? "Stairs" : "Pin"}
      title={mark.text}
      onclick={() => tools.pick({ mark: mark.id })}
    >
      {#if mark.is_stair}
        <Icon name="stairs" size={17} />
      {:else}
        <MapPin size={17} />
      {/if}
    </button>
  {:else if mark.purpose === "text"}
    <span class="text" style={at}>{mark.text}</span>
  {:else if mark.purpose === "area" && mark.icon}
    <span class="handle" role="img" aria-label={mark.text} style={place(clear(heart(mark.shape)))}
      ><Icon name={mark.icon} size={17} /></span
    >
  {:else if mark.purpose === "light" && table.isGm}
    <span class="handle" style="{at}; color: {mark.light?.colour}"><Lightbulb size={15} /></span>
  {:else if mark.caught.length || (mark.purpose === "zone" && mark.text)}
    <span class="label" style={place(mark.shape.points[0])}>{mark.text ?? `Catches ${names(mark.caught)}`}</span>
  {/if}
{/each}
{#each table.pings as ping (ping)}
  <span class="ping" role="status" style={place(ping.at)}><span class="label">{ping.name}</span></span>
{/each}
{#each table.view.members.filter(({ id }) => table.rulers[id]?.length) as { id, name } (id)}
  <span class="label near" style={place(table.rulers[id]?.at(-1))}>{name} measures</span>
{/each}
{#if label}
  <span class="label near" role="status" style={place(label.at)}>{label.text}</span>
{/if}

<style>
  button,
  span {
    position: absolute;
    min-height: 0;
    padding: 0;
    translate: -50% -50%;
  }

  .twin {
    aspect-ratio: 1;
    border: 0;
    border-radius: 50%;
    background: none;
  }

  .handle {
    display: grid;
    width: 28px;
    height: 28px;
    place-content: center;
    scale: min(2, var(--legible, 1));
    border-radius: 50%;
    background: var(--panel);
  }

  .live {
    pointer-events: auto;
  }

  .secret {
    border-style: dashed;
    border-color: var(--bronze);
    color: var(--bronze);
  }

  .text {
    width: max-content;
    max-width: 480px;
    font: 26px var(--serif);
    paint-order: stroke;
    -webkit-text-stroke: 5px var(--ink);
    white-space: pre-wrap;
  }

  .label {
    width: max-content;
    max-width: 320px;
    padding: 2px 8px;
    scale: var(--legible, 1);
    border-radius: 6px;
    background: var(--ink);
  }

  .near {
    margin-top: -52px;
  }

  .ping {
    width: 90px;
    height: 90px;
    border: 4px solid var(--bronze);
    border-radius: 50%;
    animation: ping 0.7s ease-out 3;
  }

  .ping .label {
    top: 115%;
    left: 50%;
  }

  @keyframes ping {
    from {
      scale: 0.2;
    }
  }
</style>
