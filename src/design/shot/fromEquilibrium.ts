// An input that starts from somebody's equilibrium and holds it.
import { clamp, range, uniq } from 'es-toolkit';
import { tableAt } from '../../formats/geqdsk/geqdsk';
import { surfaceIntegrals } from '../../formats/geqdsk/surfaceIntegrals';
import { EXTENSION_KEY } from '../../formats/nsfsim/input';
import { inputSpec } from '../../formats/nsfsim/inputSpec';
import type { JsonObject } from '../../formats/nsfsim/normalise';
import { extentOf, outlineOf, readScenario, type Scenario } from '../../formats/scenario';
import { shapeOfEquilibrium } from '../../formats/scenario/shapeOfEquilibrium';
import { greatestDistance, type Point } from '../../model/geometry/curves';
import { distance } from '../../model/geometry/outline';
import { quantity, rounded } from '../../model/text/digits';
import type { Equilibrium } from '../../solver/equilibrium';
import type { Solver } from '../../solver/solver';
import { TABLE_POINTS, type Steering } from '../presetSpec';
import { designing } from '../scenario';
import { tablesOf } from '../scenario/baseInput';
import { DesignError } from '../trial';
import type { Work } from '../work';
import { hasWallToCompare, machineProblem } from './matchMachine';

type Given = Equilibrium<ArrayLike<number>>;

const ELECTRON_VOLT = 1.602e-19;
const GREENWALD_SHARE = 0.4;
const EFFECTIVE_CHARGE = 1.7;
/** Of ions and electrons together for each electron, with carbon at that charge. */
const PARTICLES = 1.88;
/** Against the density on the axis, and for the temperature [eV]. */
const EDGE = { density: 0.35, temperature: 20 };
/** An imported shape counts for more than sparing the coils. */
const ECONOMY = 0.3;
/** The waveforms bend only about this often [s], or the plan would hurry to a slightly better shape with the voltage that feedback needs. */
const KNOTS = { interval: 0.1, most: 20 };
const USUAL_DURATION = 0.2;

export interface Imported {
  input: JsonObject;
  /** Of step 0 from the equilibrium: distances [m], and q95 as a share. */
  misfit: Record<'axis' | 'boundary' | 'q95', number>;
  /** Those figures and what was assumed, in sentences. */
  report: string[];
  warnings: string[];
}

/** The file has the pressure but not its parts. These share it equally between electrons and ions, at a usual density. */
function firstProfiles(
  { tables: { pressure, q }, ip }: Given,
  minorRadius: number,
): { density: number; start: object } {
  const levels = range(TABLE_POINTS).map((i) => (i / (TABLE_POINTS - 1)) ** 1.5);
  let toroidalFlux = 0;
  const fluxes = levels.map(
    (level, i) =>
      (toroidalFlux += i === 0 ? 0 : (level - levels[i - 1]) * tableAt(q, (level + levels[i - 1]) / 2)),
  );
  const rho = fluxes.map((flux, i) => rounded(Math.sqrt(flux / toroidalFlux) || i / (TABLE_POINTS - 1), 5));
  const density = (GREENWALD_SHARE * 1e14 * Math.abs(ip)) / (Math.PI * minorRadius ** 2);
  const densities = rho.map((x) => (density * (1 - (1 - EDGE.density) * x * x)) / ((1 + EDGE.density) / 2));
  const temperatures = levels.map(
    (level, i) =>
      EDGE.temperature +
      Math.max(0, tableAt(pressure, level) - pressure[pressure.length - 1]) /
        (PARTICLES * ELECTRON_VOLT * densities[i]),
  );
  const table = (values: number[]): object => ({ rho, values: values.map((value) => rounded(value, 4)) });
  return {
    density,
    start: {
      density: rounded(density, 4),
      densityProfile: table(densities),
      electronTemperatureProfile: table(temperatures),
      ionTemperatureProfile: table(temperatures),
    },
  };
}

function flatTopOf(equilibrium: Given, start: object, duration: number): Scenario {
  const { tables, ip } = equilibrium;
  const psiNorm = range(TABLE_POINTS).map((i) => i / (TABLE_POINTS - 1));
  const sampled = (table: Float64Array): number[] =>
    psiNorm.map((level) => rounded(Math.sign(ip) * tableAt(table, level), 5) + 0);
  return readScenario({
    b_tor: rounded(equilibrium.toroidalField, 6),
    center: rounded(equilibrium.fieldRadius, 6),
    zeff: EFFECTIVE_CHARGE,
    economy: ECONOMY,
    parameters: {
      ...tablesOf({
        kind: 'tables',
        psiNorm,
        pprime: sampled(tables.pprime),
        ffprime: sampled(tables.ffprime),
      }),
      kinetics_mode: 0,
      [EXTENSION_KEY]: { start },
    },
    shapes: { imported: shapeOfEquilibrium(equilibrium) },
    keyframes: [0, duration].map((time) => ({ time, ip: rounded(ip, 6), shape: 'imported' })),
  });
}

/** Throws a `DesignError` for another machine's equilibrium, or one that this machine's coils cannot hold at all. */
export function* importEquilibrium(
  solver: Solver,
  equilibrium: Given,
  steering: Steering,
  duration = USUAL_DURATION,
): Work<Imported> {
  const { machine } = solver;
  const problem = machineProblem(equilibrium, machine);
  if (problem)
    throw new DesignError(`The equilibrium is from another machine than ${machine.name}: ${problem}.`);
  const doubts = hasWallToCompare(equilibrium, machine)
    ? []
    : [`The file has no limiter to tell its machine by, so make sure that it is from ${machine.name}.`];
  const { density, start } = firstProfiles(equilibrium, extentOf(equilibrium.boundary).minorRadius);
  const intervals = clamp(Math.round(duration / KNOTS.interval), 1, KNOTS.most);
  const knotsOf = ([, last]: readonly number[]): number[] =>
    range(intervals + 1).map((i) => Math.round((i * last) / intervals));
  const { input, reason, warnings, keyframes } = yield* designing(
    solver,
    flatTopOf(equilibrium, start, duration),
    steering,
    { knotsOf },
  );
  const run = input && solver.start(inputSpec(machine, input));
  if (!run?.step() || keyframes.length < 2)
    throw new DesignError(
      [
        `${machine.name} cannot hold this equilibrium for ${quantity(duration, 's')}.`,
        ...doubts,
        reason,
      ].join(' '),
    );

  const wanted = outlineOf(shapeOfEquilibrium(equilibrium));
  const q95 = surfaceIntegrals(equilibrium, 0.95).qPerF * Math.abs(tableAt(equilibrium.tables.f, 0.95));
  const misfit = {
    axis: distance(equilibrium.axis, [run.read('rmaxis'), run.read('zmaxis')]),
    boundary: greatestDistance(wanted, run.read('bdry') as unknown as Point[]),
    q95: Math.abs(run.read('q95') / q95 - 1),
  };
  const report = [
    `Step 0 has its axis ${quantity(misfit.axis, 'm', 2)} and its boundary at most ${quantity(misfit.boundary, 'm', 2)} from the file's. Its q95 is ${rounded(100 * misfit.q95, 2)} % from that of the file's flux map.`,
    `The coils' currents are fitted to the boundary, and the wall's are estimated from the loop voltage. Feedback holds the shape and the current for ${quantity(duration, 's')}.`,
    `Assumed: an average density of ${rounded(density / 1e19, 2)} × 10¹⁹ m⁻³, equal temperatures that give the file's pressure, and an effective charge of ${EFFECTIVE_CHARGE}. They stay fixed while the current diffuses; to predict them, add the heating and set kinetics_mode to 3.`,
  ];
  const own = { ...(input![EXTENSION_KEY] as JsonObject), shotTime: rounded(equilibrium.time) };
  return {
    input: { ...input, [EXTENSION_KEY]: own },
    misfit,
    report,
    warnings: uniq([...doubts, ...(reason === null ? [] : [reason]), ...warnings]),
  };
}
