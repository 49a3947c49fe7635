import type { Machine } from '../../src/model/machine';

export const RING_COILS = 24;

/**
 * An ideal machine for plasmas with exact solutions: a ring of coils and a wall round an elliptical plasma,
 * and a rectangular limiter that it touches on the inboard side alone.
 * @param inner @param outer the plasma's least and greatest radius
 */
export function ringMachine(inner: number, outer: number, halfHeight: number): Machine {
  const r0 = (inner + outer) / 2;
  const a = (outer - inner) / 2;
  const onRing = (scale: number, turn: number): [number, number] => [
    r0 + scale * a * Math.cos(2 * Math.PI * turn),
    scale * halfHeight * Math.sin(2 * Math.PI * turn),
  ];
  const [right, top] = [outer + 0.15 * a, 1.15 * halfHeight];
  return {
    key: 'ring',
    name: 'Ring',
    fidelity: 'synthetic',
    notes: '',
    sources: [],
    domain: { r_min: r0 - 1.4 * a, r_max: r0 + 1.5 * a, z_min: -1.45 * halfHeight, z_max: 1.45 * halfHeight },
    coils: Array.from({ length: RING_COILS }, (_, i) => {
      const [r, z] = onRing(2.2, i / RING_COILS);
      return {
        name: `C${i}`,
        resistance: 1e-3,
        signal_turns: 1,
        parts: [{ r, z, width: 0.1 * a, height: 0.1 * a, turns: 1 }],
      };
    }),
    passives: Array.from({ length: 24 }, (_, i) => ({
      name: `W${i}`,
      polygon: [
        onRing(1.85, i / 24),
        onRing(1.9, i / 24),
        onRing(1.9, (i + 1) / 24),
        onRing(1.85, (i + 1) / 24),
      ],
      resistivity: 1e-6,
    })),
    // prettier-ignore
    limiter: [[inner, -top], [right, -top], [right, top], [inner, top]],
    flux_loops: [],
    probes: [],
    nominal: { r0, a, kappa: halfHeight / a, delta: 0, ip: 1e6, b_tor: 2 },
  };
}
