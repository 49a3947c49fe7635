import { z } from 'zod';

const Point = z.tuple([z.number(), z.number()]);
const Sensor = z.object({ name: z.string(), r: z.number().positive(), z: z.number() });

/** A rectangle of uniform current, centred on (r, z). Turns are signed and may be fractional. */
const CoilPart = z.object({
  r: z.number().positive(),
  z: z.number(),
  width: z.number().positive(),
  height: z.number().positive(),
  turns: z.number(),
});

const Coil = z.object({
  name: z.string(),
  resistance: z.number().positive(),
  /** A current signal is amperes per turn times this. */
  signal_turns: z.number().positive().default(1),
  parts: z.array(CoilPart).min(1),
});

/** A tokamak's geometry and circuits, in SI units. See docs/machines.md. */
export const Machine = z.object({
  key: z.string(),
  name: z.string(),
  fidelity: z.enum(['published', 'approximate', 'synthetic']),
  notes: z.string(),
  sources: z.array(z.object({ what: z.string(), from: z.string(), licence: z.string() })),
  domain: z.object({ r_min: z.number().positive(), r_max: z.number(), z_min: z.number(), z_max: z.number() }),
  coils: z.array(Coil).min(1),
  passives: z.array(
    z.object({ name: z.string(), polygon: z.array(Point).min(3), resistivity: z.number().positive() }),
  ),
  limiter: z.array(Point).min(3),
  flux_loops: z.array(Sensor),
  /** `angle_deg` is 0 along +R and 90 along +Z. */
  probes: z.array(Sensor.extend({ angle_deg: z.number() })),
  nominal: z.object({
    r0: z.number(),
    a: z.number(),
    kappa: z.number(),
    delta: z.number(),
    ip: z.number(),
    b_tor: z.number(),
  }),
});
export type Machine = z.infer<typeof Machine>;

export function totalTurns({ parts }: Machine['coils'][number]): number {
  return parts.reduce((sum, part) => sum + Math.abs(part.turns), 0);
}
