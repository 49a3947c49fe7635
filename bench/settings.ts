// Solver settings that several checks start from.
import type { CurrentProfile, KineticPlasma, SolverSettings } from '../src/model/simulation/settings';

export const MU0 = 4e-7 * Math.PI;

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

type Essentials = 'plasmaCurrent' | 'toroidalField' | 'fieldRadius' | 'guess' | 'currentProfile';

/** Prescribed coil currents, no feedback and a lumped plasma, unless it says otherwise. */
export function plainSettings(
  coils: number,
  given: Pick<SolverSettings, Essentials> & Partial<SolverSettings>,
): SolverSettings {
  return {
    timeStep: 1e-4,
    plasma: { kind: 'lumped', resistance: 0 },
    coilDrives: Array.from({ length: coils }, () => 'current'),
    radialFeedback: null,
    verticalFeedback: null,
    holdHeight: false,
    profilePoints: 24,
    meshRatio: 1,
    outlinePoints: 63,
    ...given,
  };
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
