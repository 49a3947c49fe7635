import type { Position, Shape } from '../../../../model/replica/drawing';
import { boundsOf, flatten, type Bounds } from '../../../../model/replica/outline';

/** Remembers a result for as long as its shape lives, which is safe since shapes never change. */
function perShape<Result>(work: (shape: Shape) => Result): (shape: Shape) => Result {
  const results = new WeakMap<Shape, Result>();
  return (shape) => {
    if (!results.has(shape)) results.set(shape, work(shape));
    return results.get(shape)!;
  };
}

/** Under a pixel at the greatest zoom [mm]. */
const SCREEN_TOLERANCE = 0.05;

export const outlineOf = perShape(({ points }) => flatten(points, SCREEN_TOLERANCE));
export const shapeBounds = perShape((shape) => boundsOf(outlineOf(shape)));

export const cornersOf = ({ left, right, bottom, top }: Bounds): Position[] => [
  { x: left, y: bottom },
  { x: right, y: top },
];

export const boundsOfShapes = (shapes: readonly Shape[]): Bounds =>
  boundsOf(shapes.flatMap((shape) => cornersOf(shapeBounds(shape))));

export const sizeOf = (box: Bounds): Position => ({ x: box.right - box.left, y: box.top - box.bottom });

export const centreOf = (box: Bounds): Position => ({
  x: (box.left + box.right) / 2,
  y: (box.bottom + box.top) / 2,
});

export function widened({ left, right, bottom, top }: Bounds, by: number): Bounds {
  return { left: left - by, right: right + by, bottom: bottom - by, top: top + by };
}

export function holds(box: Bounds, { x, y }: Position): boolean {
  return x >= box.left && x <= box.right && y >= box.bottom && y <= box.top;
}

export function meet(a: Bounds, b: Bounds): boolean {
  return a.left <= b.right && b.left <= a.right && a.bottom <= b.top && b.bottom <= a.top;
}
