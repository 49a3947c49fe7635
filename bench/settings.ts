// Specs that several checks start from.
import { MU0 } from '../src/model/constants';
import { signalPerAmpere, type Machine } from '../src/model/machine';
import type { CurrentProfile, KineticPlasma, RunSpec } from '../src/solver/runSpec';

/** Other people's files, which are no part of the project. Checks that need them skip without. */
export const SHARED = process.env.SHARED_DIR ?? '../shared';

export { MU0 };

/** j ∝ (β0 R/r0 + (1 − β0) r0/R)(1 − ψn^m)^n */
export interface PowerLaw {
  beta0: number;
  m: number;
  n: number;
  r0: number;
}

export function powerLawProfile({ beta0, m, n, r0 }: PowerLaw): CurrentProfile {
  const psiNorm = Array.from({ length: 129 }, (_, i) => i / 128);
  const shape = psiNorm.map((x) => (1 - x ** m) ** n);
  return {
    kind: 'tables',
    psiNorm,
    pprime: shape.map((level) => (level * beta0) / r0),
    ffprime: shape.map((level) => level * MU0 * (1 - beta0) * r0),
  };
}

/** Prescribed coil currents, no feedback and a lumped plasma, unless it says otherwise. */
export function plainSpec(
  signals: readonly number[],
  start: RunSpec['start'],
  given: Partial<RunSpec> = {},
): RunSpec {
  return {
    timeStep: 1e-4,
    steps: 1,
    start,
    plasma: { kind: 'lumped', resistance: 0 },
    drives: signals.map(() => 'current'),
    signals,
    sources: {},
    controllers: {},
    imposed: {},
    mesh: { profilePoints: 24, ratio: 1, outlinePoints: 63 },
    ...given,
  };
}

/** The signals of prescribed currents, from amperes per turn. */
export function currentSignals({ coils }: Machine, amperes: readonly number[]): number[] {
  return amperes.map((current, i) => current * signalPerAmpere(coils[i]));
}

export function kineticPlasma(axis: number, edge: number, given: Partial<KineticPlasma> = {}): KineticPlasma {
  return {
    kind: 'kinetic',
    electronTemperature: { axis, edge },
    ionTemperature: { axis, edge },
    effectiveCharge: { axis: 1.5, edge: 1.5 },
    evolveTemperatures: true,
    evolveDensity: true,
    holdAverageDensity: false,
    ...given,
  };
}
