/** A map with nothing uploaded: a tiled floor, a wall around it, and torchlight. */

import { Container, Graphics, Sprite, type Texture, TilingSprite } from "pixi.js";
import type { Floor, Scene } from "../api/schema";
import { glow, painted, type Spot, SQUARE } from "./paint.ts";

/** The pattern repeats after this many squares, each of this many pixels. */
const PATTERN = 16;
const PIXELS = 128;
const WALL = 15;
const LIGHT_PIXELS = 12;
const TORCH_SPACING = 9;

interface Look {
  hue: number;
  saturation: number;
  lightness: number;
  /** How much one square's lightness differs from the next. */
  variety: number;
  wall: string;
  isIndoors: boolean;
}

const LOOKS: Record<Floor, Look> = {
  stone: { hue: 41, saturation: 16, lightness: 46, variety: 8, wall: "#3d3932", isIndoors: true },
  sand: { hue: 39, saturation: 36, lightness: 56, variety: 2.5, wall: "#574733", isIndoors: false },
  grass: { hue: 88, saturation: 22, lightness: 33, variety: 2.5, wall: "#252e1f", isIndoors: false },
};

/** Seeded, so that everyone at the table sees the same cracks. */
function noise(): () => number {
  let state = 7;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

function paintSquare(pen: CanvasRenderingContext2D, floor: Floor, hasSlabs: boolean, random: () => number): void {
  const { hue, saturation, lightness, variety, isIndoors } = LOOKS[floor];
  const within = (): number => 6 + random() * (PIXELS - 18);
  pen.fillStyle = `hsl(${hue + (hasSlabs ? random() * 6 - 3 : 0)} ${saturation + 2}% ${lightness + (random() - 0.5) * (hasSlabs ? variety : 0)}%)`;
  pen.fillRect(0, 0, PIXELS, PIXELS);
  for (let speck = 0; speck < 46; speck++) {
    pen.fillStyle = random() < 0.65 ? "#00000012" : "#ffffff0f";
    const [long, short] = [3 + random() * 8, 1.5 + random() * 2];
    pen.fillRect(within(), within(), floor === "grass" ? short : long, floor === "grass" ? long : short);
  }
  if (isIndoors && random() < 0.13) {
    pen.beginPath();
    for (let [x, y] = [within(), 0]; y < PIXELS * 0.6; [x, y] = [x + random() * 22 - 11, y + 6 + random() * 14])
      pen.lineTo(x, y);
    pen.strokeStyle = "#00000030";
    pen.lineWidth = 1.5;
    pen.stroke();
  }
}

function pattern({ floor, grid }: Scene): Texture {
  return painted(PATTERN * PIXELS, PATTERN * PIXELS, (pen) => {
    const random = noise();
    for (let square = 0; square < PATTERN * PATTERN; square++) {
      pen.setTransform(1, 0, 0, 1, (square % PATTERN) * PIXELS, Math.floor(square / PATTERN) * PIXELS);
      paintSquare(pen, floor, grid.kind === "square", random);
    }
  });
}

/** In squares. They hang on the wall, so they are in no one's way. */
function torches({ columns, rows, floor }: Scene): Spot[] {
  const count = LOOKS[floor].isIndoors ? Math.ceil(columns / TORCH_SPACING) : 0;
  const along = Array.from({ length: count }, (_, index) => (columns * (index + 0.5)) / count);
  return along.flatMap((x) => [0, rows].map((y) => ({ x, y })));
}

function lighting(scene: Scene): Texture {
  const fineness = Math.min(LIGHT_PIXELS, 2048 / Math.max(scene.columns, scene.rows));
  const [width, height] = [Math.ceil(scene.columns * fineness), Math.ceil(scene.rows * fineness)];
  return painted(width, height, (pen) => {
    glow(pen, { x: width / 2, y: height / 2 }, Math.hypot(width, height) / 2, [
      [0.4, "#0b0f1300"],
      [1, "#0b0f1380"],
    ]);
    for (const { x, y } of torches(scene)) {
      glow(pen, { x: x * fineness, y: y * fineness }, 5.5 * fineness, [
        [0, "#ffb24dcc"],
        [0.35, "#f0a04859"],
        [1, "#f0a04800"],
      ]);
    }
    pen.shadowColor = "#000";
    pen.shadowBlur = fineness * 0.7;
    pen.lineWidth = 8;
    pen.strokeRect(-4, -4, width + 8, height + 8);
  });
}

/** An `isArena` floor is one open room, so it gets a wall and torches of its own. */
export function drawFloor(scene: Scene, isArena: boolean): Container {
  const size = { width: scene.columns * SQUARE, height: scene.rows * SQUARE };
  const wall = new Graphics()
    .roundRect(-WALL, -WALL, size.width + WALL * 2, size.height + WALL * 2, 6)
    .fill(LOOKS[scene.floor].wall)
    .rect(-2, -2, size.width + 4, size.height + 4)
    .fill("#000");
  const flames = new Graphics();
  for (const { x, y } of torches(scene)) {
    const centre = [x * SQUARE, y * SQUARE + (y ? WALL : -WALL) / 2] as const;
    flames
      .circle(...centre, 14)
      .fill("#33261a")
      .circle(...centre, 8)
      .fill("#ffcf70");
  }
  const tileScale = { x: SQUARE / PIXELS, y: SQUARE / PIXELS };
  const tiles = new TilingSprite({ texture: pattern(scene), tileScale, ...size });
  return new Container({
    children: isArena ? [wall, tiles, new Sprite({ texture: lighting(scene), ...size }), flames] : [tiles],
  });
}
