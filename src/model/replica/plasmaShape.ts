import type { Position } from './position';

/** R, Z and a are in millimetres. A severity of 0 rounds that end; any other makes a corner, sharper if smaller. */
export interface PlasmaShape {
  show: boolean;
  R: number;
  Z: number;
  a: number;
  upperElongation: number;
  lowerElongation: number;
  upperTriangularity: number;
  lowerTriangularity: number;
  upperXPointSeverity: number;
  lowerXPointSeverity: number;
}

export const DEFAULT_PLASMA_SHAPE: PlasmaShape = {
  show: false,
  R: 250,
  Z: 250,
  a: 100,
  upperElongation: 1.2,
  lowerElongation: 1.3,
  upperTriangularity: 0.2,
  lowerTriangularity: 0.5,
  upperXPointSeverity: 1,
  lowerXPointSeverity: 1,
};

const OUTLINE_POINTS = 201;

/**
 * R + a·(f·cos θ − δ·sin²θ), Z + a·κ·sin θ, with θ anticlockwise from the outboard midplane. δ and κ pass from
 * their lower to their upper value with sin θ, and f = S·|cos θ| − (S − 1)·cos²θ for a severity S above 0.
 */
export function plasmaPoint(shape: PlasmaShape, angle: number): Position {
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  const blend = (upper: number, lower: number): number => (upper + lower + sine * (upper - lower)) / 2;
  const severity = sine >= 0 ? shape.upperXPointSeverity : shape.lowerXPointSeverity;
  const narrowing = severity > 0 ? severity * Math.abs(cosine) - (severity - 1) * cosine ** 2 : 1;
  const triangularity = blend(shape.upperTriangularity, shape.lowerTriangularity);
  return {
    x: shape.R + shape.a * (narrowing * cosine - triangularity * sine ** 2),
    y: shape.Z + shape.a * blend(shape.upperElongation, shape.lowerElongation) * sine,
  };
}

/** From θ = 0 to 2π, so the last point repeats the first. Point 50 is the top, and 150 the bottom. */
export function plasmaOutline(shape: PlasmaShape): Position[] {
  return Array.from({ length: OUTLINE_POINTS }, (_, i) =>
    plasmaPoint(shape, (2 * Math.PI * i) / (OUTLINE_POINTS - 1)),
  );
}
