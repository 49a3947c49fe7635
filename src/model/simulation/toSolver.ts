// The one place where the wire format's units and modes become the solver's.
import type { Machine } from '../machine';
import type { AverageKey, HeaterKey, ProfileKey, SimulationInput } from './input';
import { effectiveParamMode, isUsed, PARAMETERS } from './parameters';
import type { CoilDrive, CurrentProfile, Heater, SolverSettings, StepControls } from './settings';

export const CENTIMETRE = { name: 'cm', metres: 0.01 };
const MEGAWATT = 1e6;
/** In `param_mode` 2, a smaller β would leave no pressure to make a density from. */
export const BETA_FLOOR = 0.01;

/** The control that each field of a step sets, and the SI value of the field's unit. */
export const AVERAGE_CONTROLS = {
  bt_evolution: ['toroidalField', 1],
  ip_evolution: ['plasmaCurrent', 1],
  n0_bndry: ['edgeNeutralDensity', 1e20],
  ne_avg: ['averageDensity', 1e19],
  r_evolution: ['targetR', 1],
  z_evolution: ['targetZ', 1],
} as const satisfies Record<AverageKey, [keyof StepControls, number]>;

export const PROFILE_CONTROLS = {
  ne_profile: ['electronDensity', 1e19],
  nz_profile: ['impurityDensity', 1e19],
  te_profile: ['electronTemperature', 1],
  ti_profile: ['ionTemperature', 1],
  zeff_profile: ['effectiveCharge', 1],
} as const satisfies Record<ProfileKey, [keyof StepControls, number]>;

export function toHeater(key: HeaterKey, [power, position, halfWidth, degree]: readonly number[]): Heater {
  const species = key.startsWith('ech') ? 'electrons' : 'ions';
  return { species, power: power * MEGAWATT, position, halfWidth, degree };
}

/** Currents go from the twin's signal unit to amperes per turn; voltages stay. */
export function toSignals(signals: readonly number[], input: SimulationInput, machine: Machine): number[] {
  return signals.map((signal, i) =>
    input.control_mode === 1 ? signal : signal / machine.coils[i].signal_turns,
  );
}

export function meshRatio({ grid_coef }: SimulationInput): number {
  return grid_coef < 1e-5 ? 0.95 : grid_coef;
}

function currentProfile(input: SimulationInput): CurrentProfile {
  const { alpha_p = 0, beta_p = 0, alpha_ff = 0, beta_ff = 0, rho_initial } = input;
  const mode = effectiveParamMode(input);
  if (mode === 1) return { kind: 'quadratic', pressure: [alpha_p, beta_p], field: [alpha_ff, beta_ff] };
  if (mode === 2) return { kind: 'exponential', alpha: alpha_p, beta: Math.max(beta_p, BETA_FLOOR) };
  const pprime = input.plasma_pressure_derivative;
  const psiNorm = rho_initial.length > 0 ? rho_initial : pprime.map((_, i) => i / (pprime.length - 1));
  return { kind: 'tables', psiNorm, pprime, ffprime: input.plasma_current_derivative };
}

export function coilDrives(input: SimulationInput, machine: Machine): CoilDrive[] {
  const passive = isUsed(PARAMETERS.passive_coils, input) ? input.passive_coils : [];
  const driven = input.control_mode === 1 ? 'voltage' : 'current';
  return machine.coils.map((_, i) => (passive.includes(i) ? 'passive' : driven));
}

/** For an input that `readInput` has accepted. */
export function toSolverSettings(input: SimulationInput, machine: Machine): SolverSettings {
  const feedback = (axis: 'r' | 'z'): SolverSettings['radialFeedback'] =>
    isUsed(PARAMETERS[`${axis}_control_coils`], input)
      ? {
          coils: input[`${axis}_control_coils`],
          target: (input[`${axis}_control_ref`] ?? 0) * CENTIMETRE.metres,
        }
      : null;
  const evolveDensity = input.kinetics_mode === 2 || input.kinetics_mode === 3;
  return {
    timeStep: input.time_step,
    plasmaCurrent: input.ip,
    toroidalField: input.b_tor,
    fieldRadius: input.center,
    guess: { r: input.r_mag, z: input.z_mag },
    currentProfile: currentProfile(input),
    plasma: {
      kind: 'kinetic',
      electronTemperature: { axis: input.t_e_axis, edge: input.t_e_bndry },
      ionTemperature: { axis: input.t_i_axis, edge: input.t_i_bndry },
      effectiveCharge: { axis: input.zeff_axis, edge: input.zeff_bndry },
      evolveTemperatures: input.kinetics_mode === 1 || input.kinetics_mode === 3,
      evolveDensity,
      holdAverageDensity: evolveDensity && input.density_mode === 1,
    },
    coilDrives: coilDrives(input, machine),
    radialFeedback: feedback('r'),
    verticalFeedback: feedback('z'),
    holdHeight: input.virtual_stability_key === 1,
    profilePoints: input.profile_size,
    meshRatio: meshRatio(input),
    outlinePoints: input.boundary_size - 1,
  };
}
