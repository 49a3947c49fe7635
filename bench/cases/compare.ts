import { distanceToCurve, greatestDistance, type Point } from '../../src/model/geometry/curves';
import type { Quantity, Results } from './format';

/** An array of tolerances goes entry by entry; one number covers everything under it. */
function misfit(ours: Quantity | undefined, expected: Quantity, tolerance: Quantity | undefined): number {
  if (typeof expected === 'boolean') return ours === expected ? 0 : Infinity;
  if (typeof expected === 'number') return Math.abs((ours as number) - expected) / (tolerance as number);
  if (!Array.isArray(ours) || ours.length !== expected.length) return Infinity;
  const each = expected.map((value, i) =>
    misfit(ours[i], value, Array.isArray(tolerance) ? tolerance[i] : tolerance),
  );
  return Math.max(0, ...each);
}

function quantityMisfit(
  key: string,
  ours: Quantity | undefined,
  expected: Quantity,
  tolerance: Quantity,
): number {
  if (ours === undefined) return Infinity;
  const isPoint = ['axis', 'limiter_contact', 'current_centroid'].includes(key);
  const depth = (value: Quantity): number => (Array.isArray(value) ? 1 + depth(value[0]) : 0);
  // A replay has one at each time.
  if (depth(expected) === (isPoint ? 2 : key === 'boundary' ? 3 : NaN)) {
    const each = (expected as Quantity[]).map((value, i) =>
      quantityMisfit(
        key,
        (ours as Quantity[])[i],
        value,
        Array.isArray(tolerance) ? tolerance[i] : tolerance,
      ),
    );
    return Math.max(...each);
  }
  if (isPoint) {
    return distanceToCurve(expected as Point, [ours as Point]) / (tolerance as number);
  }
  if (key === 'boundary')
    return greatestDistance(expected as Point[], ours as Point[]) / (tolerance as number);
  if (key !== 'x_points') return misfit(ours, expected, tolerance);
  const [found, wanted] = [ours as Point[], expected as Point[]];
  if (found.length !== wanted.length) return Infinity;
  const nearest = wanted.map((point) => Math.min(...found.map((other) => distanceToCurve(point, [other]))));
  return Math.max(0, ...nearest.map((distance) => distance / (tolerance as number)));
}

/** Each quantity's error as a fraction of its tolerance. Whatever is missing or not a number is infinite. */
export function misfits(ours: Results, expected: Results, tolerance: Results): Record<string, number> {
  return Object.fromEntries(
    Object.entries(expected).map(([key, value]) => {
      const fraction = quantityMisfit(key, ours[key], value, tolerance[key]);
      return [key, Number.isNaN(fraction) ? Infinity : fraction];
    }),
  );
}
