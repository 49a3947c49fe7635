import { Vector } from './arrays';

/** Of the way to a bound, the most that a step goes. */
const SHORT_OF_BOUND: f64 = 0.99;

/**
 * Keeps quantities between −1 and 1, by the primal-dual interior-point method of Nocedal and Wright, Numerical
 * Optimization, section 16.6. They may start outside. Each has two sides, the lower first.
 */
@final
export class Barrier {
  /** What the caller finds for each quantity: its value, and its change in a whole step. */
  readonly values: Vector;
  readonly changes: Vector;
  /** The product of slack and multiplier that the next step aims at. */
  private aim: f64 = 0.1;
  private readonly slacks: Vector;
  private readonly multipliers: Vector;

  constructor(count: i32) {
    this.values = Vector.of(count);
    this.changes = Vector.of(count);
    this.slacks = Vector.of(2 * count);
    this.multipliers = Vector.of(2 * count);
    this.slacks.fill(1);
    this.multipliers.fill(1);
  }

  /** With `pull`, what a quantity adds to Newton's equations. */
  weight(i: i32): f64 {
    return (
      this.multipliers[2 * i] / this.slacks[2 * i] + this.multipliers[2 * i + 1] / this.slacks[2 * i + 1]
    );
  }

  pull(i: i32): f64 {
    return this.push(2 * i, this.shortage(2 * i)) - this.push(2 * i + 1, this.shortage(2 * i + 1));
  }

  /** @returns the share of the step that was taken */
  advance(): f64 {
    const sides = this.slacks.length;
    let share: f64 = 1;
    for (let side = 0; side < sides; side++) {
      const slack = this.slackChange(side);
      const multiplier = this.push(side, slack) - this.multipliers[side];
      if (slack < 0) share = min(share, (-SHORT_OF_BOUND * this.slacks[side]) / slack);
      if (multiplier < 0) share = min(share, (-SHORT_OF_BOUND * this.multipliers[side]) / multiplier);
    }
    for (let side = 0; side < sides; side++) {
      const slack = this.slackChange(side);
      this.multipliers[side] += share * (this.push(side, slack) - this.multipliers[side]);
      this.slacks[side] += share * slack;
    }
    this.aim = (share > 0.9 ? 0.03 : 0.2) * this.gap;
    return share;
  }

  /** The mean product of slack and multiplier, which falls to zero at the optimum. */
  get gap(): f64 {
    return this.slacks.dot(this.multipliers) / this.slacks.length;
  }

  /** The true distance from a bound, less the slack that stands for it. */
  private shortage(side: i32): f64 {
    return 1 + (side & 1 ? -1 : 1) * this.values[side >> 1] - this.slacks[side];
  }

  private slackChange(side: i32): f64 {
    return this.shortage(side) + (side & 1 ? -1 : 1) * this.changes[side >> 1];
  }

  /** The multiplier after a whole step. */
  private push(side: i32, slackChange: f64): f64 {
    return (this.aim - this.multipliers[side] * slackChange) / this.slacks[side];
  }
}
