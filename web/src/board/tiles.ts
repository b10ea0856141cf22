/** A map's picture: only the tiles on the screen, at the zoom that it needs. */

import { Container, ImageSource, Sprite, Texture } from "pixi.js";
import type { ChunkView, Picture, Scene } from "../api/schema";
import { CHUNK_SQUARES } from "./cells.ts";
import { type Spot, SQUARE } from "./paint.ts";

const TILE = 512;
const KEPT = 60;

interface Tile {
  sprite: Sprite;
  /** What was explored of it when it was last asked for. */
  mask: string | undefined;
  checkedAgainst: ChunkView[] | undefined | null;
  isLoading: boolean;
}

export class Tiles {
  readonly layer = new Container({ sortableChildren: true });
  /** With fog, a tile is fetched again when more of it is explored. */
  fog: ChunkView[] | undefined;
  private readonly tiles = new Map<string, Tile>();
  private readonly top: number;
  /** The board's pixels for each of the picture's. */
  private readonly stretch: Spot;

  constructor(
    scene: Scene,
    private readonly picture: Picture,
    private readonly url: (tile: string) => string,
    private readonly onLoad: () => void,
  ) {
    this.top = Math.max(0, Math.ceil(Math.log2(Math.max(picture.width, picture.height) / TILE)));
    this.stretch = { x: (scene.columns * SQUARE) / picture.width, y: (scene.rows * SQUARE) / picture.height };
  }

  /** The coarsest tile is always there, beneath those still loading. */
  cover(from: Spot, to: Spot, screenPixels: number): void {
    const level = Math.min(this.top, Math.max(0, Math.floor(0.3 - Math.log2(screenPixels * this.stretch.x))));
    const span = (axis: "x" | "y", pixels: number): number[] => {
      const size = TILE * 2 ** level;
      const [first, last] = [
        Math.max(0, Math.floor(from[axis] / this.stretch[axis] / size)),
        Math.min((pixels - 1) / size, to[axis] / this.stretch[axis] / size),
      ];
      return Array.from({ length: Math.max(0, Math.floor(last) - first + 1) }, (_, index) => first + index);
    };
    const needed = new Set([this.want(this.top, 0, 0)]);
    for (const x of span("x", this.picture.width))
      for (const y of span("y", this.picture.height)) needed.add(this.want(level, x, y));
    const isReady = [...needed].every(({ isLoading }) => !isLoading);
    for (const [name, tile] of this.tiles) {
      tile.sprite.visible = needed.has(tile) || (!isReady && tile.sprite.visible);
      if (this.tiles.size > KEPT && !needed.has(tile) && !tile.isLoading) {
        this.tiles.delete(name);
        tile.sprite.destroy({ texture: tile.sprite.texture !== Texture.EMPTY, textureSource: true });
      }
    }
  }

  private want(level: number, x: number, y: number): Tile {
    const [name, size] = [`${level}/${x}/${y}`, TILE * 2 ** level];
    const tile = this.tiles.get(name) ?? this.add(name, level, x * size, y * size);
    if (tile.isLoading || tile.checkedAgainst === this.fog) return tile;
    const overlaps = (chunk: number, first: number, stretch: number): boolean =>
      (chunk + 1) * CHUNK_SQUARES * SQUARE > first * size * stretch &&
      chunk * CHUNK_SQUARES * SQUARE < (first + 1) * size * stretch;
    const under = this.fog?.filter(
      (chunk) => chunk.explored && overlaps(chunk.x, x, this.stretch.x) && overlaps(chunk.y, y, this.stretch.y),
    );
    const mask = under?.map(({ id, explored }) => id + explored).join() ?? "whole";
    tile.checkedAgainst = this.fog;
    if (mask && mask !== tile.mask) void this.load(tile, name);
    tile.mask = mask;
    return tile;
  }

  private add(name: string, level: number, left: number, top: number): Tile {
    const scale = { x: this.stretch.x * 2 ** level, y: this.stretch.y * 2 ** level };
    const sprite = new Sprite({ x: left * this.stretch.x, y: top * this.stretch.y, scale, zIndex: -level });
    const tile = { sprite: this.layer.addChild(sprite), mask: undefined, checkedAgainst: null, isLoading: false };
    this.tiles.set(name, tile);
    return tile;
  }

  private async load(tile: Tile, name: string): Promise<void> {
    tile.isLoading = true;
    try {
      const response = await fetch(this.url(name));
      if (response.status === 404) return;
      const resource = await createImageBitmap(await response.blob());
      if (tile.sprite.destroyed) return;
      const old = tile.sprite.texture;
      tile.sprite.texture = new Texture({ source: new ImageSource({ resource }) });
      if (old !== Texture.EMPTY) old.destroy(true);
    } catch {
      // The server is away or busy, so it is asked for again in a while.
      await new Promise((done) => setTimeout(done, 2000));
      Object.assign(tile, { mask: undefined, checkedAgainst: null });
    } finally {
      tile.isLoading = false;
      this.onLoad();
    }
  }
}
