import { z } from 'zod';

const Magnitude = z.number().positive().max(1e9);
const Bound = z.number().min(-1e9).max(1e9);
const Limit = z.union(
  [
    Magnitude,
    z.tuple([Bound, Bound]).refine(([least, most]) => least <= 0 && most >= 0 && least < most, {
      params: { must: 'be [least, most], with 0 between them' },
    }),
  ],
  'It must be a magnitude above 0, or [least, most].',
);
export type Limit = z.infer<typeof Limit>;

/** A coil's power supply, in SI units. What is left out is ideal. */
export const Supply = z
  .object({
    /** In one turn. */
    current: Limit,
    voltage: Limit,
    /** Of the voltage [V/s]. */
    slew: z.number().positive().max(1e15),
    delay: z.number().min(0).max(10),
    /** The time constant of a first-order lag. */
    lag: z.number().min(0).max(10),
    /** Of a built-in twin's values. */
    basis: z.enum(['published', 'estimated']),
  })
  .partial();
export type Supply = z.infer<typeof Supply>;

export const rangeOf = (limit: Limit = Infinity): [least: number, most: number] =>
  typeof limit === 'number' ? [-limit, limit] : limit;

export const magnitudeOf = (limit: Limit | undefined): number | undefined =>
  typeof limit === 'object' ? Math.max(-limit[0], limit[1]) : limit;
