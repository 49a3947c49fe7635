// The solver lets its plasma pass through anything but the limiter, so conductors inside that are watched here.
import { distanceToCurve, type Point } from '../model/geometry/curves';
import { boundsOf, distance, edgesOf, encloses, type Outline } from '../model/geometry/outline';
import { cornersOf, type Machine } from '../model/machine';

/** Of the limiter's width. A wall that is drawn on the limiter may stand this far inside it. */
const LEEWAY = 0.01;
/** Along one edge. */
const MOST_POINTS = 200;

/** A conductor, by the points of its outline that lie inside the limiter. */
export interface Solid {
  kind: 'coil' | 'wall segment';
  name: string;
  points: Point[];
}

export interface Overlap extends Solid {
  /** One of its points that lies in the plasma. */
  at: Point;
}

function insideOf(outline: Outline): (point: Point) => boolean {
  const { left, right, bottom, top } = boundsOf(outline);
  return (point) =>
    point[0] > left && point[0] < right && point[1] > bottom && point[1] < top && encloses(outline, point);
}

/** Most machines have none. */
export function exposedSolids({ coils, passives, limiter }: Machine): Solid[] {
  const { left, right } = boundsOf(limiter);
  const leeway = LEEWAY * (right - left);
  const isInLimiter = insideOf(limiter);
  const isExposed = (point: Point): boolean => isInLimiter(point) && distanceToCurve(point, limiter) > leeway;
  const pointsOf = (outline: Outline): Point[] =>
    edgesOf(outline).flatMap(([from, to]) => {
      const count = Math.min(MOST_POINTS, Math.ceil(distance(from, to) / (2 * leeway)));
      const at = (share: number): Point => [
        from[0] + share * (to[0] - from[0]),
        from[1] + share * (to[1] - from[1]),
      ];
      return Array.from({ length: count }, (_, i) => at(i / count)).filter(isExposed);
    });
  const solids: Solid[] = [
    ...coils.map(({ name, parts }) => ({
      kind: 'coil' as const,
      name,
      points: parts.map(cornersOf).flatMap(pointsOf),
    })),
    ...passives.map(({ name, polygon }) => ({
      kind: 'wall segment' as const,
      name,
      points: pointsOf(polygon),
    })),
  ];
  return solids.filter(({ points }) => points.length > 0);
}

/** The first solid that reaches into a plasma's outline. */
export function overlappedSolid(solids: readonly Solid[], outline: Outline): Overlap | undefined {
  const isInside = insideOf(outline);
  for (const solid of solids) {
    const at = solid.points.find(isInside);
    if (at) return { ...solid, at };
  }
  return undefined;
}
