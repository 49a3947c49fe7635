import { union } from 'es-toolkit';
import type { Point } from './curves';

export interface ShapeHalf {
  elongation: number;
  triangularity: number;
  /** Whether this half ends in an X-point. */
  xPoint: boolean;
}

/** A plasma's shape by its usual parameters, in metres. */
export interface ShapeParameters {
  r: number;
  z: number;
  minorRadius: number;
  upper: ShapeHalf;
  lower: ShapeHalf;
}

export interface TargetShape {
  /** Points to put on the last closed surface. */
  outline: readonly Point[];
  /** Points at which to null the poloidal field. List them in the outline too, to put them on the boundary. */
  xPoints: readonly Point[];
}

const POINTS = 32;

type Side = 'upper' | 'lower';
const sideOf = (z: number, centre: { z: number }): Side => (z >= centre.z ? 'upper' : 'lower');

/**
 * R = r + a·(f·cos θ − δ·sin²θ) and Z = z + a·κ·sin θ. A rounded half has f = 1; in one with an X-point,
 * f falls to zero at the tip, which makes the corner.
 */
export function targetShape({ r, z, minorRadius, upper, lower }: ShapeParameters): TargetShape {
  const at = (angle: number): Point => {
    const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
    const { elongation, triangularity, xPoint } = sine >= 0 ? upper : lower;
    const narrowing = xPoint ? Math.abs(cosine) * (2 - Math.abs(cosine)) : 1;
    return [
      r + minorRadius * (narrowing * cosine - triangularity * sine * sine),
      z + minorRadius * elongation * sine,
    ];
  };
  return {
    outline: Array.from({ length: POINTS }, (_, i) => at((2 * Math.PI * i) / POINTS)),
    xPoints: [...(upper.xPoint ? [at(Math.PI / 2)] : []), ...(lower.xPoint ? [at((3 * Math.PI) / 2)] : [])],
  };
}

/**
 * A plasma's own boundary, stretched from its parameters to these, so that all else about its form stays. A half that
 * gains or loses an X-point is drawn anew.
 */
export function reshaped(present: TargetShape, shape: ShapeParameters): TargetShape {
  const from = measureShape(present.outline, present.xPoints);
  const isKept = (side: Side): boolean => from[side].xPoint === shape[side].xPoint;
  const moved = ([r, z]: Point): Point[] => {
    const side = sideOf(z, from);
    if (!isKept(side)) return [];
    const height = (z - from.z) / (from.minorRadius * from[side].elongation);
    const shear = (from[side].triangularity - shape[side].triangularity) * height * height;
    const width = (r - from.r) / from.minorRadius + shear;
    return [
      [shape.r + shape.minorRadius * width, shape.z + shape.minorRadius * shape[side].elongation * height],
    ];
  };
  const drawn = targetShape(shape);
  const isNew = ([, z]: Point): boolean => !isKept(sideOf(z, shape));
  const stride = Math.ceil(present.outline.length / POINTS);
  const sample = present.outline.filter((_, i) => i % stride === 0);
  return {
    outline: [...union(sample, present.xPoints).flatMap(moved), ...drawn.outline.filter(isNew)],
    xPoints: [...present.xPoints.flatMap(moved), ...drawn.xPoints.filter(isNew)],
  };
}

/** The parameters of a closed curve, to the millimetre, whose halves end in these X-points if in any. */
export function measureShape(outline: readonly Point[], xPoints: readonly Point[]): ShapeParameters {
  // An X-point that the outline repeats wins the tie.
  const points = [...xPoints, ...outline];
  const farthest = (measure: (point: Point) => number): Point =>
    points.reduce((best, point) => (measure(point) > measure(best) ? point : best));
  const [inner, outer] = [farthest(([r]) => -r), farthest(([r]) => r)];
  const [r, z] = [(inner[0] + outer[0]) / 2, (inner[1] + outer[1]) / 2];
  const minorRadius = (outer[0] - inner[0]) / 2;
  const round = (value: number): number => Number(value.toFixed(3));
  const half = (side: 1 | -1): ShapeHalf => {
    const tip = farthest(([, height]) => side * height);
    return {
      elongation: round((side * (tip[1] - z)) / minorRadius),
      triangularity: round((r - tip[0]) / minorRadius),
      xPoint: xPoints.includes(tip),
    };
  };
  return { r: round(r), z: round(z), minorRadius: round(minorRadius), upper: half(1), lower: half(-1) };
}
