// A plasma's first state, and the spec that runs it.
import { MU0 } from '../model/constants';
import type { Point } from '../model/geometry/curves';
import { evenlySpaced } from '../model/geometry/polylines';
import { signalPerAmpere, type Machine } from '../model/machine';
import { rounded } from '../model/text/digits';
import type { PositionController } from '../solver/control';
import type { CurrentProfile, FirstState, RunSpec } from '../solver/runSpec';

export type ProfileTables = Extract<CurrentProfile, { kind: 'tables' }>;

export interface Kinetics {
  profile: ProfileTables;
  /** On the axis, and of both species at the edge [eV]. */
  electronTemperature: number;
  ionTemperature: number;
  edgeTemperature: number;
  /** Of a plasma that has relaxed. Without them, the density follows from the pressure. */
  profiles?: FirstState;
}

export interface FirstPlasma extends Kinetics {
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
}

export interface Plan {
  steering: Steering;
  steps: number;
  /** [s] */
  duration: number;
  /** Whether an artificial loop voltage holds the current. */
  holdsCurrent: boolean;
}

export const UNSTEERED: Steering = { vertical: [], radial: [] };
export const FIRST_STEP: Plan = { steering: UNSTEERED, steps: 0, duration: 0, holdsCurrent: true };

export const TABLE_POINTS = 33;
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

/** To a hundredth of a millimetre, and without a negative zero. */
export const place = (metres: number): number => Math.round(metres * 1e5) / 1e5 + 0;

function controllers({ vertical, radial }: Steering, [r, z]: Point): RunSpec['controllers'] {
  const feedback = (coils: number[], target: number): PositionController => ({
    kind: 'feedback',
    coils,
    target: place(target),
  });
  return {
    ...(radial.length > 0 && { radial: feedback(radial, r) }),
    ...(vertical.length > 0 && { vertical: feedback(vertical, z) }),
  };
}

/** Its numbers are rounded, since users read them in the preset. */
export function specOf({ coils }: Machine, start: FirstPlasma, plan: Plan): RunSpec {
  const { profile, axis, coilCurrents, current } = start;
  const { steps } = plan;
  const timeStep = steps > 0 ? rounded(plan.duration / steps) : 1e-4;
  const edge = rounded(start.edgeTemperature, 2);
  return {
    timeStep,
    steps: steps + 1,
    start: {
      plasmaCurrent: current,
      toroidalField: start.field,
      fieldRadius: rounded(start.fieldRadius, 6),
      ...start.profiles,
      guess: { r: rounded(axis[0], 5), z: place(axis[1]) },
      currentProfile: {
        ...profile,
        pprime: profile.pprime.map((value) => rounded(value, 5)),
        ffprime: profile.ffprime.map((value) => rounded(value, 5)),
      },
    },
    plasma: {
      kind: 'kinetic',
      electronTemperature: { axis: rounded(start.electronTemperature, 3), edge },
      ionTemperature: { axis: rounded(start.ionTemperature, 3), edge },
      effectiveCharge: { axis: 1.8, edge: 1.8 },
      evolveTemperatures: true,
      evolveDensity: true,
      holdAverageDensity: true,
      impurities: { C: 1 },
      mode: 'L',
    },
    drives: coils.map(() => 'current'),
    signals: {
      times: [0],
      values: [coils.map((coil, i) => rounded(coilCurrents[i] * signalPerAmpere(coil), 7))],
    },
    sources: {},
    controllers: controllers(plan.steering, axis),
    imposed: plan.holdsCurrent ? { plasmaCurrent: current } : {},
    mesh: { profilePoints: 24, ratio: 0.95, outlinePoints: 63 },
  };
}
