import { z } from 'zod';
import { Magnetics } from '../../src/solver/magnetics';
import { TransportInput } from './transportFormat';

const Numbers = z.array(z.number());

const Plasma = z.object({
  /** Amperes per turn. */
  coil_currents: Numbers,
  ip: z.number(),
  b_tor: z.number(),
  b_tor_radius: z.number().positive(),
  psi_norm: Numbers.min(2),
  pprime: Numbers.min(2),
  ffprime: Numbers.min(2),
  initial_guess: z.object({
    r: z.number().positive(),
    z: z.number(),
    half_width: z.number().positive(),
    half_height: z.number().positive(),
  }),
});
export type PlasmaInput = z.infer<typeof Plasma>;

const Growth = Plasma.extend({ plasma_resistance: z.number().nonnegative() });
export type GrowthInput = z.infer<typeof Growth>;

const Evolve = Growth.extend({
  dt: z.number().positive(),
  steps: z.int().positive(),
  voltage_segments: z.array(z.object({ until_step: z.int(), voltages: Numbers })).min(1),
  times: Numbers,
});
export type EvolveInput = z.infer<typeof Evolve>;

const Vacuum = z.object({
  voltages: Numbers,
  times: Numbers,
  inductance_pairs: z.array(z.tuple([z.string(), z.string()])),
});
export type VacuumInput = z.infer<typeof Vacuum>;

const Tables = z.array(Numbers).min(1);
const Replay = z.object({
  b_tor: z.number(),
  b_tor_radius: z.number().positive(),
  times: Numbers.min(2),
  /** For each coil, at each time. */
  coil_currents: Tables,
  ip: Numbers,
  initial_passive_currents: z.record(z.string(), z.number()).optional(),
  profile_times: Numbers.min(1),
  psi_norm: Numbers.min(2),
  pprime: Tables,
  ffprime: Tables,
  axis_height: Numbers,
  flux_reference: z.string().optional(),
  flux_loop_names: z.array(z.string()).default([]),
  probe_names: z.array(z.string()).default([]),
});
export type ReplayInput = z.infer<typeof Replay>;

/** All that is read of a case in order to solve it. See docs/validation.md. */
export const Case = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('static'), machine: z.string(), input: Plasma }),
  z.object({ kind: z.literal('growth'), machine: z.string(), input: Growth }),
  z.object({ kind: z.literal('evolve'), machine: z.string(), input: Evolve }),
  z.object({ kind: z.literal('vacuum'), machine: z.string(), input: Vacuum }),
  z.object({ kind: z.literal('reconstruct'), machine: z.string(), input: Magnetics }),
  z.object({ kind: z.literal('replay'), machine: z.string(), input: Replay }),
  z.object({ kind: z.literal('transport'), input: TransportInput }),
]);
export type Case = z.infer<typeof Case>;

export type Quantity = number | boolean | readonly Quantity[];
export type Results = Record<string, Quantity>;
