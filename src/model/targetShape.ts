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
