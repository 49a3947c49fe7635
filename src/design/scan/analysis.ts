// What a scan's results come to: medians over its keys, bands over time, and which keys matter.
import { mean, median, range, sortBy, sum, sumBy } from 'es-toolkit';
import { axesOf, isSampled, type PointSummary, type Scan } from '../../formats/scan';

/** A key's values, as the places at which runs are gathered. */
export interface Axis {
  key: string;
  isSampled: boolean;
  /** Rising: a grid's own values, or the medians of equal shares of the samples. */
  places: number[];
  placeOf(point: PointSummary): number;
}

/** NaN where a run has no such result. */
export type Reading = (point: PointSummary) => number;

const MOST_BINS = 12;
/** Of a band's edges and its middle. */
export const BAND_SHARES = [0.05, 0.25, 0.5, 0.75, 0.95];
const BAND_TIMES = 101;
const FIT_ROUNDS = 30;

function varianceOf(values: readonly number[]): number {
  const middle = mean(values);
  return mean(values.map((value) => (value - middle) ** 2));
}

export function gatheringAxes(scan: Scan): Axis[] {
  return axesOf(scan).map((values, i) => {
    const { key } = scan.vary[i];
    const sorted = [...new Set(values)].sort((a, b) => a - b);
    if (!isSampled(scan.vary[i])) {
      const places = new Map(sorted.map((value, place) => [value, place]));
      return {
        key,
        isSampled: false,
        places: sorted,
        placeOf: (point) => places.get(point.values[key]) ?? 0,
      };
    }
    // So a map of two keys has about four samples in a cell.
    const count = Math.min(sorted.length, MOST_BINS, Math.max(2, Math.floor(Math.sqrt(sorted.length) / 2)));
    const edge = (bin: number): number => Math.round((bin * sorted.length) / count);
    const bins = range(count).map((bin) => sorted.slice(edge(bin), edge(bin + 1)));
    const placeOf: Axis['placeOf'] = (point) =>
      Math.max(
        0,
        bins.findLastIndex(([least]) => least <= point.values[key]),
      );
    return { key, isSampled: true, places: bins.map((bin) => median(bin)), placeOf };
  });
}

/** Between the kept times it is a straight line. NaN before the first and after the last. */
function traceAt({ times, traces }: PointSummary, name: string, time: number): number {
  const next = times.findIndex((each) => each >= time);
  const at = (i: number): number => traces[name]?.[i] ?? NaN;
  if (next < 0 || times[next] === time) return at(next);
  return (
    at(next - 1) + ((at(next) - at(next - 1)) * (time - times[next - 1])) / (times[next] - times[next - 1])
  );
}

/** @param time null for the end, which only a run that is done has reached */
export function readingOf(name: string, time: number | null): Reading {
  if (time !== null) return (point) => traceAt(point, name, time);
  return ({ status, final, traces }) =>
    status === 'done' ? ((final && name in final ? final[name] : traces[name]?.at(-1)) ?? NaN) : NaN;
}

/** The median in each cell, in rows along `x`. NaN where no run has a result. */
export function mapOf(points: readonly PointSummary[], x: Axis, y: Axis, read: Reading): Float64Array {
  const cells = Array.from({ length: x.places.length * y.places.length }, (): number[] => []);
  for (const point of points) {
    const value = read(point);
    if (Number.isFinite(value)) cells[y.placeOf(point) * x.places.length + x.placeOf(point)].push(value);
  }
  return Float64Array.from(cells, (cell) => median(cell));
}

/** For each of `BAND_SHARES` a curve over time, among the runs that last until then. */
export function bandsOf(
  points: readonly PointSummary[],
  name: string,
): { times: number[]; curves: number[][] } {
  let [first, last] = [Infinity, -Infinity];
  for (const { times } of points)
    [first, last] = [Math.min(first, times[0] ?? first), Math.max(last, times.at(-1) ?? last)];
  const times =
    last > first
      ? range(BAND_TIMES).map((i) => Math.min(last, first + ((last - first) * i) / (BAND_TIMES - 1)))
      : [];
  // Each run's times rise, so one pass along them serves all of the band's.
  const columns = times.map((): number[] => []);
  for (const point of points) {
    const [own, values] = [point.times, point.traces[name] ?? []];
    for (let i = 0, next = 0; i < times.length && next < own.length;) {
      if (own[next] < times[i]) next++;
      else {
        const [before, after] = [values[next - 1] ?? NaN, values[next] ?? NaN];
        const share = (times[i] - own[next - 1]) / (own[next] - own[next - 1]);
        const value = own[next] === times[i] ? after : before + share * (after - before);
        if (Number.isFinite(value)) columns[i].push(value);
        i++;
      }
    }
  }
  const sorted = columns.map((column) => Float64Array.from(column).sort());
  function quantile(values: Float64Array, share: number): number {
    const place = share * (values.length - 1);
    const [below, above] = [values[Math.floor(place)], values[Math.ceil(place)]];
    return below + (above - below) * (place % 1);
  }
  return { times, curves: BAND_SHARES.map((share) => sorted.map((values) => quantile(values, share))) };
}

export interface Influence {
  key: string;
  /** Of the result's variance that this key alone accounts for: Sobol's first-order index. */
  share: number;
  /** 1 if the result rises with the key, −1 if it falls, and 0 if it does both. */
  trend: number;
}

/** Each key's effect at each of its places, fitted together, since failed runs leave the keys out of balance. */
function additiveEffects(
  values: number[],
  places: number[][],
  axes: readonly Axis[],
): { effects: number[][]; left: number[] } {
  const effects = axes.map((axis) => axis.places.map(() => 0));
  const left = [...values];
  for (let round = 0; round < FIT_ROUNDS; round++) {
    effects.forEach((effect, key) => {
      const [sums, counts] = [effect.map(() => 0), effect.map(() => 0)];
      places[key].forEach((place, run) => {
        sums[place] += left[run];
        counts[place]++;
      });
      places[key].forEach((place, run) => (left[run] -= sums[place] / counts[place]));
      // A place without a run becomes NaN.
      sums.forEach((total, place) => (effect[place] += total / counts[place]));
    });
  }
  return { effects: effects.map((effect) => effect.filter(Number.isFinite)), left };
}

/** The greatest first. It is empty unless the results differ. */
export function rankKeys(points: readonly PointSummary[], axes: readonly Axis[], read: Reading): Influence[] {
  const found = points.filter((point) => Number.isFinite(read(point)));
  const values = found.map(read);
  if (!(varianceOf(values) > 1e-24 * mean(values) ** 2)) return [];
  const { effects, left } = additiveEffects(
    values,
    axes.map(({ placeOf }) => found.map(placeOf)),
    axes,
  );
  const unexplained = varianceOf(left);
  const total = unexplained + sumBy(effects, varianceOf);
  const freedom = Math.max(1, found.length - 1 - sumBy(effects, ({ length }) => length - 1));
  const influences = effects.map((effect, i) => {
    // Means of samples differ by chance too.
    const chance = axes[i].isSampled ? ((effect.length - 1) * unexplained) / freedom : 0;
    const changes = effect.slice(1).map((each, place) => each - effect[place]);
    const net = sum(changes) / sumBy(changes, Math.abs);
    const share = Math.max(0, (varianceOf(effect) - chance) / total);
    return { key: axes[i].key, share, trend: Math.abs(net) > 0.5 ? Math.sign(net) : 0 };
  });
  return sortBy(influences, [({ share }) => -share]);
}
