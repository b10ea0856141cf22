/** Plain distances between points, for picking things up. Lengths that matter to play come from the server. */

import type { Point } from "../api/schema";

export function apart([ax = 0, ay = 0]: Point, [bx = 0, by = 0]: Point): number {
  return Math.hypot(bx - ax, by - ay);
}

/** A point moved as far as `to` is from `from`. */
export function shifted(point: Point, from: Point, to: Point): Point {
  return point.map((along, axis) => along + (to[axis] ?? 0) - (from[axis] ?? 0));
}

export function middle(from: Point, to: Point): Point {
  return from.map((along, axis) => (along + (to[axis] ?? 0)) / 2);
}

export function inBox(point: Point, corner: Point, opposite: Point): boolean {
  return point.every((along, axis) => (along - (corner[axis] ?? 0)) * (along - (opposite[axis] ?? 0)) <= 0);
}

export function nearestOn([x = 0, y = 0]: Point, [ax = 0, ay = 0]: Point, [bx = 0, by = 0]: Point): Point {
  const along = Math.min(
    1,
    Math.max(0, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2 || 1)),
  );
  return [ax + (bx - ax) * along, ay + (by - ay) * along];
}

export function fromSegment(point: Point, from: Point, to: Point): number {
  return apart(point, nearestOn(point, from, to));
}
