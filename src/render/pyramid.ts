import type { Numbers } from './columns';
import type { Kernels } from './kernels';

/** The values of one level that a least and a greatest stand for on the next. */
const BLOCK = 32;
/** Values that go to the kernel at a time, so that they stay in the processor's cache. */
const BATCH = 2048 * BLOCK;

/**
 * Finds the extremes of any stretch of a long array exactly, from a few dozen values on each level: whole
 * blocks are looked up on the level above. The levels add 7 to 14 % to the array's memory.
 */
export class Pyramid {
  private readonly levels: Numbers[];

  constructor(
    values: Numbers,
    private readonly kernels: Pick<Kernels, 'extremes'>,
  ) {
    this.levels = [values];
    for (let level = values; level.length > 4 * BLOCK;) this.levels.push((level = this.levelAbove(level)));
  }

  /** The least and the greatest finite value from each edge up to the next; ∞ and −∞ where there is none. */
  between(edges: readonly number[]): Float64Array {
    const pieces: Numbers[] = [];
    const ends: number[] = [];
    let count = 0;
    const take = (level: Numbers, from: number, to: number): void => {
      if (to <= from) return;
      pieces.push(level.subarray(from, to));
      count += to - from;
    };
    for (let run = 1; run < edges.length; run++) {
      let from = edges[run - 1];
      let to = edges[run];
      for (const level of this.levels) {
        if (to - from < 3 * BLOCK || level === this.levels.at(-1)) {
          take(level, from, to);
          break;
        }
        const [firstWhole, lastWhole] = [Math.ceil(from / BLOCK), Math.floor(to / BLOCK)];
        take(level, from, firstWhole * BLOCK);
        take(level, lastWhole * BLOCK, to);
        from = 2 * firstWhole;
        to = 2 * lastWhole;
      }
      ends.push(count);
    }
    return this.kernels.extremes(pieces, ends);
  }

  private levelAbove(level: Numbers): Float64Array {
    const whole = level.length - (level.length % BLOCK);
    const above = new Float64Array((2 * whole) / BLOCK);
    const ends = Array.from({ length: Math.min(whole, BATCH) / BLOCK }, (_, i) => (i + 1) * BLOCK);
    for (let from = 0; from < whole; from += BATCH) {
      const batch = level.subarray(from, Math.min(whole, from + BATCH));
      above.set(this.kernels.extremes([batch], ends.slice(0, batch.length / BLOCK)), (2 * from) / BLOCK);
    }
    return above;
  }
}
