// The points of a slider. They rise, and carry noise from rounding and from converted units.
import { bisectCenter, bisectLeft } from 'd3-array';

export type Points = ArrayLike<number>;

/** Points closer than this share of the mean step are one. */
const NOISE = 1e-4;

function toleranceOf(points: Points): number {
  const last = points.length - 1;
  const span = points[last] - points[0];
  return span > 0 ? (NOISE * span) / last : 1e-7 * Math.abs(points[0]);
}

/** Every point of several files, once and in order. */
export function mergePoints(lists: readonly Points[]): Float64Array {
  const all = new Float64Array(lists.reduce((count, list) => count + list.length, 0));
  lists.reduce((offset, list) => (all.set(list, offset), offset + list.length), 0);
  const sorted = all.filter(Number.isFinite).sort();
  const tolerance = toleranceOf(sorted);
  let kept = -Infinity;
  return sorted.filter((point) => point - kept > tolerance && ((kept = point), true));
}

export function nearestIndex(points: Points, value: number): number {
  return bisectCenter(points, value);
}

/** The closest point at or above a value, or else the last. */
export function indexAtOrAbove(points: Points, value: number): number {
  return Math.min(points.length - 1, bisectLeft(points, value - toleranceOf(points)));
}

/** A point in the unit shown, with just the digits that tell it from its neighbours. */
export function pointText(points: Points, index: number, scale: number): string {
  const value = points[index];
  const gaps = [value - points[index - 1], points[index + 1] - value].filter((gap) => gap > 0);
  const allowed = gaps.length > 0 ? Math.min(...gaps) / 100 : 1e-6 * Math.abs(value);
  for (let digits = 1; digits < 16; digits++) {
    const rounded = Number((value * scale).toPrecision(digits));
    if (Math.abs(rounded - value * scale) <= allowed * scale) return String(rounded);
  }
  return String(value * scale);
}
