import type { Machine } from '../machine';

/** Even–odd rule, along a ray toward larger R. */
export function isInsideLimiter({ limiter }: Machine, r: number, z: number): boolean {
  let inside = false;
  limiter.forEach(([r1, z1], i) => {
    const [r2, z2] = limiter[(i + 1) % limiter.length];
    if (z1 > z !== z2 > z && r < r1 + ((z - z1) * (r2 - r1)) / (z2 - z1)) inside = !inside;
  });
  return inside;
}

/** The limiter's least and greatest coordinate [m]. */
export function limiterSpan({ limiter }: Machine, axis: 'r' | 'z'): [number, number] {
  const values = limiter.map((point) => point[axis === 'r' ? 0 : 1]);
  return [Math.min(...values), Math.max(...values)];
}

/** Why a coordinate cannot lie within the limiter, or nothing. `metres` is the length of its unit. */
export function outsideLimiter(
  machine: Machine,
  axis: 'r' | 'z',
  value: number,
  unit: { name: string; metres: number } = { name: 'm', metres: 1 },
): string | undefined {
  const [low, high] = limiterSpan(machine, axis).map((bound) => bound / unit.metres);
  if (value > low && value < high) return undefined;
  const [from, to] = [low, high].map((bound) => Number(bound.toPrecision(4)));
  return `must lie inside the limiter, between ${from} and ${to} ${unit.name}, not at ${value}`;
}
