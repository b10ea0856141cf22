/** The layers made of the server's cells: fog over any map, and the rooms and walls of a sketched one. */

import { CanvasSource, Sprite, Texture } from "pixi.js";
import type { ChunkView, Scene } from "../api/schema";
import { SQUARE } from "./paint.ts";

export const CHUNK_SQUARES = 8;
const SIDE = 64;
const LARGEST_TEXTURE = 4096;

/** One layer of a chunk as 0s and 1s, row by row. The API's description of `ChunkView` has the format. */
function decode(text: string | null | undefined): Uint8Array {
  const cells = new Uint8Array(SIDE * SIDE);
  const number = (index: number): number => {
    const code = text?.charCodeAt(index) ?? 0;
    return code - (code > 92 ? 49 : 48);
  };
  for (let [index, row, bit] = [0, 0, 0]; text && index < text.length; index++) {
    if (text[index] === ".") [row, bit] = [row + 1, 0];
    else if (text[index] === "*")
      for (let left = number(++index); left > 0; left--, row++)
        cells.copyWithin(row * SIDE, (row - 1) * SIDE, row * SIDE);
    else {
      bit ^= 1;
      cells.fill(bit, row * SIDE + number(index), (row + 1) * SIDE);
    }
  }
  return cells;
}

/** Little-endian, as `ImageData` is read through a `Uint32Array`. */
const rgba = (rgb: number, alpha: number): number =>
  (alpha << 24) | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);
const INK = 0x0b0f13;

/** Gives a chunk's colour for each cell. With no chunk, it is the colour of what the server said nothing of. */
export type Palette = (chunk: Partial<ChunkView>) => (cell: number) => number;

export function fogPalette(isGm: boolean): Palette {
  const [remembered, dim] = isGm ? [165, 85] : [150, 75];
  return (chunk) => {
    const [explored, shown, bright] = [decode(chunk.explored), decode(chunk.shown), decode(chunk.bright)];
    return (cell) => rgba(INK, bright[cell] ? 0 : shown[cell] ? dim : explored[cell] ? remembered : 255);
  };
}

export function sketchPalette(isSketched: boolean): Palette {
  return (chunk) => {
    const [floor, ink] = [decode(chunk.floor), decode(chunk.ink)];
    return (cell) => (ink[cell] ? rgba(0x4a443a, 255) : rgba(INK, isSketched && !floor[cell] ? 255 : 0));
  };
}

/** What the walls cast on the floor, once it is blurred. */
export const shadowPalette: Palette = (chunk) => {
  const ink = decode(chunk.ink);
  return (cell) => rgba(0, ink[cell] ? 255 : 0);
};

export class CellLayer {
  readonly sprite: Sprite;
  private readonly pen: CanvasRenderingContext2D;
  private readonly stamp = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  private drawn = new Map<string, ChunkView>();
  /** A chunk's side on the canvas. */
  private readonly side: number;

  /** A `coarseness` above 1 shrinks the canvas, which blurs it when it is stretched again. */
  constructor(
    scene: Scene,
    private readonly palette: Palette,
    scaleMode: "linear" | "nearest",
    coarseness = 1,
  ) {
    const [across, down] = [scene.columns, scene.rows].map((squares) => Math.ceil(squares / CHUNK_SQUARES)) as [
      number,
      number,
    ];
    this.side = Math.min(SIDE / coarseness, Math.floor(LARGEST_TEXTURE / Math.max(across, down)));
    const resource = Object.assign(document.createElement("canvas"), {
      width: across * this.side,
      height: down * this.side,
    });
    this.pen = resource.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
    this.pen.imageSmoothingQuality = "high";
    this.prepare({});
    for (let place = 0; place < across * down; place++) this.put(place % across, Math.floor(place / across));
    const texture = new Texture({ source: new CanvasSource({ resource, scaleMode }) });
    this.sprite = new Sprite({ texture, scale: (CHUNK_SQUARES * SQUARE) / this.side });
  }

  /** Draws only the chunks that changed. */
  show(chunks: ChunkView[]): void {
    const fresh = new Map(chunks.map((chunk) => [chunk.id, chunk]));
    const gone = [...this.drawn.values()].filter(({ id }) => !fresh.has(id)).map(({ x, y }) => ({ x, y }));
    for (const chunk of [...gone, ...chunks.filter((chunk) => this.drawn.get(chunk.id) !== chunk)]) {
      this.prepare(chunk);
      this.put(chunk.x, chunk.y);
    }
    this.drawn = fresh;
    this.sprite.texture.source.update();
  }

  private prepare(chunk: Partial<ChunkView>): void {
    const [image, colour] = [new ImageData(SIDE, SIDE), this.palette(chunk)];
    const pixels = new Uint32Array(image.data.buffer);
    for (let cell = 0; cell < pixels.length; cell++) pixels[cell] = colour(cell);
    this.stamp.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  }

  private put(x: number, y: number): void {
    const box = [x * this.side, y * this.side, this.side, this.side] as const;
    this.pen.clearRect(...box);
    this.pen.drawImage(this.stamp, ...box);
  }
}
