// What "met" means.

/** Of the minor radius, and of the current. */
export const TOLERANCES = { outline: 0.03, x_point: 0.05, strike_point: 0.1, ip: 0.02 };
export type Target = keyof typeof TOLERANCES;

export const TARGET_NAMES: Record<Target, string> = {
  outline: 'boundary',
  x_point: 'X-point',
  strike_point: 'strike point',
  ip: 'current',
};

export const missedTargets = (errors: Record<Target, number | null>): Target[] =>
  (Object.keys(TOLERANCES) as Target[]).filter((target) => !((errors[target] ?? 0) <= TOLERANCES[target]));
