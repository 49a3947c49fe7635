// Signs in the first equilibrium that the input does not say what its author meant.
import { MU0 } from '../model/constants';
import { distance } from '../model/geometry/outline';
import { quantity } from '../model/text/digits';
import type { FluxTables } from './equilibrium';
import { Scalar, slice, type FrameLayout } from './frame';
import type { Failure } from './messages';
import type { KineticPlasma, RunSpec } from './runSpec';
import { resample } from './track';

/** Of the minor radius. */
const FAR_FROM_GUESS = 0.1;
const LARGE_RESCALING = 0.2;
/** Times the Greenwald limit. No experiment has passed 3, and keV for eV gives hundreds. */
const IMPOSSIBLE_DENSITY = 20;

export function farFromGuess({ guess }: RunSpec['start'], frame: Float64Array): string[] {
  const [r, z] = [frame[Scalar.axisR], frame[Scalar.axisZ]];
  const gap = distance([r, z], [guess.r, guess.z]);
  if (gap <= FAR_FROM_GUESS * frame[Scalar.minorRadius]) return [];
  return [
    `The first axis lies ${Number((100 * gap).toPrecision(2))} cm from r_mag and z_mag, at R = ${r.toFixed(3)} m, Z = ${z.toFixed(3)} m. Check that the signals are those of this plasma.`,
  ];
}

/** `tablesOf` gives those of the first equilibrium. Where the profiles set the pressure, only the current's shape is theirs. */
export function rescaledTables(
  { currentProfile: given, plasmaCurrent, guess }: RunSpec['start'],
  tablesOf: () => FluxTables,
  setsPressure: boolean,
): string[] {
  if (given.kind !== 'tables') return [];
  const used = tablesOf();
  const levels = Array.from(used.pprime, (_, i) => i / (used.pprime.length - 1));
  const [pprime, ffprime] = [given.pprime, given.ffprime].map((values) =>
    resample({ rho: given.psiNorm, values }, levels),
  );
  // Means, since a hollow profile is straightened about its own.
  const mean = (values: ArrayLike<number>): number =>
    levels.reduce((sum, level, i) => sum + (level % 1 === 0 ? 0.5 : 1) * values[i], 0);
  const current = (tables: Record<'pprime' | 'ffprime', ArrayLike<number>>): number =>
    MU0 * guess.r ** 2 * mean(tables.pprime) + mean(tables.ffprime);
  const factor = Math.abs(current(used) / current({ pprime, ffprime }));
  if (!(Math.abs(factor - 1) > LARGE_RESCALING)) return [];
  return [
    `The tables of p′ and FF′ are multiplied by ${factor.toPrecision(2)} to carry ${quantity(Math.abs(plasmaCurrent), 'A')}${setsPressure ? '' : ', and the pressure with them'}. Check ip, and that they are per Wb/rad.`,
  ];
}

/** [eV] Hydrogen is not ionised below it, and an edge in keV lies there. */
const COLDEST = 0.5;

/** For a first density that is given. */
export function impossibleTemperature(frame: Float64Array, layout: FrameLayout): Failure | undefined {
  for (const [slot, key] of [
    ['electronTemperature', 't_e'],
    ['ionTemperature', 't_i'],
  ] as const) {
    const profile = slice(frame, layout[slot]);
    const [axis, edge] = [profile[0], profile[profile.length - 1]].map((value) =>
      Number(value.toPrecision(3)),
    );
    if (edge >= COLDEST && axis >= edge / 2) continue;
    return {
      cause: 'impossible-input',
      reason: `With ${key}_axis at ${axis} eV and ${key}_bndry at ${edge} eV, this is no tokamak plasma. Give the temperatures in eV, not keV.`,
    };
  }
  return undefined;
}

/** For a first density that follows from the pressure and the temperatures. */
export function impossibleDensity(
  { electronTemperature, ionTemperature }: KineticPlasma,
  frame: Float64Array,
): Failure | undefined {
  const fraction = frame[Scalar.greenwaldFraction];
  if (!(fraction > IMPOSSIBLE_DENSITY)) return undefined;
  return {
    cause: 'impossible-input',
    reason: `With t_e_axis at ${electronTemperature.axis} eV and t_i_axis at ${ionTemperature.axis} eV, the first pressure needs a density of ${frame[Scalar.lineDensity].toPrecision(2)} m⁻³, which is ${Math.round(fraction)} times the Greenwald limit. Give the temperatures in eV, not keV.`,
  };
}
