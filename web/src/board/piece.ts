/** A token as the board draws it. Its face is painted on a canvas, so it is smooth with antialiasing off. */

import { Container, Sprite, Texture } from "pixi.js";
import type { CharacterView, Token } from "../api/schema";
import { COLOUR, image, painted, type Spot, SQUARE, toSpot } from "./paint.ts";

const SHARPNESS = devicePixelRatio > 1 ? 3 : 2;
/** Room around the disc for its shadow, badges and name. */
const MARGIN = 44;
const GLIDE = 0.012;

export type Ring = "turn" | "held" | "target" | "chosen" | undefined;

type Pen = CanvasRenderingContext2D;

function disc(pen: Pen, { x, y }: Spot, radius: number, fill: string): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, Math.PI * 2);
  pen.fillStyle = fill;
  pen.fill();
}

function pill(pen: Pen, x: number, y: number, width: number, height: number, fill: string): void {
  pen.beginPath();
  pen.roundRect(x, y, width, height, height / 2);
  pen.fillStyle = fill;
  pen.fill();
}

/** A square picture centred on the token, with the pen's origin at that centre. */
function centred(radius: number, draw: (pen: Pen) => void): Texture {
  const side = (radius + MARGIN) * 2 * SHARPNESS;
  return painted(side, side, (pen) => {
    pen.setTransform(SHARPNESS, 0, 0, SHARPNESS, side / 2, side / 2);
    draw(pen);
  });
}

function drawBody(pen: Pen, character: CharacterView, radius: number, portrait: HTMLImageElement): void {
  pen.save();
  Object.assign(pen, { shadowColor: "#000a", shadowBlur: 7 * SHARPNESS, shadowOffsetY: 2 * SHARPNESS });
  disc(pen, { x: 0, y: 0 }, radius, character.down ? "#59616a" : character.colour);
  pen.restore();
  disc(pen, { x: 0, y: 0 }, radius - 2.5, COLOUR.panel);
  pen.globalAlpha = character.down ? 0.35 : 0.93;
  const fit = character.picture
    ? (radius * 2) / Math.min(portrait.width, portrait.height)
    : (radius * 1.28) / portrait.width;
  pen.save();
  pen.clip();
  pen.drawImage(
    portrait,
    (-portrait.width * fit) / 2,
    (-portrait.height * fit) / 2,
    portrait.width * fit,
    portrait.height * fit,
  );
  pen.restore();
  pen.globalAlpha = 1;
}

function drawBadges(pen: Pen, character: CharacterView, radius: number, badges: HTMLImageElement[]): void {
  badges.forEach((badge, index) => {
    const angle = Math.PI * 1.25 + (index * 21) / radius;
    const at = { x: Math.cos(angle) * (radius + 2), y: Math.sin(angle) * (radius + 2) };
    disc(pen, at, 10.5, COLOUR.redDeep);
    pen.drawImage(badge, at.x - 7, at.y - 7, 14, 14);
  });
  const health = character.pools.find(({ style }) => style === "health");
  if (health) {
    pill(pen, -22, radius - 3, 44, 7, COLOUR.ink);
    pill(
      pen,
      -21,
      radius - 2,
      (42 * health.left) / health.max,
      5,
      health.left * 3 > health.max ? COLOUR.green : COLOUR.red,
    );
  }
}

function drawName(pen: Pen, character: CharacterView, radius: number, elevation: number | undefined): void {
  Object.assign(pen, { font: "12px Inter", textAlign: "center", textBaseline: "middle" });
  const short = character.name.length > 18 ? `${character.name.slice(0, 17)}…` : character.name;
  const name = elevation ? `${short} ${elevation > 0 ? "↑" : "↓"}${Math.abs(elevation)}` : short;
  const width = Math.min(pen.measureText(name).width, radius * 2 + MARGIN * 2 - 14);
  pill(pen, -width / 2 - 6, radius + 6, width + 12, 17, "#0b0f13d9");
  pen.fillStyle = COLOUR.text;
  pen.fillText(name, 0, radius + 15, width);
}

const shapes = new Map<string, Texture>();

/** A white shape, shared by all tokens of a size and tinted by each. */
function shape(name: "ring" | "nose", radius: number): Texture {
  const texture =
    shapes.get(name + radius) ??
    centred(radius, (pen) => {
      Object.assign(pen, { fillStyle: "#fff", strokeStyle: "#fff", lineWidth: 3 });
      if (name === "nose") return pen.fill(new Path2D(`M${radius - 3} -8 L${radius + 10} 0 L${radius - 3} 8z`));
      Object.assign(pen, { shadowColor: "#fff", shadowBlur: 5 * SHARPNESS });
      pen.arc(0, 0, radius + 5, 0, Math.PI * 2);
      pen.stroke();
    });
  shapes.set(name + radius, texture);
  return texture;
}

const layer = (): Sprite => new Sprite({ anchor: 0.5, scale: 1 / SHARPNESS });

export class Piece {
  private readonly ring = layer();
  private readonly nose = layer();
  private readonly face = layer();
  private readonly labels = layer();
  readonly body = new Container({ children: [this.ring, this.nose, this.face] });
  /** Drawn beneath every token, so that no name covers a neighbour. */
  readonly caption = new Container({ children: [this.labels] });
  /** Where a hand holds it, instead of where the server says that it is. */
  held: Spot | undefined;
  /** Where someone else is dragging it. */
  private ghost: Spot | undefined;
  private fading: ReturnType<typeof setTimeout> | undefined;
  private drawnAs = "";

  constructor(
    public token: Token,
    private readonly onRepaint: () => void,
  ) {
    this.body.position.copyFrom(toSpot(token.at));
  }

  get radius(): number {
    return (this.token.width * SQUARE) / 2 - 5;
  }

  show(token: Token, character: CharacterView, ring: Ring, portrait: string): void {
    if (token.at !== this.token.at) this.ghost = undefined;
    if (token.scene !== this.token.scene) this.body.position.copyFrom(toSpot(token.at));
    this.token = token;
    this.body.alpha = token.hidden ? 0.45 : 1;
    this.body.zIndex = character.down ? 0 : 1;
    this.caption.alpha = token.hidden || character.down ? 0.7 : 1;
    const tints = { turn: COLOUR.bronze, held: COLOUR.text, target: COLOUR.teal, chosen: COLOUR.red };
    Object.assign(this.ring, { texture: shape("ring", this.radius), visible: !!ring, tint: tints[ring ?? "held"] });
    Object.assign(this.nose, {
      texture: shape("nose", this.radius),
      visible: !character.down,
      tint: character.colour,
      angle: token.facing,
    });

    const { name, colour, down, conditions, pools } = character;
    const look = JSON.stringify([name, portrait, colour, down, conditions, pools[0], token.width, token.elevation]);
    if (look === this.drawnAs) return;
    this.drawnAs = look;
    // An icon fails to load only while the server is away, and the next view then paints it.
    this.repaint(character, portrait, look).catch(() => {
      this.drawnAs = "";
    });
  }

  /** It goes home by itself, in case the end of the drag is never seen. */
  haunt(at: Spot | undefined): void {
    this.ghost = at;
    clearTimeout(this.fading);
    if (at) this.fading = setTimeout(() => this.haunt(undefined), 1_500);
    this.onRepaint();
  }

  /** Moves toward where it belongs. Says whether it is still on its way. */
  glide(elapsedMs: number): boolean {
    const goal = this.held ?? this.ghost ?? toSpot(this.token.at);
    const { position } = this.body;
    const isThere = !!this.held || Math.hypot(goal.x - position.x, goal.y - position.y) < 0.5;
    const part = isThere ? 1 : 1 - Math.exp(-GLIDE * elapsedMs);
    position.set(position.x + (goal.x - position.x) * part, position.y + (goal.y - position.y) * part);
    this.caption.position.copyFrom(position);
    return !isThere;
  }

  destroy(): void {
    this.drawnAs = "";
    this.discardPaint();
    this.body.destroy({ children: true });
    this.caption.destroy({ children: true });
  }

  private async repaint(character: CharacterView, url: string, look: string): Promise<void> {
    const badges = Promise.all(character.conditions.map((condition) => image(`/icons/${condition.icon}.svg`)));
    const [portrait, badgeIcons] = await Promise.all([
      image(url).catch(() => image("/icons/person.svg")),
      badges,
      document.fonts.load("12px Inter"),
    ]);
    if (look !== this.drawnAs) return;
    this.discardPaint();
    this.face.texture = centred(this.radius, (pen) => {
      drawBody(pen, character, this.radius, portrait);
      drawBadges(pen, character, this.radius, badgeIcons);
    });
    this.labels.texture = centred(this.radius, (pen) => drawName(pen, character, this.radius, this.token.elevation));
    // Mipmaps blur small text.
    this.labels.texture.source.autoGenerateMipmaps = false;
    this.onRepaint();
  }

  private discardPaint(): void {
    for (const sprite of [this.face, this.labels]) {
      const old = sprite.texture;
      sprite.texture = Texture.EMPTY;
      if (old !== Texture.EMPTY) old.destroy(true);
    }
  }
}
