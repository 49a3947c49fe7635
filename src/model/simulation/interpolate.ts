import type { RadialTable } from './settings';

export const blend = (from: number, to: number, share: number): number => from + (to - from) * share;

/** A table's values at rising points: linear between its own, and constant beyond them. */
export function resample({ rho, values }: RadialTable, points: ArrayLike<number>): number[] {
  const result: number[] = [];
  for (let i = 0, next = 0; i < points.length; i++) {
    while (next < rho.length && rho[next] <= points[i]) next++;
    const isBeyond = next === 0 || next === rho.length;
    const last = Math.max(next - 1, 0);
    result.push(
      isBeyond
        ? values[last]
        : blend(values[last], values[next], (points[i] - rho[last]) / (rho[next] - rho[last])),
    );
  }
  return result;
}
