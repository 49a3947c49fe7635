// A shot's equilibria from its magnetic signals, with their error bars.
import { mapValues, maxBy, mean, range, sumBy } from 'es-toolkit';
import type { Point } from '../../model/geometry/curves';
import { normalNumbers } from '../../model/random';
import { quantity, rounded } from '../../model/text/digits';
import type { Equilibrium } from '../../solver/equilibrium';
import { Scalar, slice } from '../../solver/frame';
import type { Magnetics, Measured } from '../../solver/magnetics';
import type { Reconstructor, Residual } from '../../solver/reconstructor';
import type { Solver } from '../../solver/solver';
import type { Work } from '../work';

const FIGURES = {
  ip: Scalar.ip,
  rmaxis: Scalar.axisR,
  zmaxis: Scalar.axisZ,
  rgeo: Scalar.geometricR,
  aminor: Scalar.minorRadius,
  kappa: Scalar.elongation,
  delta: Scalar.triangularity,
  volume: Scalar.volume,
  q95: Scalar.q95,
  li: Scalar.internalInductance,
  betap: Scalar.poloidalBeta,
};
export type Figures = Record<keyof typeof FIGURES | 'betap_plus_half_li', number>;

/** Fits of noisy copies, for the error bars. */
const DRAWS = 32;
/** In standard errors. */
const OUTLIER = 4;
/** χ² for each sensor. */
const POOR_FIT = 3;

export const LIMITS_OF_MAGNETICS =
  "Magnetic signals fix the boundary, the current and βp + li/2. They fix βp and li apart only in an elongated plasma, and say little of the axis or the inner profiles. The error bars are those of the signals' noise, and leave out errors of the machine's model and of the profiles' form.";

export interface ReconstructedSlice {
  time: number;
  figures: Figures;
  /** One standard error of each figure; null unless asked for. */
  errors: Figures | null;
  diverted: boolean;
  boundary: Point[];
  x_points: readonly Point[];
  /** Amperes per turn, in the machine's order. */
  coil_currents: number[];
  passive_currents: number[];
  /** Of all measurements. */
  chi2: number;
  residuals: Residual[];
  warnings: string[];
  equilibrium: Equilibrium;
}

export type Reconstructed = ReconstructedSlice | { time: number; reason: string };

function figuresOf({ frame }: Reconstructor): Figures {
  const figures = mapValues(FIGURES, (slot) => frame[slot]);
  return { ...figures, betap_plus_half_li: figures.betap + figures.li / 2 };
}

export function withNoise(magnetics: Magnetics, normal: () => number): Magnetics {
  const noisy = ([value, sigma]: Measured): Measured => [value + sigma * normal(), sigma];
  const each = (key: 'coil_currents' | 'passive_currents' | 'flux_loops' | 'probes'): object => ({
    [key]: mapValues(magnetics[key], noisy),
  });
  return {
    ...magnetics,
    ip: noisy(magnetics.ip),
    ...each('coil_currents'),
    ...each('passive_currents'),
    ...each('flux_loops'),
    ...each('probes'),
  };
}

/** By the scatter of fits to the same signals with fresh noise, which counts the equilibrium's own response. */
function errorBars(reconstructor: Reconstructor, magnetics: Magnetics, best: Figures): Figures {
  const normal = normalNumbers(1);
  const draws = range(DRAWS).flatMap(() =>
    reconstructor.fit(withNoise(magnetics, normal)) ? [figuresOf(reconstructor)] : [],
  );
  return mapValues(best, (value, name) => Math.sqrt(mean(draws.map((draw) => (draw[name] - value) ** 2))));
}

/** In standard errors. */
export const missOf = ({ measured, fitted, sigma }: Residual): number => (measured - fitted) / sigma;
const deviation = (residual: Residual): number => Math.abs(missOf(residual));

function doubts(residuals: Residual[], chi2: number, { betap }: Figures): string[] {
  const worst = maxBy(residuals, deviation)!;
  return [
    deviation(worst) > OUTLIER &&
      `${worst.name} is ${rounded(deviation(worst), 2)} standard errors from the fit. If it is faulty, leave it out.`,
    chi2 > POOR_FIT * residuals.length &&
      `χ² is ${rounded(chi2, 3)} for ${residuals.length} measurements, so the error bars are too small.`,
    betap < 0 && 'The fitted pressure is negative, so only βp + li/2 is meaningful.',
  ].filter((doubt) => doubt !== false);
}

/** @param slices as `readMagnetics` gives them, in the order of time */
export function* reconstructShot(
  solver: Solver,
  slices: readonly Magnetics[],
  withErrors: boolean,
): Work<Reconstructed[]> {
  const results: Reconstructed[] = [];
  let reconstructor: Reconstructor | undefined;
  for (const magnetics of slices) {
    const { time } = magnetics;
    yield results.length / slices.length;
    if (!reconstructor?.suits(magnetics)) reconstructor = solver.reconstructor(magnetics);
    if (!reconstructor.fit(magnetics)) {
      results.push({
        time,
        reason: `No equilibrium fits the signals at ${quantity(time, 's', 6)}. Check their signs, units and errors, and that there is a plasma.`,
      });
      continue;
    }
    const [figures, residuals, equilibrium] = [
      figuresOf(reconstructor),
      reconstructor.residuals(),
      reconstructor.equilibrium(),
    ];
    const chi2 = sumBy(residuals, (residual) => deviation(residual) ** 2);
    results.push({
      ...{ time, figures, chi2, residuals, equilibrium },
      diverted: equilibrium.diverted,
      boundary: reconstructor.lastClosedSurface(64),
      x_points: equilibrium.xPoints,
      coil_currents: [...slice(reconstructor.frame, reconstructor.layout.coilCurrents)],
      passive_currents: [...slice(reconstructor.frame, reconstructor.layout.passiveCurrents)],
      warnings: doubts(residuals, chi2, figures),
      // Last, since it leaves the reconstructor at another fit.
      errors: withErrors ? errorBars(reconstructor, magnetics, figures) : null,
    });
  }
  return results;
}
