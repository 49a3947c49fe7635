// What the steps give, and what is in force between them.
import { blendHeaters } from '../../../formats/nsfsim/blending';
import type { Steps } from '../../../formats/nsfsim/editing/draft';
import { isAbsent, type JsonObject } from '../../../formats/nsfsim/normalise';
import { STEP_FIELDS, type StepFieldKey } from '../../../formats/nsfsim/parameters';
import { isNumberList } from '../../../model/text/decimal';
import { blendLists, Track } from '../../../solver/track';
import type { StepColumn, StepPart } from './stepColumns';

type Numbers = readonly number[];

const tracks = new WeakMap<Steps, Map<StepFieldKey, Track<Numbers>>>();

/** An entry that is no number leaves only its own column unknown. */
const orNaN = (value: unknown): number => (typeof value === 'number' ? value : NaN);

function trackOf(steps: Steps, key: StepFieldKey): Track<Numbers> {
  const track = new Track(STEP_FIELDS[key].section === 'heating' ? blendHeaters : blendLists);
  for (const { step, [key]: value } of steps) {
    if (typeof step !== 'number' || isAbsent(value)) continue;
    track.set(step, isNumberList(value) ? value : [value].flat().map(orNaN));
  }
  return track;
}

/**
 * A field's numbers at any step: linear between the steps that give it, and nothing before the first.
 * One that depends on an empty or refused entry is NaN.
 */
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
