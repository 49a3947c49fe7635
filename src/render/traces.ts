// What is worked out once for an array of samples, and kept for as long as the array is.
import type { Numbers, ReadSeries } from './columns';
import type { Range } from './description';
import type { Kernels } from './kernels';
import { Pyramid } from './pyramid';

/** Samples, from `from` up to `to`, along which x only rises (1) or only falls (−1). */
export interface Sweep {
  from: number;
  to: number;
  direction: 1 | -1;
}

/** An x that turns more often than this is taken sample by sample. */
const MOST_SWEEPS = 64;

export const countOf = ({ x, y }: ReadSeries): number => Math.min(x.length, y.length);

/** The first sample of a sweep that is at or past `value`, or with `strictly`, past it. */
export function search(x: Numbers, { from, to, direction }: Sweep, value: number, strictly = false): number {
  while (from < to) {
    const middle = (from + to) >>> 1;
    const ahead = direction * (x[middle] - value);
    if (ahead > 0 || (ahead === 0 && !strictly)) to = middle;
    else from = middle + 1;
  }
  return from;
}

/** The part of a sweep that lies in a range. */
export function within(x: Numbers, sweep: Sweep, [low, high]: Range): Sweep {
  const [first, last] = sweep.direction > 0 ? [low, high] : [high, low];
  return { ...sweep, from: search(x, sweep, first), to: search(x, sweep, last, true) };
}

/** One sweep starts on the sample that ends the one before, unless x is missing between them. */
function findSweeps(x: Numbers): Sweep[] | null {
  const sweeps: Sweep[] = [];
  for (let from = 0; from < x.length;) {
    if (!Number.isFinite(x[from])) {
      from++;
      continue;
    }
    let to = from + 1;
    while (x[to] === x[from]) to++;
    const direction = x[to] < x[from] ? -1 : 1;
    while (to < x.length && direction * (x[to] - x[to - 1]) >= 0 && Number.isFinite(x[to])) to++;
    if (sweeps.push({ from, to, direction }) > MOST_SWEEPS) return null;
    from = Number.isFinite(x[to]) ? to - 1 : to;
  }
  return sweeps;
}

function remembered<Value>(find: (values: Numbers) => Value): (values: Numbers) => Value {
  const known = new WeakMap<Numbers, Value>();
  return (values) => {
    if (!known.has(values)) known.set(values, find(values));
    return known.get(values)!;
  };
}

export class Traces {
  readonly pyramid: (values: Numbers) => Pyramid;
  /** For a logarithmic axis: with gaps where the values are not positive. */
  readonly positive = remembered((values) =>
    values.some((value) => value <= 0) ? values.map((value) => (value > 0 ? value : NaN)) : values,
  );
  private readonly allSweeps = remembered(findSweeps);

  constructor(kernels: Kernels) {
    this.pyramid = remembered((values) => new Pyramid(values, kernels));
  }

  /** Null if x has no order to speak of. */
  sweeps(series: ReadSeries): Sweep[] | null {
    const count = countOf(series);
    const all = series.sorted ? [{ from: 0, to: count, direction: 1 } as const] : this.allSweeps(series.x);
    return (
      all && all.filter(({ from }) => from < count).map((each) => ({ ...each, to: Math.min(each.to, count) }))
    );
  }

  /** The least and the greatest finite value; ∞ and −∞ if there is none. */
  extent(values: Numbers, from: number, to: number): Range {
    const [low, high] = this.pyramid(values).between([from, to]);
    return [low, high];
  }
}
