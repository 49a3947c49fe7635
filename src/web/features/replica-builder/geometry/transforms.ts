// Each of these is affine, so it keeps a parallelogram one, and a curve through its control point.
import type { Position, Shape } from '../../../../model/replica/drawing';
import type { Bounds } from '../../../../model/replica/outline';
import { centreOf, sizeOf } from './measure';
import { minus, plus, tidy, towards } from './vectors';

export type Transform = (position: Position) => Position;

/** [mm] */
export const SMALLEST_SIZE = 10;

export function transformed(shape: Shape, transform: Transform): Shape {
  return { ...shape, points: shape.points.map((point) => ({ ...point, ...tidy(transform(point)) })) };
}

export const shift =
  (by: Position): Transform =>
  (position) =>
    plus(position, by);

export const mirrorInMidplane: Transform = ({ x, y }) => ({ x, y: -y });

/** Anticlockwise. */
export function turn(centre: Position, degrees: number): Transform {
  const { x: cosine, y: sine } = towards(degrees);
  return (position) => {
    const { x, y } = minus(position, centre);
    return plus(centre, { x: x * cosine - y * sine, y: x * sine + y * cosine });
  };
}

/**
 * Gives a box a new size. `side` is 1 or -1 along an axis where that side moves and the other stays, and 0 where
 * both move. Nothing shrinks below the smallest size, or at all if it is below it already.
 */
export function resize(box: Bounds, wanted: Position, side: Position, keepsAspect = false): Transform {
  const [size, centre] = [sizeOf(box), centreOf(box)];
  const least = (axis: 'x' | 'y'): number => (size[axis] > 0 ? Math.min(1, SMALLEST_SIZE / size[axis]) : 0);
  const factorOf = (axis: 'x' | 'y'): number =>
    size[axis] > 0 ? Math.max(least(axis), wanted[axis] / size[axis]) : 1;
  const both = Math.max(factorOf('x'), factorOf('y'));
  const factor = keepsAspect ? { x: both, y: both } : { x: factorOf('x'), y: factorOf('y') };
  const fixed = { x: centre.x - (side.x * size.x) / 2, y: centre.y - (side.y * size.y) / 2 };
  return ({ x, y }) => ({ x: fixed.x + (x - fixed.x) * factor.x, y: fixed.y + (y - fixed.y) * factor.y });
}
