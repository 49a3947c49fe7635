import { Vector } from '../math/arrays';

/** Steps that the inputs must have stayed, before it is worth a bet that they will go on so. */
const LEAST_STEADY = 3;
/** What is remembered, from one substep to the next, of a rough one. */
const CAUTION: f64 = 0.8;

/** Chooses how many steps the next substep spans, from the past alone. */
@final
export class Pace {
  /** Steps for which the inputs have stayed, and for which they did before their last change. */
  private steady: i32 = 0;
  private lastSteady: i32 = 0;
  private lastStride: i32 = 1;
  private roughnessPerStep: f64 = 1;
  /** Ordinary steps that are still to follow a failed stride. */
  private pause: i32 = 0;

  /**
   * @param events times at which something is set to happen [s]
   * @param latency the steps that a change may take to pass through the supplies
   */
  constructor(
    private readonly longest: i32,
    private readonly events: Vector,
    private readonly latency: f64,
    private readonly timeStep: f64,
  ) {}

  /** @param step the last one that is solved */
  next(step: i32): i32 {
    if (this.steady < LEAST_STEADY + this.latency || this.pause > 0) return 1;
    let steps = min<f64>(min(this.longest, 2 * this.lastStride), 1 / this.roughnessPerStep);
    // A controller that acts at every so many steps will do so again.
    if (this.lastSteady >= this.steady) steps = min<f64>(steps, this.lastSteady - this.steady);
    for (let i = 0; i < this.events.length; i++) {
      const until = this.events[i] / this.timeStep - step;
      if (until > -LEAST_STEADY - this.latency) steps = min(steps, until - 1);
    }
    return max(1, steps) as i32;
  }

  /** @param roughness see `Discharge.roughness` */
  accept(steps: i32, roughness: f64): void {
    this.steady += steps;
    this.lastStride = steps;
    this.pause = max(0, this.pause - 1);
    this.roughnessPerStep = max(min(1, roughness / steps), CAUTION * this.roughnessPerStep);
  }

  /** @param roughness infinite if the stride holds an event, which ordinary steps must find */
  reject(steps: i32, roughness: f64): void {
    if (!isFinite(roughness)) this.pause = steps;
    else this.roughnessPerStep = min(1, roughness / steps);
  }

  /** @param unused steps of the last stride that the old inputs did not reach */
  restart(unused: i32): void {
    this.lastSteady = this.steady - unused;
    this.steady = 0;
    this.lastStride = 1;
  }
}
