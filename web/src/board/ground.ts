/** All that lies under the tokens and belongs to one scene: its picture or floor, its grid, and its fog. */

import { Container, Graphics, Texture } from "pixi.js";
import type { ChunkView, Scene } from "../api/schema";
import { CellLayer, fogPalette, shadowPalette, sketchPalette } from "./cells.ts";
import { drawFloor } from "./floor.ts";
import { drawGrid } from "./grid.ts";
import { COLOUR, SQUARE } from "./paint.ts";
import { Tiles } from "./tiles.ts";

export interface Setting {
  scene: Scene;
  isGm: boolean;
  fogged: boolean;
  sketched: boolean;
  tileUrl: (tile: string) => string;
}

export class Ground {
  /** Props and glows go between these two. */
  readonly below = new Container();
  readonly above = new Container();
  readonly tiles: Tiles | undefined;
  private readonly layers: CellLayer[] = [];

  constructor(
    private readonly setting: Setting,
    onLoad: () => void,
  ) {
    const { scene, isGm, fogged, sketched, tileUrl } = setting;
    if (scene.mapless) return;
    if (scene.picture) {
      this.tiles = new Tiles(scene, scene.picture, tileUrl, onLoad);
      // Chunks and coarse tiles overhang the map's edge.
      const [width, height, far] = [scene.columns * SQUARE, scene.rows * SQUARE, SQUARE * 16];
      const trim = new Graphics()
        .rect(width, 0, far, height + far)
        .rect(0, height, width, far)
        .fill(COLOUR.ink);
      this.below.addChild(this.tiles.layer, trim, drawGrid(scene));
    } else {
      this.below.addChild(drawFloor(scene, !sketched && !fogged && scene.lighting !== "dark"), drawGrid(scene));
      this.add(this.below, new CellLayer(scene, shadowPalette, "linear", 4));
      this.add(this.above, new CellLayer(scene, sketchPalette(sketched), "nearest"));
    }
    if (fogged) this.add(this.above, new CellLayer(scene, fogPalette(isGm), "linear"));
  }

  showCells(chunks: ChunkView[]): void {
    for (const layer of this.layers) layer.show(chunks);
    if (this.tiles) this.tiles.fog = this.setting.fogged && !this.setting.isGm ? chunks : undefined;
  }

  destroy(): void {
    for (const tile of this.tiles?.layer.children.filter(
      (tile) => "texture" in tile && tile.texture === Texture.EMPTY,
    ) ?? [])
      tile.destroy();
    for (const layer of [this.below, this.above]) layer.destroy({ children: true, texture: true, textureSource: true });
  }

  private add(parent: Container, layer: CellLayer): void {
    this.layers.push(layer);
    parent.addChild(layer.sprite);
  }
}
