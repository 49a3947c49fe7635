// What the steps give in each column and part of the tables.
import type { Steps } from '../../../formats/nsfsim/editing/draft';
import type { JsonObject } from '../../../formats/nsfsim/normalise';
import type { StepColumn, StepPart } from './stepColumns';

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
