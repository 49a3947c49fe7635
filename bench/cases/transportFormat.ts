// The input of a transport case. See docs/validation.md.
import { z } from 'zod';

const Numbers = z.array(z.number());
/** An entry that is absent, null or false is switched off. */
const optional = <Schema extends z.ZodType>(
  schema: Schema,
): z.ZodType<z.output<Schema> | undefined, unknown> =>
  z.preprocess((value) => (value === null || value === false ? undefined : value), schema.optional());
const Flag = z.boolean().nullish().transform(Boolean);
const Fit = z.object({ breaks: Numbers, coefficients: z.array(Numbers) });
const Kinetic = z.object({ te: z.number(), ti: z.number(), ne: z.number() });
export const Gaussian = z.object({ centre: z.number(), width: z.number().positive() });
const numbers = <Key extends string>(...keys: Key[]): Record<Key, z.ZodNumber> =>
  Object.fromEntries(keys.map((key) => [key, z.number()])) as Record<Key, z.ZodNumber>;
const tables = <Key extends string>(...keys: Key[]): Record<Key, typeof Numbers> =>
  Object.fromEntries(keys.map((key) => [key, Numbers])) as Record<Key, typeof Numbers>;

const Bounds = z
  .object(numbers('chi_min', 'chi_max', 'd_min', 'd_max', 'v_min', 'v_max'))
  .partial()
  .extend({ core_patch: optional(z.object(numbers('rho', 'chi_e', 'chi_i', 'd', 'v'))) });

export const TransportInput = z.object({
  geometry: z.object({
    ...numbers('r0', 'b0', 'toroidal_flux'),
    ...tables('rho', 'volume_derivative', 'grad_rho', 'grad_rho_squared', 'grad_rho_squared_over_r_squared'),
    ...tables('f', 'inverse_r_squared', 'r_in', 'r_out', 'triangularity'),
  }),
  species: z.object({
    ...numbers('main_mass', 'zeff'),
    tritium_fraction: optional(z.number()),
    impurities: optional(
      z.array(z.object({ ...numbers('fraction', 'mass'), charge_fit: Fit, cooling_fit: optional(Fit) })),
    ),
  }),
  ip: z.number(),
  initial: z.object(tables('te', 'ti', 'ne', 'q')),
  evolve: z.array(z.enum(['te', 'ti', 'ne', 'q'])),
  edge: Kinetic,
  pedestal: optional(Kinetic.extend({ rho: z.number().gt(0).lt(1) })),
  transport: z.discriminatedUnion('model', [
    Bounds.extend({ model: z.literal('constant'), ...tables('chi_e', 'chi_i', 'd', 'v') }),
    Bounds.extend({
      model: z.literal('critical-gradient'),
      ...numbers('stiffness', 'exponent', 'chi_i_over_chi_e', 'chi_i_over_d', 'r0_v_over_d'),
    }),
  ]),
  sources: z.object({
    ...{
      exchange: Flag,
      ohmic: Flag,
      bootstrap: Flag,
      fusion: Flag,
      bremsstrahlung: Flag,
      impurity_radiation: Flag,
    },
    heating: optional(Gaussian.extend(numbers('power', 'electron_fraction'))),
    current_drive: optional(Gaussian.extend(numbers('current'))),
    pellet: optional(Gaussian.extend(numbers('rate'))),
    beam_particles: optional(Gaussian.extend(numbers('rate'))),
    gas_puff: optional(z.object(numbers('rate', 'decay_length'))),
  }),
  times: Numbers.min(1),
  rho: Numbers,
});
export type TransportInput = z.infer<typeof TransportInput>;
