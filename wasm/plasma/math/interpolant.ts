import { Vector } from './arrays';
import { History } from './history';

/** Values between the last two of a series, from a parabola through the last three. */
@final
export class Interpolant {
  readonly nodes: History;
  /** At a share s of the last interval, the values are `nodes.before` + s·rise + s(s − 1)·bend. */
  readonly rise: Vector;
  readonly bend: Vector;

  constructor(first: Vector) {
    this.nodes = new History(first.length);
    this.rise = Vector.of(first.length);
    this.bend = Vector.of(first.length);
    this.nodes.reset(first);
  }

  /** A value that comes or goes waits for the interval's end. @param ratio of the last interval to the one before */
  fit(ratio: f64): void {
    const last = this.nodes.last;
    const before = this.nodes.before;
    const oldest = this.nodes.oldest;
    const weight = ratio / (1 + ratio);
    for (let i = 0, n = last.length; i < n; i++) {
      const rise = last[i] - before[i];
      const bend = weight * (rise - ratio * (before[i] - oldest[i]));
      this.rise[i] = isNaN(rise) ? 0 : rise;
      // What has come to rest, as on a bound, must not swing past it.
      this.bend[i] = isNaN(bend) || rise == 0 ? 0 : bend;
    }
  }

  straighten(from: i32, count: i32): void {
    for (let i = from; i < from + count; i++) this.bend[i] = 0;
  }

  hold(index: i32): void {
    this.rise[index] = this.bend[index] = 0;
  }

  read(share: f64, result: Vector): void {
    if (share == 1) return result.copyFrom(this.nodes.last);
    result.combine(share, this.rise, share * (share - 1), this.bend);
    result.addScaled(1, this.nodes.before);
  }
}
