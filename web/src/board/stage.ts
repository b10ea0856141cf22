/** The map's picture. It knows no rules: it is told who is where, and which squares to mark. It draws only on change. */

import "pixi.js/unsafe-eval";
import { autoDetectRenderer, Container, Graphics, type Renderer } from "pixi.js";
import type { CharacterView, ChunkView, Token } from "../api/schema";
import { Camera } from "./camera.ts";
import { Ground, type Setting } from "./ground.ts";
import { COLOUR, type Spot } from "./paint.ts";
import { Piece, type Ring } from "./piece.ts";

export class Stage {
  readonly camera = new Camera();
  readonly pieces = new Map<string, Piece>();
  /** Each is cleared and drawn again by {@link Stage.draw}. */
  private readonly pens = {
    marks: new Graphics(),
    reach: new Graphics(),
    walls: new Graphics(),
    draft: new Graphics(),
  };
  /** Each is emptied and filled again by {@link Stage.fill}. */
  private readonly shelves = { props: new Container(), glows: new Container() };
  private readonly floor = new Container();
  private readonly fog = new Container();
  private readonly names = new Container();
  private readonly bodies = new Container({ sortableChildren: true });
  /** As a render group, it is moved by the graphics card, so panning costs the same however much is on it. */
  private readonly world = new Container({ isRenderGroup: true });
  private readonly root = new Container({ children: [this.world] });
  private ground: Ground | undefined;
  private isDue = false;
  /** Called after each frame. */
  onFrame: () => void = () => {};

  private constructor(private readonly renderer: Renderer) {
    const { pens, shelves } = this;
    this.world.addChild(
      this.floor,
      shelves.props,
      shelves.glows,
      this.fog,
      pens.marks,
      pens.reach,
      pens.walls,
      this.names,
      this.bodies,
      pens.draft,
    );
  }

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

  showScene(setting: Setting): Ground {
    this.ground?.destroy();
    this.ground = new Ground(setting, () => this.redraw());
    this.floor.addChild(this.ground.below);
    this.fog.addChild(this.ground.above);
    return this.ground;
  }

  showCells(chunks: ChunkView[]): void {
    this.ground?.showCells(chunks);
    this.redraw();
  }

  draw(pen: keyof Stage["pens"], draw: (pen: Graphics) => void): void {
    draw(this.pens[pen].clear());
    this.redraw();
  }

  fill(shelf: keyof Stage["shelves"], fill: (shelf: Container) => void): void {
    for (const old of this.shelves[shelf].removeChildren()) old.destroy();
    fill(this.shelves[shelf]);
    this.redraw();
  }

  showTokens(
    tokens: Token[],
    characters: Map<string, CharacterView>,
    ring: (id: string) => Ring,
    portrait: (of: CharacterView) => string,
  ): void {
    const gone = new Set(this.pieces.keys());
    for (const token of tokens) {
      const character = characters.get(token.id);
      if (character)
        (this.pieces.get(token.id) ?? this.add(token)).show(token, character, ring(token.id), portrait(character));
      gone.delete(token.id);
    }
    for (const id of gone) {
      this.pieces.get(id)?.destroy();
      this.pieces.delete(id);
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
      const { camera, renderer } = this;
      this.isDue = false;
      const elapsed = performance.now() - asked;
      if ([...this.pieces.values()].filter((piece) => piece.glide(elapsed)).length) this.redraw();
      const corner = { x: renderer.screen.width, y: renderer.screen.height };
      this.ground?.tiles?.cover(
        camera.toBoard({ x: 0, y: 0 }),
        camera.toBoard(corner),
        camera.scale * renderer.resolution,
      );
      this.world.position.set(camera.x, camera.y);
      this.world.scale.set(camera.scale);
      renderer.render(this.root);
      this.onFrame();
    });
  }

  private add(token: Token): Piece {
    const piece = new Piece(token, () => this.redraw());
    this.pieces.set(token.id, piece);
    this.bodies.addChild(piece.body);
    this.names.addChild(piece.caption);
    return piece;
  }
}
