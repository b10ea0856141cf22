/** What a click or a drag on the map does, with the tool in hand. */

import type { MarkView, Point, Wall } from "../api/schema";
import type { Hand } from "../table/hand.svelte.ts";
import type { Table } from "../table/table.svelte.ts";
import type { Tools } from "../tools/tools.svelte.ts";
import type { Drag } from "./gestures.ts";
import { apart, fromSegment, inBox, shifted } from "./measure.ts";
import { type Spot, toPoint, toSpot } from "./paint.ts";
import type { Piece } from "./piece.ts";
import type { Stage } from "./stage.ts";

const SIGNAL_GAP_MS = 60;
const MOST_SHOWN_DRAGGING = 8;

export class Hands {
  constructor(
    private readonly stage: Stage,
    private readonly table: Table,
    private readonly hand: Hand,
    private readonly tools: Tools,
  ) {}

  point(spot: Spot): Point {
    return toPoint(this.stage.camera.toBoard(spot));
  }

  /** Ten pixels of the screen, in squares. */
  private get slop(): number {
    return apart(this.point({ x: 0, y: 0 }), this.point({ x: 10, y: 0 }));
  }

  click(spot: Spot, { shiftKey, altKey }: MouseEvent): void {
    const { table, hand, tools } = this;
    const [at, piece] = [this.point(spot), this.stage.pieceAt(this.stage.camera.toBoard(spot))];
    if (altKey) table.signal({ kind: "ping", at });
    else if (tools.tool.name === "Walls" && !tools.draft && this.wallAt(at) && !this.endAt(at))
      tools.pick({ wall: this.wallAt(at), at });
    else if (tools.tool.name !== "Select") tools.click(at);
    else if (shiftKey && hand.draft && hand.offer?.aim === "path") hand.draft.via = [...(hand.draft.via ?? []), at];
    else if (shiftKey && piece && table.isGm) tools.toggleToken(piece.token.id, hand.character?.id);
    else {
      tools.pick({ mark: piece || hand.draft || hand.placing || hand.directing ? undefined : this.markAt(at)?.id });
      hand.pick(at, piece?.token.id);
    }
  }

  grab(spot: Spot, { shiftKey }: MouseEvent): Drag | undefined {
    const { table, tools } = this;
    const [at, piece] = [this.point(spot), this.stage.pieceAt(this.stage.camera.toBoard(spot))];
    const end =
      tools.tool.name === "Walls" && !tools.draft && tools.pickedWall ? this.endAt(at, [tools.pickedWall]) : undefined;
    if (end)
      return this.tracking(
        at,
        (to) => tools.sketch("stroke", [end, tools.snap(to)]),
        (to) => tools.moveEnd(end, tools.snap(to)),
      );
    if (tools.tool.name !== "Select")
      return tools.isDragged
        ? this.tracking(
            at,
            (to) => tools.drag(at, to),
            () => tools.finish(),
          )
        : undefined;
    if (shiftKey && table.isGm)
      return this.tracking(
        at,
        (to) => tools.sketch("box", [at, to]),
        (to) => tools.pick({ tokens: table.tokens.filter((token) => inBox(token.at, at, to)).map(({ id }) => id) }),
      );
    if (piece && table.controls(table.characters.get(piece.token.id)) && !piece.token.locked)
      return this.carrying(piece);
    const mark = tools.pickedMark;
    if (!mark || this.markAt(at)?.id !== mark.id) return undefined;
    const moved = (to: Point): Point[] => mark.shape.points.map((point) => shifted(point, at, to));
    return this.tracking(
      at,
      (to) => tools.sketch(mark.shape.kind, moved(to)),
      (to) => tools.editMark(mark, { shape: { ...mark.shape, points: moved(to) } }),
    );
  }

  private tracking(from: Point, move: (to: Point) => void, end: (to: Point) => unknown): Drag {
    move(from);
    return {
      move: (to) => move(this.point(to)),
      end: (to) => {
        if (to) end(this.point(to));
        this.tools.draft = undefined;
      },
    };
  }

  /** A dropped token stays where it was let go until the server has answered. */
  private carrying(piece: Piece): Drag {
    const { stage, table, hand, tools } = this;
    const character = piece.token.id;
    const group = tools.tokens.includes(character) ? tools.tokens.flatMap((id) => stage.pieces.get(id) ?? []) : [piece];
    const shown = group.slice(0, MOST_SHOWN_DRAGGING);
    let signalled = 0;
    if (group.length === 1) tools.pick({});
    hand.select(character);
    hand.isDragging = true;
    return {
      move: (to) => {
        for (const one of group) one.held = toSpot(shifted(one.token.at, piece.token.at, this.point(to)));
        hand.hover = this.point(to);
        stage.redraw();
        if (performance.now() - signalled < SIGNAL_GAP_MS * shown.length) return;
        signalled = performance.now();
        for (const { token, held } of shown)
          table.signal({ kind: "drag", character: token.id, at: held && toPoint(held) });
      },
      end: async (to) => {
        Object.assign(hand, { isDragging: false, hover: undefined });
        const goal = to && apart(this.point(to), piece.token.at) > 0.45 ? this.point(to) : undefined;
        if (goal && group.length > 1)
          await table.send({
            type: "edit_tokens",
            characters: tools.tokens,
            shift: shifted([0, 0], piece.token.at, goal),
          });
        else if (goal) await hand.drop(character, goal);
        for (const { token } of shown) table.signal({ kind: "drag", character: token.id });
        for (const one of group) one.held = undefined;
        stage.redraw();
      },
    };
  }

  private wallAt(at: Point): string | undefined {
    return this.tools.walls.find(({ from, to }) => fromSegment(at, from, to) < this.slop)?.id;
  }

  private endAt(at: Point, among: Wall[] = this.tools.walls): Point | undefined {
    return among.flatMap(({ from, to }) => [from, to]).find((end) => apart(end, at) < this.slop * 1.3);
  }

  /** Of those that this member can change, the smallest under a point. */
  private markAt(at: Point): MarkView | undefined {
    const isUnder = ({ shape: { kind, points } }: MarkView): boolean => {
      const [from = at, to = from] = [points[0], points.at(-1)];
      if (kind === "box") return inBox(at, from, to);
      if (kind === "circle") return apart(at, from) < apart(to, from);
      const width = { spot: 0.4, stroke: this.slop, line: 0.5, cone: apart(at, from) / 2 }[kind];
      return points.some((point, index) => fromSegment(at, point, points[index + 1] ?? point) < width);
    };
    const size = ({ shape: { points }, purpose }: MarkView): number =>
      apart(points[0] ?? at, points.at(-1) ?? at) + (purpose === "floor" ? 1e6 : 0);
    const marks = this.table.view.marks.filter((mark) => this.table.canEdit(mark) && mark.purpose !== "floor");
    return marks.filter(isUnder).sort((a, b) => size(a) - size(b))[0];
  }
}
