import { bisectLeft, bisectRight } from 'd3-array';
import type { Range } from './description';

export interface Samples {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
}

/**
 * The samples that decide how a line with rising x looks across `buckets` pixel columns: the first, least,
 * greatest and last of each (M4, by Jugel and others). Spikes and gaps survive, and one sample beyond each
 * end of the range carries the line to the edge.
 */
export function decimate({ x, y }: Samples, [low, high]: Range, buckets: number): Samples {
  const count = Math.min(x.length, y.length);
  const end = Math.min(count, bisectRight(x, high, 0, count) + 1);
  const kept = { x: [] as number[], y: [] as number[] };
  let lastKept = -1;
  const keep = (index: number): void => {
    if (index <= lastKept) return;
    lastKept = index;
    kept.x.push(x[index]);
    kept.y.push(y[index]);
  };

  const bucketWidth = (high - low) / buckets;
  let i = Math.max(0, bisectLeft(x, low, 0, count) - 1);
  while (i < end) {
    const first = i++;
    keep(first);
    if (!Number.isFinite(y[first])) {
      while (i < end && !Number.isFinite(y[i])) i++;
      continue;
    }
    const bucketEnd = low + (Math.floor((x[first] - low) / bucketWidth) + 1) * bucketWidth;
    let least = first;
    let greatest = first;
    for (; i < end && x[i] < bucketEnd && Number.isFinite(y[i]); i++) {
      if (y[i] < y[least]) least = i;
      else if (y[i] > y[greatest]) greatest = i;
    }
    keep(Math.min(least, greatest));
    keep(Math.max(least, greatest));
    keep(i - 1);
  }
  return kept;
}
