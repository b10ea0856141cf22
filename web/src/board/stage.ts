/** The map's picture. It knows no rules: it is told who is where, and which squares to mark. It draws only on change. */

import "pixi.js/unsafe-eval";
import { autoDetectRenderer, Container, Graphics, type Renderer } from "pixi.js";
import type { CharacterView, Reach, Scene, Token } from "../api/schema";
import { Camera } from "./camera.ts";
import { drawFloor } from "./floor.ts";
import { COLOUR, type Spot, SQUARE, toSpot } from "./paint.ts";
import { Piece, type Ring } from "./piece.ts";

export class Stage {
  readonly camera = new Camera();
  readonly pieces = new Map<string, Piece>();
  /** Called after each frame. */
  onFrame: () => void = () => {};
  private readonly ground = new Container();
  private readonly reach = new Graphics();
  private readonly cursor = new Graphics();
  private readonly bodies = new Container({ sortableChildren: true });
  private readonly captions = new Container();
  private readonly root = new Container({
    children: [this.ground, this.reach, this.cursor, this.bodies, this.captions],
  });
  private isDue = false;

  private constructor(private readonly renderer: Renderer) {}

  static async on(canvas: HTMLCanvasElement): Promise<Stage> {
    const resolution = Math.min(devicePixelRatio, 2);
    return new Stage(
      await autoDetectRenderer({
        canvas,
        resolution,
        background: COLOUR.ink,
        antialias: !navigator.webdriver,
        eventMode: "none",
      }),
    );
  }

  resize(width: number, height: number): void {
    this.renderer.resize(width, height);
    this.redraw();
  }

  showScene(scene: Scene): void {
    for (const old of this.ground.removeChildren()) old.destroy({ children: true, texture: true, textureSource: true });
    this.ground.addChild(drawFloor(scene));
    this.redraw();
  }

  showTokens(tokens: Token[], characters: Map<string, CharacterView>, ring: (id: string) => Ring): void {
    const gone = new Set(this.pieces.keys());
    for (const token of tokens) {
      const character = characters.get(token.id);
      if (character) (this.pieces.get(token.id) ?? this.add(token)).show(token, character, ring(token.id));
      gone.delete(token.id);
    }
    for (const id of gone) {
      this.pieces.get(id)?.destroy();
      this.pieces.delete(id);
    }
    this.redraw();
  }

  /** Teal for what costs one Action or none, pale for what costs more. */
  showReach(reach: Reach[]): void {
    this.reach.clear();
    for (const { at, actions } of reach) {
      const { x, y } = toSpot(at);
      const isNear = actions <= 1;
      this.reach.rect(x - SQUARE / 2, y - SQUARE / 2, SQUARE, SQUARE);
      this.reach.fill({ color: isNear ? COLOUR.teal : COLOUR.text, alpha: isNear ? 0.3 : 0.14 });
    }
    this.redraw();
  }

  /** Outlines the square under a spot. */
  showCursor(spot: Spot | undefined): void {
    this.cursor.clear();
    if (spot) {
      const corner = (along: number): number => Math.floor(along / SQUARE) * SQUARE;
      this.cursor
        .rect(corner(spot.x) + 2, corner(spot.y) + 2, SQUARE - 4, SQUARE - 4)
        .stroke({ color: COLOUR.text, width: 2 });
    }
    this.redraw();
  }

  pieceAt({ x, y }: Spot): Piece | undefined {
    const under = [...this.pieces.values()].filter(
      ({ body, radius }) => Math.hypot(body.x - x, body.y - y) <= radius + 5,
    );
    return under.sort((a, b) => b.body.zIndex - a.body.zIndex)[0];
  }

  redraw(): void {
    if (this.isDue) return;
    this.isDue = true;
    const asked = performance.now();
    requestAnimationFrame(() => {
      this.isDue = false;
      const moving = [...this.pieces.values()].filter((piece) => piece.glide(performance.now() - asked));
      if (moving.length) this.redraw();
      this.root.position.set(this.camera.x, this.camera.y);
      this.root.scale.set(this.camera.scale);
      this.renderer.render(this.root);
      this.onFrame();
    });
  }

  private add(token: Token): Piece {
    const piece = new Piece(token, () => this.redraw());
    this.pieces.set(token.id, piece);
    this.bodies.addChild(piece.body);
    this.captions.addChild(piece.caption);
    return piece;
  }
}
