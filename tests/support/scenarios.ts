/** A third of a second on DIII-D, which is designed in about a second. */
export const SHORT_SCENARIO = {
  name: 'Short',
  twin: 'd3d2024',
  b_tor: 2,
  time_step: 0.005,
  shapes: { round: { r0: 1.617, a: 0.6, kappa: 1.2, delta: 0.1 } },
  keyframes: [
    { time: 0, ip: 4e5, shape: 'round', ne_avg: 1.5 },
    { time: 0.2, ip: 5e5, ne_avg: 1.8, ech1: [0, 0.2, 0.3, 2] },
    { time: 0.3, ech1: [0.3, 0.2, 0.3, 2] },
  ],
};
