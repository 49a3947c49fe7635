// What the steps give, and what is in force between them.
import { isNumberList } from '../../../model/simulation/decimal';
import type { Steps } from '../../../model/simulation/draft';
import { blend } from '../../../model/simulation/interpolate';
import type { JsonObject } from '../../../model/simulation/normalise';
import type { StepFieldKey } from '../../../model/simulation/parameters';
import { Track } from '../../../model/simulation/track';
import type { StepColumn, StepPart } from './stepColumns';

type Numbers = readonly number[];

const tracks = new WeakMap<Steps, Map<StepFieldKey, Track<Numbers>>>();

const blendLists = (from: Numbers, to: Numbers, share: number): Numbers =>
  from.map((value, i) => blend(value, to[i] ?? value, share));

/** As in the solver's schedule, a heater that is off takes the shape of the ramp's other end. */
function blendHeaters(from: Numbers, to: Numbers, share: number): Numbers {
  const shaped = (own: Numbers, other: Numbers): Numbers => (own[0] > 0 ? own : other.with(0, own[0]));
  return from[0] > 0 || to[0] > 0 ? blendLists(shaped(from, to), shaped(to, from), share) : from;
}

function trackOf(steps: Steps, key: StepFieldKey): Track<Numbers> {
  const track = new Track(/^(ech|inj)/.test(key) ? blendHeaters : blendLists);
  for (const { step, [key]: value } of steps) {
    if (typeof step !== 'number') continue;
    if (typeof value === 'number') track.set(step, [value]);
    else if (isNumberList(value) && value.length > 0) track.set(step, value);
  }
  return track;
}

/** A field's numbers at any step: linear between the steps that give it, and nothing before the first. */
export function inForce(steps: Steps, key: StepFieldKey, step: unknown): Numbers | undefined {
  const known = tracks.get(steps) ?? new Map<StepFieldKey, Track<Numbers>>();
  tracks.set(steps, known);
  if (!known.has(key)) known.set(key, trackOf(steps, key));
  return typeof step === 'number' ? known.get(key)!.at(step) : undefined;
}

export function cellValue(step: JsonObject, { key, item }: StepColumn): unknown {
  const value = step[key];
  return item ? (Array.isArray(value) ? value[item.index] : undefined) : value;
}

/** False where the part is null, and so interpolated. */
export function givesPart(step: JsonObject, { group, keys }: StepPart): boolean {
  return (group !== undefined && group in step) || keys.some((key) => step[key] !== undefined);
}

export interface Waveform {
  steps: Float64Array;
  values: Float64Array;
  /** Where each point is listed. */
  rows: Int32Array;
}

/** The numbers that a column lists. */
export function waveformOf(steps: Steps, column: StepColumn): Waveform {
  const [at, values, rows] = [Float64Array, Float64Array, Int32Array].map((List) => new List(steps.length));
  let count = 0;
  steps.forEach((listed, row) => {
    const value = cellValue(listed, column);
    if (typeof value !== 'number' || typeof listed.step !== 'number') return;
    at[count] = listed.step;
    values[count] = value;
    rows[count++] = row;
  });
  return {
    steps: at.subarray(0, count) as Float64Array,
    values: values.subarray(0, count) as Float64Array,
    rows: rows.subarray(0, count) as Int32Array,
  };
}
