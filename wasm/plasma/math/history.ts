import { Vector } from './arrays';
import { mulAdd } from './simd';

/** Second-order backward differences with a variable step: dx/dt = rate·(x − xₙ) + lag·(xₙ − xₙ₋₁). */
@final
export class TimeStep {
  length: f64 = 0;
  /** The two steps before this one; 0 where there was none. */
  previous: f64 = 0;
  beforePrevious: f64 = 0;
  rate: f64 = 0;
  lag: f64 = 0;
  /** Its length over the previous one's, or 0. */
  ratio: f64 = 0;
  /** Of the last two changes, in the change that a parabola predicts. */
  newerWeight: f64 = 0;
  olderWeight: f64 = 0;

  begin(length: f64): void {
    const ratio = this.previous > 0 ? length / this.previous : 0;
    const bend = (length * (length + this.previous)) / (this.previous + this.beforePrevious);
    this.length = length;
    this.ratio = ratio;
    this.newerWeight = this.beforePrevious > 0 ? ratio + bend / this.previous : ratio;
    this.olderWeight = this.beforePrevious > 0 ? -bend / this.beforePrevious : 0;
    this.rate = (1 + 2 * ratio) / ((1 + ratio) * length);
    this.lag = (-ratio * ratio) / ((1 + ratio) * length);
  }

  /** Makes the next step a first one, of first order. */
  forget(): void {
    this.previous = this.beforePrevious = 0;
  }

  commit(): void {
    this.beforePrevious = this.previous;
    this.previous = this.length;
  }
}

/** The last three accepted values of a vector. */
@final
export class History {
  last: Vector;
  before: Vector;
  oldest: Vector;

  constructor(length: i32) {
    this.last = Vector.of(length);
    this.before = Vector.of(length);
    this.oldest = Vector.of(length);
  }

  reset(value: Vector): void {
    for (let i = 0; i < 3; i++) this.push(value);
  }

  push(value: Vector): void {
    const spare = this.oldest;
    this.oldest = this.before;
    this.before = this.last;
    this.last = spare;
    spare.copyFrom(value);
  }

  /** The known part of the derivative: dx/dt = rate·x − past. */
  past(step: TimeStep, result: Vector): void {
    result.combine(step.rate - step.lag, this.last, step.lag, this.before);
  }

  /** The value at the step's end, from a line through the last two values or a parabola through all three. */
  extrapolate(step: TimeStep, curved: bool, result: Vector): void {
    if (!curved) return result.combine(1 + step.ratio, this.last, -step.ratio, this.before);
    const last = this.last, before = this.before, oldest = this.oldest; // prettier-ignore
    const newer = f64x2.splat(step.newerWeight);
    const older = f64x2.splat(step.olderWeight);
    for (let i = 0, n = result.length; i < n; i += 2) {
      const line = mulAdd(last.pair(i), newer, f64x2.sub(last.pair(i), before.pair(i)));
      result.setPair(i, mulAdd(line, older, f64x2.sub(before.pair(i), oldest.pair(i))));
    }
  }

  /** One number of the same. */
  @inline extrapolated(step: TimeStep, curved: bool, i: i32): f64 {
    const rise = this.last[i] - this.before[i];
    if (!curved) return this.last[i] + step.ratio * rise;
    return this.last[i] + step.newerWeight * rise + step.olderWeight * (this.before[i] - this.oldest[i]);
  }
}
