/** Which part of the map is on the screen. */

import { type Spot, SQUARE } from "./paint.ts";

const [FARTHEST, NEAREST] = [0.015, 3];
/** Below this, a finger can't pick a token. */
const TOUCHABLE = 50 / SQUARE;

/** The part of the screen that no panel covers. */
export interface Clearing {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export class Camera {
  x = 0;
  y = 0;
  scale = 1;

  toBoard({ x, y }: Spot): Spot {
    return { x: (x - this.x) / this.scale, y: (y - this.y) / this.scale };
  }

  pan(x: number, y: number): void {
    this.x += x;
    this.y += y;
  }

  /** Keeps what is under `pivot` there. */
  zoom(factor: number, pivot: Spot): void {
    const under = this.toBoard(pivot);
    this.scale = Math.min(NEAREST, Math.max(FARTHEST, this.scale * factor));
    this.x = pivot.x - under.x * this.scale;
    this.y = pivot.y - under.y * this.scale;
  }

  /** The whole map, unless that would be too small to play on and there is someone to centre on. */
  fit(map: Spot, { left, top, right, bottom }: Clearing, interest?: Spot): void {
    const whole = Math.max(FARTHEST, Math.min((right - left) / map.x, (bottom - top) / map.y, 1.2));
    const isCramped = whole < TOUCHABLE * 0.6 && !!interest;
    const centre = isCramped ? interest : { x: map.x / 2, y: map.y / 2 };
    this.scale = isCramped ? TOUCHABLE : whole;
    this.centre(centre, { left, top, right, bottom });
  }

  centre(spot: Spot, { left, top, right, bottom }: Clearing): void {
    this.x = (left + right) / 2 - spot.x * this.scale;
    this.y = (top + bottom) / 2 - spot.y * this.scale;
  }

  /** Centres on a spot, along whichever axis it is out of sight. */
  reveal(spot: Spot, { left, top, right, bottom }: Clearing): void {
    const [x, y] = [spot.x * this.scale + this.x, spot.y * this.scale + this.y];
    const margin = (SQUARE / 2) * this.scale - 1;
    if (x < left + margin || x > right - margin) this.x += (left + right) / 2 - x;
    if (y < top + margin || y > bottom - margin) this.y += (top + bottom) / 2 - y;
  }
}
