import type { RadialTable } from './settings';

export const blend = (from: number, to: number, share: number): number => from + (to - from) * share;

/** A table's values at rising points: linear between its own, and constant beyond them. */
export function resample({ rho, values }: RadialTable, points: readonly number[]): number[] {
  let next = 0;
  return points.map((point) => {
    while (next < rho.length && rho[next] <= point) next++;
    if (next === 0 || next === rho.length) return values[Math.max(next - 1, 0)];
    return blend(values[next - 1], values[next], (point - rho[next - 1]) / (rho[next] - rho[next - 1]));
  });
}
