// The first pass: the whole discharge under ideal actuators, which gives its profiles and its use of flux.
import { extentOf } from '../../formats/scenario';
import type { Point } from '../../model/geometry/curves';
import { signalPerAmpere } from '../../model/machine';
import type { Run } from '../../solver/run';
import type { RunSpec } from '../../solver/runSpec';
import type { ProfileTables } from '../presetSpec';
import type { Work } from '../work';
import { profileOf } from './baseInput';
import type { Brief } from './brief';
import { errorsAt, type KeyframeErrors } from './misses';
import { sampleOf, type Sample } from './samples';
import { conditionsOf } from './targets';

const OUTLINE_POINTS = 24;
/** How much dearer it is to leave a planned current than to carry one. */
const CAUTION = 5;

/** The guided run at one knot. */
export interface Reached {
  step: number;
  /** From the first keyframe [s]. */
  time: number;
  axis: Point;
  outline: Point[];
  sample: Sample;
}

export interface Guided {
  knots: Reached[];
  keyframes: (KeyframeErrors & { profile: ProfileTables })[];
}

/** @param steps of the knots @param near currents to stay close to, with the wall's first ones */
export function startGuided(
  { solver, spec, targets, timeOf, allowances }: Brief,
  steps: readonly number[],
  near?: readonly number[],
): Run {
  const { coils, limiter } = solver.machine;
  const first = targets.shape(timeOf(0));
  const { r, z, minorRadius, halfHeight } = extentOf(first.outline);
  const overTime = <Value>(at: (time: number) => Value): { times: number[]; values: Value[] } => ({
    times: steps.map((step) => step * spec.timeStep),
    values: steps.map((step) => at(timeOf(step))),
  });
  const bound = (side: 0 | 1): number[] =>
    allowances.map(
      ({ current, locked, first: given }, i) =>
        [near ? given : NaN, locked, current[side]].find((value) => !Number.isNaN(value))! - (near?.[i] ?? 0),
    );
  const guided: RunSpec & { guide: object } = {
    ...spec,
    start: { ...spec.start, guess: { r, z, halfWidth: 0.9 * minorRadius, halfHeight: 0.8 * halfHeight } },
    signals: coils.map(
      (coil, i) => Math.sign(spec.start.plasmaCurrent) * (near?.[i] ?? 0) * signalPerAmpere(coil),
    ),
    controllers: {},
    disturbances: {},
    imposed: { ...spec.imposed, plasmaCurrent: overTime(targets.current) },
    guide: {
      conditions: overTime((time) => conditionsOf(targets.shape(time), limiter).flat()),
      rows: conditionsOf(first, limiter).length,
      timeStep: spec.timeStep,
      radius: r,
      width: minorRadius,
      keepsWall: Number(near !== undefined),
      economy: allowances.map(({ economy }) => (near ? CAUTION : 1) * economy),
      lowest: bound(0),
      highest: bound(1),
    },
  };
  return solver.start(guided);
}

export function* guide(
  { targets, keySteps, timeOf }: Brief,
  run: Run,
  steps: readonly number[],
): Work<Guided> {
  const guided: Guided = { knots: [], keyframes: [] };
  for (const step of steps) {
    if (!run.leapTo(step)) break;
    if (keySteps.includes(step))
      guided.keyframes.push({ ...errorsAt(run, targets, timeOf(step)), profile: profileOf(run) });
    guided.knots.push({
      step,
      time: step * run.spec.timeStep,
      axis: [run.read('rmaxis'), run.read('zmaxis')],
      outline: run.lastClosedSurface(OUTLINE_POINTS),
      sample: sampleOf(run, timeOf(step)),
    });
    yield guided.knots.length / steps.length;
  }
  return guided;
}
