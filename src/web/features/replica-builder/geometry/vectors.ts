import type { Position } from '../../../../model/replica/drawing';

export const plus = (a: Position, b: Position): Position => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Position, b: Position): Position => ({ x: a.x - b.x, y: a.y - b.y });
export const times = ({ x, y }: Position, factor: number): Position => ({ x: x * factor, y: y * factor });
export const midpoint = (a: Position, b: Position): Position => times(plus(a, b), 0.5);
export const dot = (a: Position, b: Position): number => a.x * b.x + a.y * b.y;
export const cross = (a: Position, b: Position): number => a.x * b.y - a.y * b.x;
export const distance = (a: Position, b: Position): number => Math.hypot(a.x - b.x, a.y - b.y);

const DEGREE = Math.PI / 180;

/** In degrees, anticlockwise from +R. */
export const directionOf = ({ x, y }: Position): number => Math.atan2(y, x) / DEGREE;

export function towards(degrees: number, length = 1): Position {
  return { x: length * Math.cos(degrees * DEGREE), y: length * Math.sin(degrees * DEGREE) };
}

/** How far along the line from a to b the point's foot lies: 0 at a, and 1 at b. */
export function shareAlong(point: Position, a: Position, b: Position): number {
  const edge = minus(b, a);
  return dot(minus(point, a), edge) / dot(edge, edge) || 0;
}

export function nearestOnSegment(point: Position, a: Position, b: Position): Position {
  return plus(a, times(minus(b, a), Math.max(0, Math.min(1, shareAlong(point, a, b)))));
}

/** The nearest point that is as far from a as from b. */
export function onBisector(point: Position, a: Position, b: Position): Position {
  return plus(point, times(minus(b, a), 0.5 - shareAlong(point, a, b)));
}

/** To the nanometre, which keeps rounding errors out of files and lets moved edges still meet. */
export const tidyNumber = (millimetres: number): number => Math.round(millimetres * 1e6) / 1e6 + 0;
export const tidy = ({ x, y }: Position): Position => ({ x: tidyNumber(x), y: tidyNumber(y) });
