// The wire format of a simulation's input, as NSFsim's clients send it. Ranges here hold in every mode;
// those that depend on the modes or the machine are in inputRules.ts and stepRules.ts.
import { z } from 'zod';
import { Controllers, ControlSettings } from '../../solver/control';
import { FirstState, PlasmaModels, Sources } from '../../solver/runSpec';
import {
  Charge,
  Current,
  Field,
  MAX_STEPS,
  MAX_TABLE_POINTS,
  table,
  Temperature,
} from '../../solver/specValues';

export { MAX_STEPS, MAX_TABLE_POINTS };

const HEATER_NUMBERS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] as const;
export type HeaterKey = `${'ech' | 'inj'}${(typeof HEATER_NUMBERS)[number]}`;
export const HEATER_KEYS: readonly HeaterKey[] = (['ech', 'inj'] as const).flatMap((kind) =>
  HEATER_NUMBERS.map((number) => `${kind}${number}` as const),
);
export const AVERAGE_KEYS = [
  'bt_evolution',
  'ip_evolution',
  'n0_bndry',
  'ne_avg',
  'r_evolution',
  'z_evolution',
] as const;
export type AverageKey = (typeof AVERAGE_KEYS)[number];
export const PROFILE_KEYS = ['ne_profile', 'nz_profile', 'te_profile', 'ti_profile', 'zeff_profile'] as const;
export type ProfileKey = (typeof PROFILE_KEYS)[number];

const Density = z.number().max(1e4);
const Heater = z.array(z.number()).length(4).optional();

export const InputStep = z.object({
  step: z
    .int({
      error: ({ input }) =>
        input === undefined ? 'Step number is required' : 'Must be a valid integer number',
    })
    .min(0)
    .max(MAX_STEPS),
  signals: table().optional(),
  ...(Object.fromEntries(HEATER_KEYS.map((key) => [key, Heater])) as Record<HeaterKey, typeof Heater>),
  bt_evolution: Field.optional(),
  ip_evolution: Current.optional(),
  n0_bndry: Density.min(0).optional(),
  ne_avg: Density.positive().optional(),
  r_evolution: z.number().optional(),
  z_evolution: z.number().optional(),
  external_profile_norm_coords: table(z.number().min(0).max(1)).optional(),
  ne_profile: table(Density.positive()).optional(),
  nz_profile: table(Density.min(0)).optional(),
  te_profile: table(Temperature).optional(),
  ti_profile: table(Temperature).optional(),
  zeff_profile: table(Charge).optional(),
});
export type InputStep = z.infer<typeof InputStep>;

/** The key under which an input gives what NSFsim's keys cannot say, in the terms of a `RunSpec`. */
export const EXTENSION_KEY = 'separatrix';
export const Extension = z
  .strictObject({
    /** The time of step 0 in the output file [s], so that a run lines up with the shot that it starts from. */
    shotTime: z.number().min(-1e5).max(1e5),
    start: FirstState,
    plasma: PlasmaModels,
    sources: Sources,
    controllers: Controllers,
    ...ControlSettings.shape,
  })
  .partial();

export const SimulationInput = z.object({
  steps_num: z.int().min(1).max(MAX_STEPS),
  time_step: z.number().positive().max(100),
  ip_fixed_steps: z.int().min(0),
  param_mode: z.literal([1, 2, 6]),
  kinetics_mode: z.literal([0, 1, 2, 3, 4]),
  rho_initial: table().default([]),
  t_e_axis: Temperature,
  t_e_bndry: Temperature,
  t_i_axis: Temperature,
  t_i_bndry: Temperature,
  zeff_axis: Charge,
  zeff_bndry: Charge,
  alpha_p: z.number().optional(),
  alpha_ff: z.number().optional(),
  beta_p: z.number().optional(),
  beta_ff: z.number().optional(),
  plasma_pressure_derivative: table().default([]),
  plasma_current_derivative: table().default([]),
  r_mag: z.number(),
  z_mag: z.number(),
  center: z.number(),
  b_tor: Field,
  ip: Current,
  grid_coef: z.number().max(1),
  boundary_size: z.int().min(16).max(100),
  profile_size: z.int().min(8).max(64),
  external_profiles_size: z.int().min(0).optional(),
  density_mode: z.literal([0, 1]).optional(),
  vertical_stability_mode: z.literal([1, 2, 3, 4, 5, 6]),
  r_coefficients: table().default([]),
  z_coefficients: table().default([]),
  control_mode: z.literal([0, 1, 2]),
  passive_coils: z.array(z.int()).max(20).default([]),
  virtual_stability_key: z.literal([0, 1]),
  r_control_coils: z.array(z.int()).max(2).default([]),
  z_control_coils: z.array(z.int()).max(2).default([]),
  r_control_ref: z.number().optional(),
  z_control_ref: z.number().optional(),
  [EXTENSION_KEY]: Extension.optional(),
  steps: z.array(InputStep).max(MAX_STEPS).default([]),
});
export type SimulationInput = z.infer<typeof SimulationInput>;
