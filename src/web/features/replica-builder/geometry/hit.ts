import { minBy } from 'es-toolkit';
import type { Position, Shape } from '../../../../model/replica/drawing';
import type { ElementName } from '../../../../model/replica/elements';
import { boundsOf, signedArea, type Bounds } from '../../../../model/replica/outline';
import { centreOf, cornersOf, holds, meet, outlineOf, shapeBounds, sizeOf, widened } from './measure';
import { cross, distance, minus, nearestOnSegment } from './vectors';

/** These enclose other shapes, so they are drawn unfilled and are grasped by their edge. */
const HOLLOW: readonly ElementName[] = ['vessel', 'limiter', 'tf_coil'];

function edgesOf(shape: Shape): [Position, Position][] {
  return outlineOf(shape).map((point, index, all) => [point, all[(index + 1) % all.length]]);
}

function distanceToEdge(shape: Shape, point: Position): number {
  return edgesOf(shape).reduce(
    (nearest, [a, b]) => Math.min(nearest, distance(point, nearestOnSegment(point, a, b))),
    Infinity,
  );
}

export function encloses(shape: Shape, point: Position): boolean {
  if (shape.points.length < 3 || !holds(shapeBounds(shape), point)) return false;
  const crossings = edgesOf(shape).filter(
    ([a, b]) => a.y > point.y !== b.y > point.y && cross(minus(b, a), minus(point, a)) > 0 === b.y > a.y,
  );
  return crossings.length % 2 === 1;
}

const areaOf = (shape: Shape): number => Math.abs(signedArea(outlineOf(shape)));

/** The nearest shape whose edge is within reach. A filled shape round the point is never far. */
export function shapeAt(shapes: readonly Shape[], point: Position, reach: number): Shape | undefined {
  const near = shapes.flatMap((shape) => {
    if (!holds(widened(shapeBounds(shape), reach), point)) return [];
    const isCovered = !HOLLOW.includes(shape.element) && encloses(shape, point);
    const gap = distanceToEdge(shape, point);
    // A sensor that lies on a conductor must still be reachable, and is drawn some pixels wide.
    const rank = shape.points.length < 3 ? gap - reach / 2 : isCovered ? 0 : gap;
    return isCovered || gap <= reach ? [{ shape, rank }] : [];
  });
  return near.sort((a, b) => a.rank - b.rank || areaOf(a.shape) - areaOf(b.shape))[0]?.shape;
}

export function smallestAround(shapes: readonly Shape[], point: Position): Shape | undefined {
  return minBy(
    shapes.filter((shape) => encloses(shape, point)),
    areaOf,
  );
}

export function liesWithin(shape: Shape, box: Bounds): boolean {
  return cornersOf(shapeBounds(shape)).every((corner) => holds(box, corner));
}

/** Whether the box meets what is drawn of the shape. */
export function touches(shape: Shape, box: Bounds): boolean {
  if (!meet(shapeBounds(shape), box)) return false;
  const [centre, size] = [centreOf(box), sizeOf(box)];
  const meetsEdge = ([a, b]: [Position, Position]): boolean => {
    const edge = minus(b, a);
    const halfWidthAcross = (Math.abs(edge.x) * size.y + Math.abs(edge.y) * size.x) / 2;
    return meet(boundsOf([a, b]), box) && Math.abs(cross(edge, minus(centre, a))) <= halfWidthAcross;
  };
  return edgesOf(shape).some(meetsEdge) || (!HOLLOW.includes(shape.element) && encloses(shape, centre));
}
