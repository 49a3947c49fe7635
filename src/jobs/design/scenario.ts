// A plasma's first state, and the input that runs it.
import type { Point } from '../../model/curves';
import { rounded } from '../../model/digits';
import type { Machine } from '../../model/machine';
import { evenlySpaced } from '../../model/polylines';
import type { CurrentProfile } from '../../model/simulation/settings';
import { CENTIMETRE } from '../../model/simulation/toSolver';

export type ProfileTables = Extract<CurrentProfile, { kind: 'tables' }>;

export interface Kinetics {
  profile: ProfileTables;
  /** On the axis, and of both species at the edge [eV]. */
  electronTemperature: number;
  ionTemperature: number;
  edgeTemperature: number;
}

export interface Scenario extends Kinetics {
  current: number;
  field: number;
  fieldRadius: number;
  axis: Point;
  /** Amperes per turn. */
  coilCurrents: number[];
}

/** The coils of each feedback loop; none for a motion that is left free. */
export interface Steering {
  vertical: number[];
  radial: number[];
  /** Whether a field that no coil makes holds the height. */
  isArtificial: boolean;
}

export interface Plan {
  steering: Steering;
  steps: number;
  /** [s] */
  duration: number;
  /** Amperes per turn to add to each coil, at rising shares of the duration. */
  ramp?: { share: number; currents: number[] }[];
  /** Whether an artificial loop voltage holds the current. */
  holdsCurrent: boolean;
}

export const UNSTEERED: Steering = { vertical: [], radial: [], isArtificial: false };
export const FIRST_STEP: Plan = { steering: UNSTEERED, steps: 0, duration: 0, holdsCurrent: true };

export const TABLE_POINTS = 33;
const MU0 = 4e-7 * Math.PI;
const ELECTRON_VOLT = 1.602e-19;
const GREENWALD_SHARE = 0.3;
/** A small plasma at that density would have more pressure than its current can hold. */
const MOST_POLOIDAL_BETA = 0.4;

/** j ∝ [β R/R0 + (1 − β) R0/R]·(1 − ψn^m)^n */
export function peakedProfile(beta: number, radius: number, m: number, n: number): ProfileTables {
  const psiNorm = Array.from(evenlySpaced(0, 1, TABLE_POINTS));
  const levels = psiNorm.map((x) => (1 - x ** m) ** n);
  return {
    kind: 'tables',
    psiNorm,
    pprime: levels.map((level) => (level * beta) / radius),
    ffprime: levels.map((level) => level * MU0 * (1 - beta) * radius),
  };
}

/** A first guess at an ohmic plasma. Its temperature follows the built-in twins', from ISTTOK's to DIII-D's. */
export function ohmicKinetics({ r0, a, kappa, ip, b_tor }: Omit<Machine['nominal'], 'delta'>): Kinetics {
  const electronTemperature = Math.max(30, 1000 * Math.abs(b_tor) ** 0.65 * Math.sqrt(a));
  const ionTemperature = electronTemperature * Math.min(0.9, 0.3 + a);
  const density = (GREENWALD_SHARE * 1e14 * Math.abs(ip)) / (Math.PI * a * a);
  const pressure = (density * ELECTRON_VOLT * (electronTemperature + ionTemperature)) / 2;
  const poloidalField = (MU0 * ip) / (2 * Math.PI * a * Math.sqrt((1 + kappa * kappa) / 2));
  const beta = Math.min(MOST_POLOIDAL_BETA, (2 * MU0 * pressure) / poloidalField ** 2);
  return {
    profile: peakedProfile(beta, r0, 1.5, 1.2),
    electronTemperature,
    ionTemperature,
    edgeTemperature: Math.max(8, 0.04 * electronTemperature),
  };
}

function feedbackParameters({ vertical, radial, isArtificial }: Steering, [r, z]: Point): object {
  const target = (metres: number): number => Math.round((1e3 * metres) / CENTIMETRE.metres) / 1e3 + 0;
  return {
    vertical_stability_mode: radial.length > 0 ? 3 : vertical.length > 0 ? 6 : 1,
    virtual_stability_key: Number(isArtificial),
    ...(radial.length > 0 && { r_control_coils: radial, r_control_ref: target(r) }),
    ...(vertical.length > 0 && { z_control_coils: vertical, z_control_ref: target(z) }),
  };
}

/** In the wire format. */
export function inputOf({ coils }: Machine, scenario: Scenario, plan: Plan): Record<string, unknown> {
  const { profile, axis, coilCurrents } = scenario;
  const { steps, ramp = [] } = plan;
  const signals = (added: number[]): number[] =>
    coils.map(({ signal_turns }, i) => rounded((coilCurrents[i] + (added[i] ?? 0)) * signal_turns, 7));
  return {
    time_step: steps > 0 ? rounded(plan.duration / steps) : 1e-4,
    steps_num: steps + 1,
    ip_fixed_steps: plan.holdsCurrent ? steps + 1 : 0,
    param_mode: 6,
    kinetics_mode: 3,
    rho_initial: profile.psiNorm,
    plasma_pressure_derivative: profile.pprime.map((value) => rounded(value, 5)),
    plasma_current_derivative: profile.ffprime.map((value) => rounded(value, 5)),
    t_e_axis: rounded(scenario.electronTemperature, 3),
    t_e_bndry: rounded(scenario.edgeTemperature, 2),
    t_i_axis: rounded(scenario.ionTemperature, 3),
    t_i_bndry: rounded(scenario.edgeTemperature, 2),
    zeff_axis: 1.8,
    zeff_bndry: 1.8,
    r_mag: rounded(axis[0], 5),
    z_mag: Math.round(axis[1] * 1e5) / 1e5 + 0,
    center: rounded(scenario.fieldRadius, 6),
    b_tor: scenario.field,
    ip: scenario.current,
    grid_coef: 0.95,
    boundary_size: 64,
    profile_size: 24,
    density_mode: 1,
    control_mode: 0,
    ...feedbackParameters(plan.steering, axis),
    steps: [{ share: 0, currents: [] }, ...ramp].map(({ share, currents }) => ({
      step: Math.round(share * steps),
      signals: signals(currents),
    })),
  };
}
