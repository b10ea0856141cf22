/** What the board's parts share: its scale, its colours and its icons. */

import { CanvasSource, Texture } from "pixi.js";
import type { Point } from "../api/schema";

/** A square's side, in the board's own pixels. */
export const SQUARE = 64;

export interface Spot {
  x: number;
  y: number;
}

export function toSpot([x = 0, y = 0]: Point): Spot {
  return { x: x * SQUARE, y: y * SQUARE };
}

export function toPoint({ x, y }: Spot): Point {
  return [x / SQUARE, y / SQUARE];
}

const styles = getComputedStyle(document.documentElement);
const token = (name: string): string => styles.getPropertyValue(`--${name}`).trim();

export const COLOUR = {
  ink: token("ink"),
  panel: token("panel"),
  text: token("text"),
  bronze: token("bronze"),
  teal: token("teal"),
  green: token("green"),
  red: token("red"),
  redDeep: token("red-deep"),
};

/** A texture drawn once on a canvas, with mipmaps so that it stays smooth when the map is zoomed out. */
export function painted(width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void): Texture {
  const resource = Object.assign(document.createElement("canvas"), { width, height });
  draw(resource.getContext("2d") as CanvasRenderingContext2D);
  return new Texture({ source: new CanvasSource({ resource, autoGenerateMipmaps: true }) });
}

const images = new Map<string, Promise<HTMLImageElement>>();

/** Loaded once, unless that fails. */
export function image(src: string): Promise<HTMLImageElement> {
  const load = async (): Promise<HTMLImageElement> => {
    const element = Object.assign(new Image(), { src });
    await element.decode();
    return element;
  };
  const loading = images.get(src) ?? load();
  images.set(src, loading);
  loading.catch(() => images.delete(src));
  return loading;
}

/** Lays a radial gradient over the whole canvas. */
export function glow(pen: CanvasRenderingContext2D, { x, y }: Spot, radius: number, stops: [number, string][]): void {
  const gradient = pen.createRadialGradient(x, y, 0, x, y, radius);
  for (const [offset, colour] of stops) gradient.addColorStop(offset, colour);
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
}
