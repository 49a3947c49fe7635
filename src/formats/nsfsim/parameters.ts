// Each parameter's unit, help, section and enabling rule, for the editor, the validator and the docs.
import { EXTENSION_KEY, HEATER_KEYS, type HeaterKey, type InputStep, type SimulationInput } from './input';

export type ParameterKey = Exclude<keyof SimulationInput, 'steps' | typeof EXTENSION_KEY>;
export type StepFieldKey = Exclude<keyof InputStep, 'step'>;

/** What the enabling rules read. An editor may pass an unfinished input. */
export type Modes = Partial<
  Record<
    'param_mode' | 'kinetics_mode' | 'control_mode' | 'vertical_stability_mode' | 'virtual_stability_key',
    unknown
  > &
    Record<
      'rho_initial' | 'plasma_pressure_derivative' | 'plasma_current_derivative' | typeof EXTENSION_KEY,
      unknown
    >
>;

export interface EnablingRule {
  /** Completes "Used with …". */
  text: string;
  holds(input: Modes): boolean;
}

export const SECTIONS = {
  general: 'General',
  transport: 'Initial and Boundary Conditions / Transport',
  equilibrium: 'Initial and Boundary Conditions / Equilibrium',
  firstState: 'Initial and Boundary Conditions / Density and Wall',
  models: 'Models',
  sources: 'Beams, Waves and Fuel',
  mesh: 'Mesh',
  control: 'Control / General',
  actuators: 'Control / Actuators',
  targets: 'Control / Targets',
  loops: 'Control / Current, Shape and Kinetics',
  supplies: 'Control / Supplies and Sensors',
  signals: 'Steps / Signals',
  heating: 'Steps / Heating',
  averages: 'Steps / Overwrite Externally',
  profiles: 'Steps / External Profiles',
} as const;

export interface Parameter {
  section: keyof typeof SECTIONS;
  /** `coils` is a list of coil indices, counted from 0. */
  kind: 'number' | 'integer' | 'choice' | 'numbers' | 'coils';
  /** Empty for a pure number. */
  unit: string;
  help: string;
  /** The values of a `choice` that run, with their meanings. */
  choices?: Readonly<Record<number, string>>;
  /** Stands in, with a warning, where the input has no value. */
  fallback?: number;
  /** Absent where the parameter always counts. */
  usedWith?: EnablingRule;
}

const isFilled = (list: unknown): boolean => Array.isArray(list) && list.length > 0;

/** The `param_mode` that takes effect: mode 6 without any table falls back to mode 1. */
export function effectiveParamMode(input: Modes): unknown {
  const tables = [input.rho_initial, input.plasma_pressure_derivative, input.plasma_current_derivative];
  return input.param_mode === 6 && !tables.some(isFilled) ? 1 : input.param_mode;
}

function modeIs(key: keyof Modes, ...values: number[]): EnablingRule {
  return {
    text: `${key} ${values.join(' or ')}`,
    holds: (input) => values.includes(input[key] as number),
  };
}

function shapedBy(...modes: number[]): EnablingRule {
  return {
    text: `param_mode ${modes.join(' or ')}`,
    holds: (input) => modes.includes(effectiveParamMode(input) as number),
  };
}

const withTables = modeIs('param_mode', 6);
const withRadialFeedback = modeIs('vertical_stability_mode', 3);
const withVerticalFeedback = modeIs('vertical_stability_mode', 3, 6);
const withWeights = modeIs('vertical_stability_mode', 5);
const withEvolvingDensity = modeIs('kinetics_mode', 2, 3);
const withHeldHeight: EnablingRule = {
  text: `${withVerticalFeedback.text}, or virtual_stability_key 1`,
  holds: (input) => withVerticalFeedback.holds(input) || input.virtual_stability_key === 1,
};

function withoutProfile(key: `${'electron' | 'ion'}TemperatureProfile`): EnablingRule {
  return {
    text: `no ${EXTENSION_KEY}.start.${key}`,
    holds: (input) =>
      (input[EXTENSION_KEY] as SimulationInput[typeof EXTENSION_KEY])?.start?.[key] === undefined,
  };
}
const forElectrons = { usedWith: withoutProfile('electronTemperatureProfile') };
const forIons = { usedWith: withoutProfile('ionTemperatureProfile') };

type Details = Pick<Parameter, 'choices' | 'fallback' | 'usedWith'>;
const inSection =
  (section: Parameter['section']) =>
  (kind: Parameter['kind'], unit: string, help: string, details: Details = {}): Parameter => ({
    section,
    kind,
    unit,
    help,
    ...details,
  });
const general = inSection('general');
const transport = inSection('transport');
const equilibrium = inSection('equilibrium');
const mesh = inSection('mesh');
const control = inSection('control');
const actuators = inSection('actuators');
const targets = inSection('targets');
const heating = inSection('heating');
const averages = inSection('averages');
const profiles = inSection('profiles');

/** In the order that an editor shows them. */
export const PARAMETERS: Readonly<Record<ParameterKey, Parameter>> = {
  steps_num: general('integer', '', 'Steps to run, counting step 0, the first equilibrium; 1 to 30000.', {
    fallback: 1,
  }),
  time_step: general('number', 's', 'Length of a step. Step n is at time n × time_step.'),
  ip_fixed_steps: general(
    'integer',
    '',
    'The plasma current stays at ip for this many steps, counting step 0, and then evolves by induction.',
  ),
  param_mode: general('choice', '', 'Where the first equilibrium takes its p′ and FF′ from.', {
    choices: {
      1: 'Set via alpha_p, alpha_ff, beta_p, and beta_ff',
      2: 'Set via alpha_p and beta_p',
      6: 'Set via plasma_pressure_derivative and plasma_current_derivative',
    },
  }),
  kinetics_mode: general('choice', '', 'Which profiles evolve. The current diffuses in every mode.', {
    choices: {
      0: 'All profiles fixed',
      1: 'Electron density fixed, temperature profiles calculated',
      2: 'Electron density calculated, temperature profiles fixed',
      3: 'All profiles calculated',
      4: 'Profiles set externally',
    },
  }),
  rho_initial: general(
    'numbers',
    '',
    'Normalised poloidal flux of the two tables, rising from 0 on the axis to 1 at the edge; not its square root. Uniform if empty.',
    { usedWith: withTables },
  ),

  t_e_axis: transport('number', 'eV', 'Electron temperature on the axis at step 0.', forElectrons),
  t_e_bndry: transport('number', 'eV', 'Electron temperature at the edge, throughout the run.', forElectrons),
  t_i_axis: transport('number', 'eV', 'Ion temperature on the axis at step 0.', forIons),
  t_i_bndry: transport('number', 'eV', 'Ion temperature at the edge, throughout the run.', forIons),
  zeff_axis: transport('number', '', 'Effective charge on the axis; at least 1.'),
  zeff_bndry: transport('number', '', 'Effective charge at the edge; linear in ρ from the axis.'),
  alpha_p: transport(
    'number',
    '',
    'Mode 1: p′ on the axis, before scaling to ip. Mode 2: the peaking α of the current.',
    { usedWith: shapedBy(1, 2) },
  ),
  alpha_ff: transport('number', '', 'FF′/μ0 on the axis, before scaling to ip.', { usedWith: shapedBy(1) }),
  beta_p: transport(
    'number',
    '',
    'Mode 1: the slope of p′ on the axis. Mode 2: the share β of the current that pressure drives.',
    { usedWith: shapedBy(1, 2) },
  ),
  beta_ff: transport('number', '', 'The slope of FF′/μ0 on the axis.', { usedWith: shapedBy(1) }),
  plasma_pressure_derivative: transport(
    'numbers',
    'Pa/(Wb/rad)',
    'p′ at rho_initial; positive for a peaked pressure.',
    { usedWith: withTables },
  ),
  plasma_current_derivative: transport('numbers', '(T·m)²/(Wb/rad)', 'FF′ at rho_initial, with F = R·Bφ.', {
    usedWith: withTables,
  }),

  r_mag: equilibrium('number', 'm', 'Radius at which to look for the magnetic axis.'),
  z_mag: equilibrium('number', 'm', 'Height at which to look for the magnetic axis.'),
  center: equilibrium('number', 'm', 'The radius at which b_tor applies, near the middle of the plasma.'),
  b_tor: equilibrium('number', 'T', 'Vacuum toroidal field at center, of either sign.'),
  ip: equilibrium('number', 'A', 'Plasma current at step 0, of either sign.'),

  grid_coef: mesh(
    'number',
    '',
    'Ratio of neighbouring cell widths in the outer half of the radial mesh: 1 is uniform, less is finer at the edge, and below 1e-5 means 0.95.',
  ),
  boundary_size: mesh('integer', '', 'The stored boundary has one point fewer than this; 16 to 100.', {
    fallback: 64,
  }),
  profile_size: mesh('integer', '', 'Radial points of the profiles; 8 to 64.', { fallback: 24 }),
  external_profiles_size: mesh(
    'integer',
    '',
    'Points of the external profiles. Optional: their own length counts.',
  ),

  density_mode: control('choice', '', 'Whether the average density may change.', {
    choices: { 0: 'Electron density evolves', 1: 'Average electron density fixed at the first step' },
    usedWith: withEvolvingDensity,
  }),
  vertical_stability_mode: control(
    'choice',
    '',
    'Built-in feedback on the position of the magnetic axis. The solver chooses its gains.',
    {
      choices: {
        1: 'No stabilization',
        3: 'Vertical and horizontal stabilization',
        6: 'Vertical stabilization',
      },
    },
  ),
  r_coefficients: control(
    'numbers',
    '',
    'One weight a coil, 0 to 1, for a feedback mode that does not run here.',
    { usedWith: withWeights },
  ),
  z_coefficients: control(
    'numbers',
    '',
    'One weight a coil, 0 to 1, for a feedback mode that does not run here.',
    { usedWith: withWeights },
  ),
  control_mode: control('choice', '', 'What the signals of the steps are.', {
    choices: { 0: 'Coil currents', 1: 'Coil voltages', 2: 'Coil currents, but some coils passive' },
  }),
  passive_coils: control(
    'coils',
    '',
    'Coils that carry only induced current. They keep their places in signals.',
    { usedWith: modeIs('control_mode', 2) },
  ),
  virtual_stability_key: control(
    'choice',
    '',
    'Holds the axis at its first height with a field that no coil makes.',
    {
      choices: { 0: 'No virtual stabilization', 1: 'Vertical stabilization by an artificial field' },
      fallback: 0,
    },
  ),

  r_control_coils: actuators('coils', '', 'One or two coils for radial feedback, driven alike.', {
    usedWith: withRadialFeedback,
  }),
  z_control_coils: actuators('coils', '', 'One or two coils for vertical feedback, driven oppositely.', {
    usedWith: withVerticalFeedback,
  }),

  r_control_ref: targets('number', 'cm', 'Radius to bring the magnetic axis to.', {
    usedWith: withRadialFeedback,
  }),
  z_control_ref: targets('number', 'cm', 'Height to bring the magnetic axis to.', {
    usedWith: withVerticalFeedback,
  }),
};

const heater = (species: string): Parameter =>
  heating(
    'numbers',
    'MW, ρ, ρ, 1',
    `${species} heating: power, position of the peak, half-width, degree. Power 0 switches it off.`,
    { usedWith: modeIs('kinetics_mode', 1, 3) },
  );

export const STEP_FIELDS: Readonly<Record<StepFieldKey, Parameter>> = {
  signals: inSection('signals')(
    'numbers',
    'A-turns or V',
    'One value a coil, in the order of the twin: currents, or voltages with control_mode 1. Required at step 0.',
  ),

  ...(Object.fromEntries(
    HEATER_KEYS.map((key) => [key, heater(key.startsWith('ech') ? 'Electron' : 'Ion')]),
  ) as Record<HeaterKey, Parameter>),

  bt_evolution: averages('number', 'T', 'Imposed vacuum toroidal field at center. It overrides b_tor.'),
  ip_evolution: averages('number', 'A', 'Imposed plasma current. It overrides ip and ip_fixed_steps.'),
  n0_bndry: averages('number', '1e20 m⁻³', 'Density of neutral main gas at the edge.', {
    usedWith: withEvolvingDensity,
  }),
  ne_avg: averages('number', '1e19 m⁻³', 'Imposed volume-averaged electron density.'),
  r_evolution: averages('number', 'm', 'Moving radial target, in place of r_control_ref.', {
    usedWith: withRadialFeedback,
  }),
  z_evolution: averages(
    'number',
    'm',
    'Moving vertical target, in place of z_control_ref or the first height.',
    { usedWith: withHeldHeight },
  ),

  external_profile_norm_coords: profiles(
    'numbers',
    '',
    'Rising ρ, 0 to 1, of the profiles of this step and of later steps that give none.',
  ),
  ne_profile: profiles('numbers', '1e19 m⁻³', 'Imposed electron density.'),
  nz_profile: profiles(
    'numbers',
    '1e19 m⁻³',
    'Imposed density of impurities, by default carbon, which sets the effective charge. Not together with zeff_profile.',
  ),
  te_profile: profiles('numbers', 'eV', 'Imposed electron temperature.'),
  ti_profile: profiles('numbers', 'eV', 'Imposed ion temperature.'),
  zeff_profile: profiles('numbers', '', 'Imposed effective charge.'),
};

/** Whether the chosen modes use a parameter. One that they do not use is accepted and ignored. */
export function isUsed({ usedWith }: Parameter, input: Modes): boolean {
  return usedWith?.holds(input) ?? true;
}
