import { Status } from '../../../src/solver/bridge/codes';
import { Discharge } from './discharge';

/** [s] Shorter substeps would reach the Alfvén time, where a massless plasma means nothing. */
const SHORTEST_SUBSTEP: f64 = 1e-7;
/** Bounds the work in one step. */
const MAX_ATTEMPTS = 5000;

/** Divides each step into substeps, by halving and doubling, so that they end exactly on it. */
@final
export class Stepper {
  /** The present substep as a fraction of the step: a power of two. */
  private fraction: f64 = 1;

  private stepLength: f64 = 0;

  constructor(private readonly discharge: Discharge) {}

  advance(stepLength: f64): Status {
    this.stepLength = stepLength;
    const discharge = this.discharge;
    let remaining: f64 = 1;
    for (let attempts = 0; remaining > 0; attempts++) {
      if (discharge.health.status != Status.ok) return discharge.health.status;
      if (attempts == MAX_ATTEMPTS) return Status.stepTooLong;
      while (this.canHalve && this.fraction * this.stepLength > discharge.control.longestStep)
        this.fraction /= 2;
      const difficulty = discharge.attempt(this.fraction * this.stepLength, this.fraction / remaining);
      if (!(difficulty <= 1) && this.canHalve) {
        this.fraction /= 2;
        continue;
      }
      // What changes this much in the shortest substep has jumped, not moved.
      if (!(difficulty < 10)) return discharge.health.diagnose();
      discharge.commit();
      remaining -= this.fraction;
      if (difficulty < 0.2 && this.fraction < 1 && remaining % (2 * this.fraction) == 0) this.fraction *= 2;
    }
    return Status.ok;
  }

  private get canHalve(): bool {
    return this.fraction * this.stepLength > 2 * SHORTEST_SUBSTEP && this.fraction > 1e-12;
  }
}
