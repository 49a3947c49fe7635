// A current and a field that suit a plasma's size, for a machine that states none.
import { boundsOf, type Outline } from '../../model/geometry/outline';
import type { Machine } from '../../model/machine';
import { rounded } from '../../model/text/digits';

export type NominalShape = Pick<Machine['nominal'], 'r0' | 'a' | 'kappa' | 'delta'>;

const EDGE_SAFETY_FACTOR = 4;

/** [T] It passes near ISTTOK's 0.5 T, DIII-D's 2 T and ITER's 5.3 T. */
export function typicalField(majorRadius: number): number {
  return rounded(Math.min(6, 1.2 * majorRadius ** 0.8), 2);
}

/** [A] The current at which q95 is about 4, by the formula of the ITER physics design guidelines. */
export function typicalCurrent({ r0, a, kappa, delta }: NominalShape, field: number): number {
  // The formula's last factor overstates q95 in a spherical tokamak, so it is held at an aspect ratio of 2.
  const inverseAspect = Math.min(0.5, a / r0);
  const shaping = (1 + kappa ** 2 * (1 + 2 * delta ** 2 - 1.2 * delta ** 3)) / 2;
  const toroidicity = (1.17 - 0.65 * inverseAspect) / (1 - inverseAspect ** 2) ** 2;
  return rounded(((5e6 * a ** 2 * Math.abs(field)) / (r0 * EDGE_SAFETY_FACTOR)) * shaping * toroidicity, 2);
}

/** A plasma that fills the limiter's width. */
export function nominalInside(limiter: Outline): Machine['nominal'] {
  const { left, right, bottom, top } = boundsOf(limiter);
  const kappa = rounded(Math.min(1.6, (top - bottom) / (right - left)), 3);
  const shape = { r0: rounded((left + right) / 2), a: rounded((right - left) / 2), kappa, delta: 0 };
  const b_tor = typicalField(shape.r0);
  return { ...shape, ip: typicalCurrent(shape, b_tor), b_tor };
}
