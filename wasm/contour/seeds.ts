import { Scratch } from './scratch';

export const NONE = -1;

/** For each level, a linked list of places where a line may start: a cell and the side that it enters by. */
@final
export class Seeds {
  private heads: Scratch = new Scratch();
  private links: Scratch = new Scratch();
  private count: i32 = 0;

  clear(levelCount: i32): void {
    this.count = 0;
    this.heads.reserve(4 * levelCount);
    this.heads.view<i32>().fillBytes(0xff, levelCount);
  }

  /** Adds a seed to each level from `first` up to, but without, `end`. */
  add(cell: i32, side: i32, first: i32, end: i32): void {
    if (first >= end) return;
    this.links.reserve(8 * (this.count + end - first));
    const heads = this.heads.view<i32>();
    const links = this.links.view<i32>();
    for (let level = first; level < end; level++) {
      links[2 * this.count] = (cell << 2) | side;
      links[2 * this.count + 1] = heads[level];
      heads[level] = this.count++;
    }
  }

  @inline first(level: i32): i32 {
    return this.heads.view<i32>()[level];
  }
  @inline next(seed: i32): i32 {
    return this.links.view<i32>()[2 * seed + 1];
  }
  @inline cell(seed: i32): i32 {
    return this.links.view<i32>()[2 * seed] >> 2;
  }
  @inline side(seed: i32): i32 {
    return this.links.view<i32>()[2 * seed] & 3;
  }
}
