// Differences between two files' data, which rarely share their times, radii or grids.
import { bisectRight } from 'd3-array';
import type { Grid } from '../model/geometry/polylines';
import { isSorted } from './times';

export interface Curve {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
}

/** Over the points that both files cover; NaN where there are none. */
export interface Spread {
  rms: number;
  /** The difference of greatest size, with its sign. */
  largest: number;
}

/** Coordinates this close, as a share of a cell, are the same: they carry noise from rounding and from units. */
const SAME = 1e-6;

/** A place between two neighbours of a list, `share` of the way from `index` to the next. */
export interface Place {
  index: number;
  share: number;
}

/** Where a value lies in a rising list. Null outside it, since nothing is extrapolated. */
export function locate(rising: ArrayLike<number>, value: number): Place | null {
  const last = rising.length - 1;
  if (last < 1)
    return last === 0 && Math.abs(value - rising[0]) <= SAME * Math.abs(value)
      ? { index: 0, share: 0 }
      : null;
  const index = Math.max(0, Math.min(last - 1, bisectRight(rising, value) - 1));
  const share = value === rising[index] ? 0 : (value - rising[index]) / (rising[index + 1] - rising[index]);
  if (Math.abs(share) <= SAME) return { index, share: 0 };
  if (Math.abs(share - 1) <= SAME) return { index: index + 1, share: 0 };
  return share > 0 && share < 1 ? { index, share } : null;
}

/** A sample keeps its value beside a gap. */
const between = (from: number, to: number, share: number): number =>
  share === 0 ? from : from + share * (to - from);

/** The samples that have an x, in its order. */
function inOrder({ x, y }: Curve): Curve {
  if (isSorted(x)) return { x, y };
  const order = Uint32Array.from({ length: x.length }, (_, i) => i)
    .filter((i) => Number.isFinite(x[i]))
    .sort((a, b) => x[a] - x[b]);
  return { x: Float64Array.from(order, (i) => x[i]), y: Float64Array.from(order, (i) => y[i]) };
}

function valueAt({ x, y }: Curve, at: number): number {
  const place = locate(x, at);
  return place ? between(y[place.index], y[place.index + 1], place.share) : NaN;
}

function samplesWithin({ x }: Curve, other: Curve): Float64Array {
  let [from, to] = [0, x.length];
  while (from < to && !locate(other.x, x[from])) from++;
  while (to > from && !locate(other.x, x[to - 1])) to--;
  return new Float64Array(x).subarray(from, to);
}

/** First minus second where both have data, at the x of whichever has more samples there. */
export function curveDifference(first: Curve, second: Curve): { x: Float64Array; y: Float64Array } {
  const [a, b] = [inOrder(first), inOrder(second)];
  const [ofA, ofB] = [samplesWithin(a, b), samplesWithin(b, a)];
  const x = ofA.length >= ofB.length ? ofA : ofB;
  return { x, y: x.map((at) => valueAt(a, at) - valueAt(b, at)) };
}

/** The curve `share` of the way from one frame to the next, at the first's x. */
export function blendCurves(from: Curve, to: Curve, share: number): Curve {
  if (share === 0) return from;
  const next = inOrder(to);
  return { x: from.x, y: Float64Array.from(from.y, (y, i) => between(y, valueAt(next, from.x[i]), share)) };
}

/** Like `locate`, on an axis that may fall. */
function placesOn(axis: ArrayLike<number>, values: ArrayLike<number>): (Place | null)[] {
  const sign = axis[axis.length - 1] < axis[0] ? -1 : 1;
  const rising = Float64Array.from(axis, (value) => sign * value);
  return Array.from(values, (value) => locate(rising, sign * value));
}

/** Bilinear values of a grid at another's nodes; NaN off it. */
function resample({ x, y, values }: Grid, onto: Grid): Float64Array {
  const [columns, rows] = [placesOn(x, onto.x), placesOn(y, onto.y)];
  const result = new Float64Array(columns.length * rows.length).fill(NaN);
  rows.forEach((row, j) =>
    columns.forEach((column, i) => {
      if (!row || !column) return;
      const node = row.index * x.length + column.index;
      const below = between(values[node], values[node + 1], column.share);
      const above = between(values[node + x.length], values[node + x.length + 1], column.share);
      result[j * columns.length + i] = between(below, above, row.share);
    }),
  );
  return result;
}

export function blendGrids(from: Grid, to: Grid, share: number): Grid {
  if (share === 0) return from;
  const next = resample(to, from);
  return { x: from.x, y: from.y, values: from.values.map((value, i) => between(value, next[i], share)) };
}

/** First minus second, on the first's grid. */
export function gridDifference(first: Grid, second: Grid): Grid {
  const other = resample(second, first);
  return { x: first.x, y: first.y, values: first.values.map((value, i) => value - other[i]) };
}

export function spreadOf(lists: readonly ArrayLike<number>[]): Spread {
  let [count, squares, largest] = [0, 0, 0];
  for (const list of lists) {
    for (let i = 0; i < list.length; i++) {
      if (!Number.isFinite(list[i])) continue;
      count++;
      squares += list[i] ** 2;
      if (Math.abs(list[i]) > Math.abs(largest)) largest = list[i];
    }
  }
  return { rms: Math.sqrt(squares / count), largest: count > 0 ? largest : NaN };
}
