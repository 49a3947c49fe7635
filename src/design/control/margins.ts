/** Infinite, or 0 for the least gain, where there is no such bound. */
export interface Margins {
  /** The factors on the gain between which the loop stays stable. */
  leastGain: number;
  mostGain: number;
  /** [°] and [s] */
  phase: number;
  delay: number;
  /** The highest frequency at which the loop's gain is 1 [rad/s]. */
  crossover: number;
}

/** Between samples, the logarithms of gain and frequency, and the phase, are taken as straight lines. */
export function marginsOf(response: readonly { omega: number; real: number; imaginary: number }[]): Margins {
  const margins = { leastGain: 0, mostGain: Infinity, phase: Infinity, delay: Infinity, crossover: NaN };
  // The phase counts from the negative real axis.
  const samples = response
    .filter(({ omega }) => omega > 0)
    .map(({ omega, real, imaginary }) => ({
      omega,
      level: Math.log(Math.hypot(real, imaginary)),
      angle: Math.atan2(-imaginary, -real),
    }));
  samples.slice(1).forEach((to, i) => {
    const from = samples[i];
    const turn = Math.atan2(Math.sin(to.angle - from.angle), Math.cos(to.angle - from.angle));
    if (from.angle * (from.angle + turn) < 0) {
      const factor = Math.exp(-from.level + ((to.level - from.level) * from.angle) / turn);
      if (factor < 1) margins.leastGain = Math.max(margins.leastGain, factor);
      else margins.mostGain = Math.min(margins.mostGain, factor);
    }
    if (from.level * to.level >= 0) return;
    const share = from.level / (from.level - to.level);
    const angle = from.angle + share * turn;
    margins.crossover = from.omega * (to.omega / from.omega) ** share;
    margins.phase = Math.min(margins.phase, (180 / Math.PI) * Math.abs(angle));
    margins.delay = Math.min(margins.delay, (angle > 0 ? angle : angle + 2 * Math.PI) / margins.crossover);
  });
  // A loop that keeps its gain at every frequency stands no delay at all.
  return samples[samples.length - 1].level > 0 ? { ...margins, delay: 0 } : margins;
}
