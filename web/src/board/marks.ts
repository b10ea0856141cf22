/** Draws shapes, marks, doors and the GM's walls. */

import { type Container, type Graphics, Sprite, Texture } from "pixi.js";
import type { Door, Light, MarkView, Point, Purpose, Shape, Wall, WallKind } from "../api/schema";
import { COLOUR, glow, image, painted, type Spot, SQUARE, toSpot } from "./paint.ts";

export const WALL_COLOURS: Record<WallKind, string> = {
  wall: "#ffd166",
  door: "#6ea8ff",
  "secret-door": "#d08bff",
  window: "#7fe7dc",
  curtain: "#ff9ecb",
  "one-way": "#ff8f5a",
  object: "#b5e48c",
};

const FILLS: Partial<Record<Purpose, number>> = {
  template: 0.25,
  terrain: 0.28,
  zone: 0.14,
  darkness: 0.2,
  area: 0.38,
};

/** Adds a shape's outline to the path. The server's `ShapeKind` says what its points mean. */
export function trace(pen: Graphics, { kind, points }: Shape): Graphics {
  const spots = points.map(toSpot);
  const [from = { x: 0, y: 0 }, to = from] = [spots[0], spots.at(-1)];
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const beside = (end: Spot, distance: number): Spot => ({
    x: end.x - ((to.y - from.y) / length) * distance,
    y: end.y + ((to.x - from.x) / length) * distance,
  });
  switch (kind) {
    case "spot":
      return pen.circle(from.x, from.y, 20);
    case "box":
      return pen.poly([from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }]);
    case "circle":
      return pen.circle(from.x, from.y, length);
    case "cone":
      return pen.poly([from, beside(to, length / 2), beside(to, -length / 2)]);
    case "line":
      return pen.poly([
        beside(from, SQUARE / 2),
        beside(to, SQUARE / 2),
        beside(to, -SQUARE / 2),
        beside(from, -SQUARE / 2),
      ]);
    case "stroke":
      return pen.poly(spots, false);
  }
}

export function line(pen: Graphics, from: Point, to: Point): Graphics {
  const [start, end] = [toSpot(from), toSpot(to)];
  return pen.moveTo(start.x, start.y).lineTo(end.x, end.y);
}

export function drawMarks(pen: Graphics, marks: MarkView[]): void {
  for (const { purpose, shape, colour: color, gm_only } of marks) {
    const [fill, alpha] = [FILLS[purpose], gm_only ? 0.5 : 1];
    if (purpose === "area" && shape.kind === "stroke") {
      trace(pen, shape).stroke({ color, alpha: 0.35 * alpha, width: 30, cap: "round", join: "round" });
      trace(pen, shape).stroke({ color, alpha, width: 12, cap: "round", join: "round" });
    } else if (fill)
      trace(pen, shape)
        .fill({ color, alpha: fill * alpha })
        .stroke({ color, alpha: 0.8 * alpha, width: 2 });
    if (purpose === "drawing") trace(pen, shape).stroke({ color, alpha, width: 4, cap: "round", join: "round" });
  }
}

export function drawDoors(pen: Graphics, doors: Door[]): void {
  for (const { from, to } of doors.filter(({ state, secret }) => state !== "open" && !secret)) {
    line(pen, from, to).stroke({ color: "#2a1c10", width: 12 });
    line(pen, from, to).stroke({ color: "#9a6a38", width: 8 });
  }
}

export function drawWalls(pen: Graphics, walls: Wall[], withEnds: boolean): void {
  for (const [kind, color] of Object.entries(WALL_COLOURS)) {
    const ofKind = walls.filter((wall) => wall.kind === kind);
    for (const { from, to } of ofKind) {
      line(pen, from, to);
      const [[ax = 0, ay = 0], [bx = 0, by = 0]] = [from, to];
      const [x, y, tick] = [(ax + bx) / 2, (ay + by) / 2, 0.25 / Math.hypot(bx - ax, by - ay)];
      if (kind === "one-way") line(pen, [x, y], [x - (by - ay) * tick, y + (bx - ax) * tick]);
    }
    if (ofKind.length) pen.stroke({ color, width: 4 });
  }
  for (const { x, y } of withEnds ? walls.flatMap(({ from, to }) => [toSpot(from), toSpot(to)]) : [])
    pen.rect(x - 4, y - 4, 8, 8);
  if (withEnds && walls.length) pen.fill(COLOUR.text);
}

let halo: Texture | undefined;

/** The colour of a light. How far it truly reaches is in the fog above it. */
export function drawGlow(at: Point, { bright, dim, colour }: Light): Sprite {
  halo ??= painted(128, 128, (pen) =>
    glow(pen, { x: 64, y: 64 }, 64, [
      [0, "#fff"],
      [0.35, "#fff6"],
      [1, "#fff0"],
    ]),
  );
  const size = Math.min(Math.max(bright, dim), 8) * 2 * SQUARE;
  return new Sprite({
    texture: halo,
    anchor: 0.5,
    position: toSpot(at),
    width: size,
    height: size,
    tint: colour,
    alpha: 0.4,
    blendMode: "add",
  });
}

const props = new Map<string, Promise<Texture>>();

export async function drawProp(
  into: Container,
  { shape, colour, picture, gm_only }: MarkView,
  url: string,
): Promise<void> {
  const [from = { x: 0, y: 0 }, to = from] = shape.points.map(toSpot);
  const sprite = into.addChild(
    new Sprite({
      anchor: 0.5,
      x: (from.x + to.x) / 2,
      y: (from.y + to.y) / 2,
      alpha: gm_only ? 0.5 : 1,
      tint: picture ? "#fff" : colour,
    }),
  );
  props.set(url, props.get(url) ?? image(url).then((loaded) => Texture.from(loaded)));
  const texture = await props.get(url)?.catch(() => void props.delete(url));
  if (!texture || sprite.destroyed) return;
  sprite.texture = texture;
  sprite.scale.set(Math.min(Math.abs(to.x - from.x) / texture.width, Math.abs(to.y - from.y) / texture.height));
}
