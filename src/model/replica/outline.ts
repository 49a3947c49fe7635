import { polygonArea } from 'd3-polygon';
import type { Position, ShapePoint } from './drawing';

/** How far a flattened curve may lie from the true one [mm]. */
const CURVE_TOLERANCE = 0.01;
/** Enough to hold that tolerance on an edge that bulges by 10 m. */
const MOST_PIECES = 1000;

/** Q = 2M − (A + B)/2: the Bézier point of the parabola from A to B that passes through M half-way. */
export function bezierPoint(from: Position, middle: Position, to: Position): Position {
  return { x: 2 * middle.x - (from.x + to.x) / 2, y: 2 * middle.y - (from.y + to.y) / 2 };
}

/** C(t) = (1 − t)²·A + 2t(1 − t)·Q + t²·B, written so that a coordinate shared by A, M and B stays exact. */
export function curvePoint(from: Position, middle: Position, to: Position, t: number): Position {
  const along = (a: number, m: number, b: number): number =>
    a + t * (b - a) + 4 * t * (1 - t) * (m - (a + b) / 2);
  return { x: along(from.x, middle.x, to.x), y: along(from.y, middle.y, to.y) };
}

/** A shape's corners, with each curved edge cut into straight pieces. The first point is not repeated. */
export function flatten(points: readonly ShapePoint[], tolerance = CURVE_TOLERANCE): readonly Position[] {
  if (!points.some((point) => point.isCurveControl)) return points;
  return points.flatMap((point, index): Position[] => {
    if (!point.isCurveControl) return [point];
    const [from, to] = [points[index - 1], points[(index + 1) % points.length]];
    const bulge = Math.hypot(point.x - (from.x + to.x) / 2, point.y - (from.y + to.y) / 2);
    // Each of n equal steps in t strays by bulge/n². An even n keeps the control point as a corner.
    const pieces = Math.min(MOST_PIECES, 2 * Math.max(1, Math.ceil(Math.sqrt(bulge / tolerance) / 2)));
    return Array.from({ length: pieces - 1 }, (_, i) =>
      2 * (i + 1) === pieces ? point : curvePoint(from, point, to, (i + 1) / pieces),
    );
  });
}

export interface Bounds {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

export function boundsOf(positions: Iterable<Position>): Bounds {
  const bounds = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  for (const { x, y } of positions) {
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x);
    bounds.bottom = Math.min(bounds.bottom, y);
    bounds.top = Math.max(bounds.top, y);
  }
  return bounds;
}

/** Positive for an outline that runs anticlockwise. */
export function signedArea(outline: readonly Position[]): number {
  // d3's y runs downwards.
  return -polygonArea(outline.map(({ x, y }) => [x, y]));
}
