import type { Range } from './data';

export function finiteRange(
  values: ArrayLike<number>,
  [low, high]: Range = [Infinity, -Infinity],
): Range | null {
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value < low && value > -Infinity) low = value;
    if (value > high && value < Infinity) high = value;
  }
  return low <= high ? [low, high] : null;
}

export function isSorted(values: ArrayLike<number>): boolean {
  for (let i = 1; i < values.length; i++) if (!(values[i] >= values[i - 1])) return false;
  return values.length === 0 || Number.isFinite(values[0] + values[values.length - 1]);
}

const facts = new WeakMap<Float64Array, { sorted: boolean; range: Range | null }>();

function factsOf(times: Float64Array): { sorted: boolean; range: Range | null } {
  if (!facts.has(times)) facts.set(times, { sorted: isSorted(times), range: finiteRange(times) });
  return facts.get(times)!;
}

/** The index of the time nearest to `time`. */
export function frameAt(times: Float64Array, time: number): number {
  let [from, to] = [0, times.length - 1];
  while (factsOf(times).sorted && to - from > 1) {
    const middle = (from + to) >>> 1;
    if (times[middle] < time) from = middle;
    else to = middle;
  }
  let [nearest, least] = [time === Infinity ? to : from, Infinity];
  for (let i = from; i <= to; i++) {
    const distance = Math.abs(times[i] - time);
    if (distance < least) [nearest, least] = [i, distance];
  }
  return nearest;
}

/** Whether `time` lies within the times, give or take half their mean step. A single frame holds at any time. */
export function coversTime(times: Float64Array, time: number): boolean {
  const { range } = factsOf(times);
  if (!range || times.length === 1) return true;
  const margin = (range[1] - range[0]) / (times.length - 1) / 2;
  return time >= range[0] - margin && time <= range[1] + margin;
}
