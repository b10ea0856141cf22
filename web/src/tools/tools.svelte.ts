/** The tool in hand, the shape being drawn with it, and what is picked on the map. */

import { createContext } from "svelte";
import { answer, api } from "../api/client.ts";
import type { Light, Mark, MarkView, Measurement, Point, Shape, ShapeKind, Wall } from "../api/schema";
import { apart, nearestOn } from "../board/measure.ts";
import type { Table } from "../table/table.svelte.ts";
import { ALIGN, SELECT, type Tool, type Variant } from "./kit.ts";

const STICKY = 0.25;
const MOST_POINTS = 1000;
const NO_POINTS: Point[] = [];
/** The outline of sketched rooms has this id, and can't be edited as walls. */
const NO_ID = "00000000-0000-0000-0000-000000000000";

interface Picked {
  mark?: string;
  wall?: string;
  /** Where the wall was clicked. */
  at?: Point;
  tokens?: string[];
  isNew?: boolean;
}

export class Tools {
  tool: Tool = $state.raw(SELECT);
  variant: Variant | undefined = $state.raw();
  colour = $state("#d9a441");
  /** The entry that an area is painted with. */
  land: string | undefined = $state();
  /** How many squares the grid is aligned by. */
  squares = $state(3);
  draft: Shape | undefined = $state.raw();
  /** Those of the GM's scene. They can outweigh all else, so they are fetched only for the tool that shows them. */
  walls: Wall[] = $state.raw([]);
  private picked: Picked = $state.raw({});
  private measurement: Measurement | undefined = $state.raw();
  private measured: Point[] | undefined = $state.raw();
  private isMeasuring = false;
  private fetches = 0;

  constructor(private readonly table: Table) {
    $effect(() => {
      if (this.sharedRuler) table.signal({ kind: "ruler", points: this.sharedRuler });
    });
    table.listeners.push((update) => {
      if (update?.campaign && update.walls) this.draft = undefined;
      if (this.picked.mark && update?.removed?.includes(this.picked.mark)) this.pick({});
      if (this.showsWalls && (!update || update.walls)) void this.fetchWalls().catch(() => {});
    });
  }

  readonly pickedMark = $derived.by(() => this.table.view.marks.find(({ id }) => id === this.picked.mark));
  readonly isPickedNew = $derived(!!this.picked.isNew);
  readonly pickedWall = $derived(this.walls.find(({ id }) => id === this.picked.wall));
  readonly tokens = $derived.by(
    () => this.picked.tokens?.filter((id) => this.table.tokens.some((token) => token.id === id)) ?? [],
  );
  readonly showsWalls = $derived(this.tool.name === "Walls");
  readonly isDragged = $derived(this.variant?.shape !== "spot");
  readonly caught = $derived((this.draft && this.variant?.mark === "template" && this.measurement?.caught) || []);
  /** Others see a ruler as often as it is measured. */
  private readonly sharedRuler = $derived(this.draft && this.tool.name === "Ruler" ? this.measured : NO_POINTS);
  readonly reading = $derived(this.draft && this.measurement?.length);

  take(tool: Tool, variant = tool.variants[0]): void {
    const isNew = tool !== this.tool;
    Object.assign(this, { tool, variant, draft: undefined, measurement: undefined }, isNew && { walls: [] });
    if (isNew && this.showsWalls) void this.fetchWalls().catch(() => {});
    this.pick({});
  }

  pick(picked: Picked): void {
    this.picked = picked;
  }

  toggleToken(id: string, held: string | undefined): void {
    const now = this.tokens.length || !held ? this.tokens : [held];
    this.pick({ tokens: now.includes(id) ? now.filter((other) => other !== id) : [...now, id] });
  }

  /** To a wall's end, then to the grid. Walls can also go between the grid's points, to follow a picture. */
  snap(point: Point): Point {
    const { grid } = this.table.scene ?? {};
    const end = this.showsWalls
      ? this.walls.flatMap(({ from, to }) => [from, to]).find((end) => apart(end, point) < STICKY)
      : undefined;
    const step = this.variant?.label === "Room" ? 1 : this.tool.snap;
    if (end || !step || grid?.kind !== "square") return end ?? point;
    const snapped = point.map(
      (along, axis) => Math.round((along - (grid.offset[axis] ?? 0)) / step) * step + (grid.offset[axis] ?? 0),
    );
    return this.showsWalls && apart(snapped, point) > STICKY * 0.7 ? point : snapped;
  }

  sketch(kind: ShapeKind, points: Point[]): void {
    this.draft = { kind, points };
    if (this.tool.name === "Ruler" || ["template", "light"].includes(this.variant?.mark ?? "")) void this.measure();
  }

  drag(from: Point, to: Point): void {
    const isFreehand = this.variant?.mark === "drawing" && this.variant.shape === "stroke";
    const drawn = this.draft?.points ?? [from];
    if (!isFreehand) this.sketch(this.variant?.shape ?? "box", [this.snap(from), this.snap(to)]);
    else if (drawn.length < MOST_POINTS && (!this.draft || apart(drawn.at(-1) ?? from, to) > 0.06))
      this.sketch("stroke", [...drawn, to]);
  }

  /** The last point of a ruler or a chain of walls follows the pointer. */
  hover(at: Point): void {
    if (this.draft) this.sketch(this.draft.kind, [...this.draft.points.slice(0, -1), this.snap(at)]);
  }

  click(point: Point): void {
    const [at, fixed] = [this.snap(point), this.draft?.points.slice(0, -1) ?? []];
    this.pick({});
    if (this.variant?.signal) this.table.signal({ kind: this.variant.signal, at });
    else if (this.variant?.shape === "spot") void this.addMark({ kind: "spot", points: [at] });
    else if (fixed.length && apart(fixed.at(-1) ?? at, at) < 0.2) this.draft = undefined;
    else if (this.tool.name === "Ruler") this.sketch("stroke", [...fixed, at, at]);
    else if (this.showsWalls) {
      this.sketch("stroke", [...fixed, at]);
      this.finish();
      this.sketch("stroke", [at, at]);
    }
  }

  finish(): void {
    const { draft: shape, variant, table } = this;
    const [from = [], to = from] = [shape?.points[0], shape?.points.at(-1)];
    if (!shape || (shape.points.length < 3 && apart(from, to) === 0)) return;
    if (variant?.wall) void table.send({ type: "edit_map", walls: [{ from, to, kind: variant.wall }] });
    else if (variant?.fog) void table.send({ type: "paint_fog", tool: variant.fog, shape });
    else if (variant?.mark) void this.addMark(shape);
    else if (this.tool === ALIGN) void table.send({ type: "align_grid", from, to, squares: this.squares });
  }

  editMark(
    edited: MarkView,
    { light, ...change }: Partial<Omit<Mark, "light"> & { light: Partial<Light> }>,
  ): Promise<boolean> {
    return this.table.amend(() => {
      const { is_stair, caught, ...mark } = this.table.view.marks.find(({ id }) => id === edited.id) ?? edited;
      return { type: "edit_map", marks: [{ ...mark, ...change, light: mark.light && { ...mark.light, ...light } }] };
    });
  }

  /** Every wall that ends there comes along, so that no gap opens. */
  moveEnd(end: Point, to: Point): Promise<boolean> {
    const moved = (point: Point): Point => (apart(point, end) < 1e-3 ? to : point);
    const joined = this.walls.filter((wall) => moved(wall.from) === to || moved(wall.to) === to);
    return this.table.send({
      type: "edit_map",
      walls: joined.map((wall) => ({ ...wall, from: moved(wall.from), to: moved(wall.to) })),
    });
  }

  splitWall(wall: Wall): Promise<boolean> {
    const cut = nearestOn(this.picked.at ?? wall.from, wall.from, wall.to);
    return this.table.send({
      type: "edit_map",
      walls: [
        { ...wall, to: cut },
        { ...wall, id: undefined, from: cut },
      ],
    });
  }

  async removePicked(): Promise<void> {
    const remove = [this.pickedMark, this.pickedWall].flatMap((thing) => thing?.id ?? []);
    if (remove.length) await this.table.send({ type: "edit_map", remove });
  }

  /** What needs words or a picture is picked as soon as it is made, so that its editor opens. */
  private async addMark(shape: Shape): Promise<void> {
    const [purpose = "drawing", [from = [], to = from]] = [this.variant?.mark, shape.points];
    const particular: Partial<Record<Mark["purpose"], Partial<Mark>>> = {
      text: { text: "Text" },
      prop: { icon: "chest", colour: "#3d2f1f" },
      terrain: { colour: "#6b4423" },
      area: { patch: { entry: this.land } },
      zone: { colour: "#e0625a" },
      darkness: { colour: "#7a5fb8" },
      light: {
        shape: { kind: "spot", points: [from] },
        light: { bright: apart(from, to) / 2, dim: apart(from, to), colour: this.colour },
      },
    };
    const mark = { purpose, shape, colour: this.colour, ...particular[purpose] };
    if (
      (await this.table.send({ type: "edit_map", marks: [mark] })) &&
      ["text", "pin", "prop", "zone"].includes(purpose)
    ) {
      this.take(SELECT);
      this.pick({ mark: this.table.lastCreated, isNew: true });
    }
  }

  private async measure(): Promise<void> {
    const body = this.draft;
    if (this.isMeasuring || !body) return;
    this.isMeasuring = true;
    this.measured = body.points;
    this.measurement = await answer(api.POST("/campaigns/{id}/measure", { params: this.table.params, body })).catch(
      () => undefined,
    );
    setTimeout(() => {
      this.isMeasuring = false;
      if (this.draft !== body) void this.measure();
    }, 60);
  }

  private async fetchWalls(): Promise<void> {
    const [scene, asked] = [this.table.scene?.id ?? "", ++this.fetches];
    const plan = await answer(
      api.GET("/campaigns/{id}/scenes/{scene}", { params: { path: { ...this.table.params.path, scene } } }),
    );
    if (asked === this.fetches) this.walls = plan.walls.filter(({ id }) => id !== NO_ID);
  }
}

export const [getTools, setTools] = createContext<Tools>();
