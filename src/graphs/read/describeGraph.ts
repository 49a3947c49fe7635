import { compact } from 'es-toolkit';
import { conversionFactor } from '../../model/text/units';
import { GraphError, type GraphDescription, type Range, type Units } from '../data';
import { brokenAtJumps } from '../pointPath';
import { finiteRange } from '../times';
import { axisFacts, convert, type Plan, type PlanAxis } from './plan';
import { frameSize } from './quantity';
import { blankAbsent, frameCount, gridAxis, readFrame, timesOf } from './readFrame';

const MOST_VALUES_FOR_RANGES = 2 ** 18;
const SAMPLED_FRAMES = 32;
/** Each of these takes a few requests, for which the file's other graphs wait. */
const SAMPLED_SCATTERED_FRAMES = 10;
/** The share of frames that may leave a range at either end. */
const OUTLYING = 0.1;

export function evenIndices(length: number, count: number): number[] {
  const taken = Math.min(length, count);
  return Array.from({ length: taken }, (_, i) =>
    taken > 1 ? Math.round((i * (length - 1)) / (taken - 1)) : 0,
  );
}

function typicalRange(ranges: (Range | null)[]): Range | null {
  const [lows, highs] = [0, 1].map((end) => Float64Array.from(compact(ranges), (range) => range[end]).sort());
  const skipped = Math.floor(OUTLYING * lows.length);
  return lows.length > 0 ? [lows[skipped], highs[highs.length - 1 - skipped]] : null;
}

function readTrack({ x, y }: Plan, units: Units): { x: Float64Array; y: Float64Array } {
  const read = (axis: PlanAxis, wanted?: string): Float64Array =>
    convert(axis.quantity.whole(), axis.quantity.unit, axisFacts(axis, wanted).unit);
  const track = { x: read(x, units.x), y: read(y, units.y) };
  blankAbsent(track.x, track.y);
  return track;
}

function rangesOf(plan: Plan, units: Units): (Range | null)[] {
  if (plan.kind === 'map')
    return [gridAxis(plan.x, 0, units.x), gridAxis(plan.y, 0, units.y)].map(({ values }) =>
      finiteRange(values),
    );
  if (frameCount(plan) * frameSize(plan.y.quantity) > MOST_VALUES_FOR_RANGES) return [];
  const isCostly = plan.y.quantity.isScattered && frameCount(plan) > SAMPLED_FRAMES;
  const frames = evenIndices(frameCount(plan), isCostly ? SAMPLED_SCATTERED_FRAMES : SAMPLED_FRAMES).flatMap(
    (index) => {
      try {
        return readFrame(plan, index, units);
      } catch (error) {
        // A damaged frame is reported when it is asked for, and does not hide the others.
        if (error instanceof GraphError) return [];
        throw error;
      }
    },
  );
  return [typicalRange(frames.map(({ xRange }) => xRange)), typicalRange(frames.map(({ yRange }) => yRange))];
}

export function describeGraph(plan: Plan, units: Units = {}): GraphDescription {
  const { kind, traces, notes } = plan;
  const track = kind === 'point' ? brokenAtJumps(readTrack(plan, units)) : undefined;
  const [xRange, yRange] = track ? [finiteRange(track.x), finiteRange(track.y)] : rangesOf(plan, units);
  const x = { ...axisFacts(plan.x, units.x), range: xRange ?? undefined };
  const y = { ...axisFacts(plan.y, units.y), range: yRange ?? undefined };
  const isLength = x.unit !== null && conversionFactor(x.unit, 'm') !== undefined;
  return {
    kind,
    x,
    y,
    value: plan.value && axisFacts(plan.value, units.value),
    frame: plan.frame && axisFacts(plan.frame),
    times: timesOf(plan)?.slice(),
    traces: plan.requested ? [...traces, ...traces.map((name) => `${name} (requested)`)] : traces,
    points: plan.x.quantity.lengths.x,
    equalScales: isLength && x.unit === y.unit,
    track,
    notes,
  };
}
