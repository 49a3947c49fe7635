import type { Machine } from '../machine';
import { encloses } from './outline';

export function isInsideLimiter({ limiter }: Machine, r: number, z: number): boolean {
  return encloses(limiter, [r, z]);
}

/** The limiter's least and greatest coordinate [m]. */
export function limiterSpan({ limiter }: Machine, axis: 'r' | 'z'): [number, number] {
  const values = limiter.map((point) => point[axis === 'r' ? 0 : 1]);
  return [Math.min(...values), Math.max(...values)];
}

/** Why a coordinate cannot lie within the limiter, or nothing. `metres` is the length of its unit, and `slack` a share of the span. */
export function outsideLimiter(
  machine: Machine,
  axis: 'r' | 'z',
  value: number,
  unit: { name: string; metres: number } = { name: 'm', metres: 1 },
  slack = 0,
): string | undefined {
  const [low, high] = limiterSpan(machine, axis).map((bound) => bound / unit.metres);
  if (value > low - slack * (high - low) && value < high + slack * (high - low)) return undefined;
  const [from, to] = [low, high].map((bound) => Number(bound.toPrecision(4)));
  return `must lie inside the limiter, between ${from} and ${to} ${unit.name}, not at ${value}`;
}
