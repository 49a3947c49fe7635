import { extent } from 'd3-array';
import { offsetFromCurve, type Point } from '../model/geometry/curves';

/** Carries one outline's extent along an axis to another's. */
function stretch(from: readonly Point[], to: readonly Point[], axis: 0 | 1): (value: number) => number {
  const [[low, high], [newLow, newHigh]] = [from, to].map(
    (points) => extent(points, (point) => point[axis]) as [number, number],
  );
  const factor = high > low ? (newHigh - newLow) / (high - low) : 0;
  return (value) => newLow + (value - low) * factor;
}

/**
 * The closed outline `share` of the way from one to another. A code may begin each at another point, go round the other
 * way and take more points, so their order says nothing. Each point moves to the other outline's nearest place, once
 * both are brought to one position and size.
 */
export function blendOutlines(from: readonly Point[], to: readonly Point[], share: number): Point[] {
  if (share > 0.5) return blendOutlines(to, from, 1 - share);
  const [alongR, alongZ] = [stretch(from, to, 0), stretch(from, to, 1)];
  return from.map(([r, z]) => {
    const moved: Point = [alongR(r), alongZ(z)];
    const [gapR, gapZ] = offsetFromCurve(moved, to);
    return [r + share * (moved[0] - gapR - r), z + share * (moved[1] - gapZ - z)];
  });
}
