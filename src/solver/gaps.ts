import { mapValues } from 'es-toolkit/object';
import type { Point } from '../model/geometry/curves';
import { edgesOf } from '../model/geometry/outline';
import type { Machine } from '../model/machine';
import { STANDARD_GAPS } from './control';
import type { RunSpec } from './runSpec';

export interface GapLine {
  from: Point;
  toward: Point;
}

/** Where a ray from inside first meets the limiter. */
function wallAlong({ limiter }: Machine, [r, z]: Point, [dr, dz]: Point): Point {
  const reaches = edgesOf(limiter).flatMap(([[r0, z0], [r1, z1]]) => {
    const cross = dr * (z1 - z0) - dz * (r1 - r0);
    const reach = ((r0 - r) * (z1 - z0) - (z0 - z) * (r1 - r0)) / cross;
    const share = ((r0 - r) * dz - (z0 - z) * dr) / cross;
    return reach > 0 && share >= -1e-9 && share <= 1 + 1e-9 ? reach : [];
  });
  const nearest = Math.min(...reaches);
  return [r + nearest * dr, z + nearest * dz];
}

/** The standard ones first. */
export function gapLines(
  machine: Machine,
  { start, gaps = {} }: Pick<RunSpec, 'start' | 'gaps'>,
): Record<string, GapLine> {
  const guess: Point = [start.guess.r, start.guess.z];
  return {
    ...mapValues(STANDARD_GAPS, (direction) => ({
      from: wallAlong(machine, guess, direction),
      toward: guess,
    })),
    ...mapValues(gaps, ({ from, toward = guess }) => ({ from, toward })),
  };
}
