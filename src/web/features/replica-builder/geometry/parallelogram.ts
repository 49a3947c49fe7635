import { clamp } from 'es-toolkit';
import type { Position, Shape } from '../../../../model/replica/drawing';
import { cross, directionOf, distance, dot, minus, plus, tidy, towards } from './vectors';

export interface Sides {
  /** From the first corner to the second, and from there to the third [mm]. */
  first: number;
  second: number;
  /** Between those two sides, in degrees. */
  angle: number;
}

export const withFourthCorner = ([p0, p1, p2]: readonly Position[]): Position[] => [
  p0,
  p1,
  p2,
  tidy(minus(plus(p0, p2), p1)),
];

/** Undefined for a twin's conductor that is no parallelogram. */
export function sidesOf({ points }: Shape): Sides | undefined {
  if (points.length !== 4 || distance(withFourthCorner(points)[3], points[3]) > 0.01) return undefined;
  const [p0, p1, p2] = points;
  const [back, onward] = [minus(p0, p1), minus(p2, p1)];
  return {
    first: distance(p0, p1),
    second: distance(p1, p2),
    angle: directionOf({ x: dot(back, onward), y: Math.abs(cross(back, onward)) }),
  };
}

/** Keeps the first corner, the direction of the first side, and the way round that the corners run. */
export function withSides(shape: Shape, { first, second, angle }: Sides): Shape {
  const [p0, p1, p2] = shape.points;
  const heading = directionOf(minus(p1, p0));
  const sense = cross(minus(p1, p0), minus(p2, p1)) < 0 ? -1 : 1;
  const corner = tidy(plus(p0, towards(heading, first)));
  const next = tidy(plus(corner, towards(heading + sense * (180 - clamp(angle, 0, 180)), second)));
  const corners = withFourthCorner([p0, corner, next]);
  return { ...shape, points: shape.points.map((point, index) => ({ ...point, ...corners[index] })) };
}
