// Edits of a polygon's points. They keep the first point an anchor, and no two control points adjacent.
import { minBy, range } from 'es-toolkit';
import { anchor, type Position, type Shape, type ShapePoint } from '../../../../model/replica/drawing';
import { curvePoint } from '../../../../model/replica/outline';
import { distance, midpoint, nearestOnSegment, onBisector, shareAlong, tidy } from './vectors';

export const FEWEST_ANCHORS = 3;

const control = (position: Position): ShapePoint => ({ ...tidy(position), isCurveControl: true });

export interface Edge {
  /** The index of its first anchor. */
  start: number;
  from: Position;
  middle?: Position;
  to: Position;
}

/** The edge that leaves an anchor, or that passes through a control point. */
export function edgeAt({ points }: Shape, index: number): Edge {
  const start = points[index].isCurveControl ? index - 1 : index;
  const at = (step: number): ShapePoint => points[(start + step) % points.length];
  return at(1).isCurveControl
    ? { start, from: at(0), middle: at(1), to: at(2) }
    : { start, from: at(0), to: at(1) };
}

const pointOn = ({ from, middle, to }: Edge, t: number): Position =>
  curvePoint(from, middle ?? midpoint(from, to), to, t);

const CURVE_SAMPLES = 500;

/** Where a polygon passes closest to a position: on which edge, how far along it, and how far off. */
export function nearestOnPolygon(shape: Shape, position: Position): { edge: Edge; t: number; gap: number } {
  const places = shape.points.flatMap((point, index) => {
    if (point.isCurveControl) return [];
    const edge = edgeAt(shape, index);
    const gapAt = (t: number): number => distance(position, pointOn(edge, t));
    const t = edge.middle
      ? minBy(range(1, CURVE_SAMPLES), (step) => gapAt(step / CURVE_SAMPLES))! / CURVE_SAMPLES
      : shareAlong(nearestOnSegment(position, edge.from, edge.to), edge.from, edge.to);
    return [{ edge, t, gap: gapAt(t) }];
  });
  return minBy(places, ({ gap }) => gap)!;
}

/** Adds an anchor on an edge. A curve becomes two that follow it exactly. */
export function splitEdge(shape: Shape, edge: Edge, t: number): Shape {
  const added = anchor(tidy(pointOn(edge, t)));
  const points = edge.middle
    ? shape.points.toSpliced(
        edge.start + 1,
        1,
        control(pointOn(edge, t / 2)),
        added,
        control(pointOn(edge, (1 + t) / 2)),
      )
    : shape.points.toSpliced(edge.start + 1, 0, added);
  return { ...shape, points };
}

/** Gives a straight edge a control point. It starts on the bisector, since one near an end would fold the edge. */
export function curveEdge(shape: Shape, { start, from, to }: Edge, near: Position): Shape {
  return { ...shape, points: shape.points.toSpliced(start + 1, 0, control(onBisector(near, from, to))) };
}

/** An anchor takes the control points next to it along. Undefined if too few anchors would be left. */
export function withoutPoint(shape: Shape, index: number): Shape | undefined {
  const count = shape.points.length;
  const neighbours = [(index + 1) % count, (index + count - 1) % count];
  const points = shape.points.filter(
    (point, i) => i !== index && !(point.isCurveControl && neighbours.includes(i)),
  );
  const anchors = points.filter((point) => !point.isCurveControl);
  return anchors.length < FEWEST_ANCHORS ? undefined : { ...shape, points };
}

export function withPointAt(shape: Shape, index: number, position: Position): Shape {
  return { ...shape, points: shape.points.with(index, { ...shape.points[index], ...tidy(position) }) };
}
