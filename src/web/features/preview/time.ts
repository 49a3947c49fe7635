export interface TimeUnit {
  name: string;
  /** Of them in a second. */
  scale: number;
}

/** The unit that suits a run of this length [s]. */
export function timeUnit(duration: number): TimeUnit {
  if (duration >= 10) return { name: 's', scale: 1 };
  return duration > 0 && duration < 1e-3 ? { name: 'µs', scale: 1e6 } : { name: 'ms', scale: 1e3 };
}

/** A step's time, with as many decimals as tell it from its neighbours. */
export function formatTime(step: number, timeStep: number, stepCount: number): string {
  const { name, scale } = timeUnit(timeStep * (stepCount - 1));
  const [digits, exponent] = (timeStep * scale).toExponential(2).split('e');
  const decimals = String(Number(digits)).slice(2).length - Number(exponent);
  return `${(step * timeStep * scale).toFixed(Math.min(9, Math.max(0, decimals)))} ${name}`;
}
