import { Vector } from './arrays';

/** Second-order backward differences with a variable step: dx/dt = rate·(x − xₙ) + lag·(xₙ − xₙ₋₁). */
@final
export class TimeStep {
  length: f64 = 0;
  /** The two steps before this one; 0 where there was none. */
  previous: f64 = 0;
  beforePrevious: f64 = 0;
  rate: f64 = 0;
  lag: f64 = 0;

  begin(length: f64): void {
    const ratio = this.previous > 0 ? length / this.previous : 0;
    this.length = length;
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
  private oldest: Vector;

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
    const slope = step.previous > 0 ? step.length / step.previous : 0;
    result.combine(1 + slope, this.last, -slope, this.before);
    if (!curved || step.beforePrevious == 0) return;
    const bend = (step.length * (step.length + step.previous)) / (step.previous + step.beforePrevious);
    result.addScaled(bend / step.previous, this.last);
    result.addScaled(-bend / step.previous - bend / step.beforePrevious, this.before);
    result.addScaled(bend / step.beforePrevious, this.oldest);
  }
}
