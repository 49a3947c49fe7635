import { range, sortBy, uniqWith } from 'es-toolkit';
import type { Point } from '../../model/geometry/curves';
import { boundsOf, distance } from '../../model/geometry/outline';
import type { ScenarioShape } from './schema';

const MILLER_POINTS = 32;

export interface Extent {
  r: number;
  z: number;
  minorRadius: number;
  halfHeight: number;
}

export function extentOf(outline: readonly Point[]): Extent {
  const { left, right, bottom, top } = boundsOf(outline);
  return {
    r: (left + right) / 2,
    z: (bottom + top) / 2,
    minorRadius: (right - left) / 2,
    halfHeight: (top - bottom) / 2,
  };
}

/** Anticlockwise and without repeats. Parameters give Miller's curve: R = r0 + a·cos(θ + asin δ·sin θ), Z = z0 + κ·a·sin θ. */
export function outlineOf(shape: ScenarioShape): Point[] {
  if ('outline' in shape) {
    const { r, z, minorRadius } = extentOf(shape.outline);
    const distinct = uniqWith(shape.outline, (a, b) => distance(a, b) <= 1e-4 * minorRadius);
    return sortBy(distinct, [(point) => Math.atan2(z - point[1], r - point[0])]);
  }
  const { r0, z0, a, kappa, delta } = shape;
  return range(MILLER_POINTS).map((i) => {
    const angle = (2 * Math.PI * i) / MILLER_POINTS;
    return [r0 + a * Math.cos(angle + Math.asin(delta) * Math.sin(angle)), z0 + kappa * a * Math.sin(angle)];
  });
}
