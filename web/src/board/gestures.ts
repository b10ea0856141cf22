/** Turns pointers into clicks, drags, pans and pinches. */

import type { Spot } from "./paint.ts";

/** A press that travels less than this is a click. */
const SLOP = 6;

export interface Drag {
  move(to: Spot): void;
  /** With no spot, the drag was interrupted. */
  end(at?: Spot): void;
}

export interface Gestures {
  click(at: Spot, keys: MouseEvent): void;
  hover(at: Spot | undefined): void;
  /** What a drag from here would carry. With nothing, it pans. */
  grab(at: Spot, keys: MouseEvent): Drag | undefined;
  pan(x: number, y: number): void;
  zoom(factor: number, pivot: Spot): void;
}

const apart = (a: Spot, b: Spot): number => Math.hypot(a.x - b.x, a.y - b.y);

export function listen(element: HTMLElement, gestures: Gestures): void {
  const pointers = new Map<number, Spot>();
  /** Where the press began, for as long as it could still be a click. */
  let pressed: Spot | undefined;
  let drag: Drag | undefined;

  const spot = (event: MouseEvent): Spot => {
    const { left, top } = element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };

  const release = (at?: Spot): void => {
    drag?.end(at);
    drag = undefined;
    pressed = undefined;
  };

  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, spot(event));
    release();
    if (pointers.size === 1 && event.button === 0) pressed = spot(event);
  };

  element.onpointermove = (event) => {
    const [from, to] = [pointers.get(event.pointerId), spot(event)];
    if (!from) return gestures.hover(to);
    if (pressed && apart(pressed, to) < SLOP) return;
    if (pressed) drag = gestures.grab(pressed, event);
    pressed = undefined;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, to);
    if (drag) return drag.move(to);
    gestures.pan((to.x - from.x) / pointers.size, (to.y - from.y) / pointers.size);
    if (other)
      gestures.zoom(apart(to, other) / Math.max(1, apart(from, other)), {
        x: (to.x + other.x) / 2,
        y: (to.y + other.y) / 2,
      });
  };

  element.onpointerup = (event) => {
    pointers.delete(event.pointerId);
    if (pressed) gestures.click(spot(event), event);
    release(spot(event));
  };

  element.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    release();
  };

  element.onpointerleave = () => gestures.hover(undefined);
  element.oncontextmenu = (event) => event.preventDefault();
  element.onwheel = (event) => {
    event.preventDefault();
    gestures.zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.0015)), spot(event));
  };
}
