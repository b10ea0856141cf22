/** The grid's lines, and the outline of one of its cells. */

import { TilingSprite } from "pixi.js";
import type { Grid, Scene } from "../api/schema";
import { painted, type Spot, SQUARE, toSpot } from "./paint.ts";

const ROOT_3 = Math.sqrt(3);
const PIXELS = 128;

/** The corners of the cell around a centre. With no grid, it is a square. */
export function cell({ kind }: Grid, { x, y }: Spot): Spot[] {
  const [sides, radius, turn] = kind.startsWith("hex")
    ? [6, SQUARE / ROOT_3, kind === "hex-rows" ? 0.5 : 0]
    : [4, SQUARE / Math.SQRT2, 0.5];
  const angles = Array.from({ length: sides }, (_, corner) => ((corner + turn) * Math.PI * 2) / sides);
  return angles.map((angle) => ({ x: x + Math.cos(angle) * radius, y: y + Math.sin(angle) * radius }));
}

/** One repeat of the pattern starts at a cell's centre. */
export function drawGrid({ grid, columns, rows }: Scene): TilingSprite {
  const repeat = {
    x: SQUARE * (grid.kind === "hex-columns" ? ROOT_3 : 1),
    y: SQUARE * (grid.kind === "hex-rows" ? ROOT_3 : 1),
  };
  const texture = painted(PIXELS, PIXELS, (pen) => {
    pen.scale(PIXELS / repeat.x, PIXELS / repeat.y);
    const centres =
      grid.kind === "square"
        ? [
            [0, 0],
            [1, 1],
          ]
        : [
            [0, 0],
            [1, 0],
            [0, 1],
            [1, 1],
            [0.5, 0.5],
          ];
    for (const [across = 0, down = 0] of centres) {
      const corners = cell(grid, { x: across * repeat.x, y: down * repeat.y });
      pen.moveTo(corners.at(-1)?.x ?? 0, corners.at(-1)?.y ?? 0);
      for (const { x, y } of corners) pen.lineTo(x, y);
    }
    pen.strokeStyle = "#00000047";
    pen.lineWidth = 1.3;
    pen.stroke();
  });
  const corner = toSpot(grid.offset);
  return new TilingSprite({
    texture,
    tileScale: { x: repeat.x / PIXELS, y: repeat.y / PIXELS },
    tilePosition: { x: corner.x + SQUARE / 2, y: corner.y + SQUARE / 2 },
    width: columns * SQUARE,
    height: rows * SQUARE,
    visible: grid.kind !== "none",
  });
}
