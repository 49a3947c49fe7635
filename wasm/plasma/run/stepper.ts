import { Status } from '../../../src/solver/bridge/codes';
import { clamp } from '../math/scalars';
import { Discharge, SHORTEST_SUBSTEP } from './discharge';

/** Bounds the work in one step. */
const MAX_ATTEMPTS = 5000;
/** The difficulty at which it aims, which grows about as the square of a substep's length. */
const AIM: f64 = 0.45;
/** Likewise, of the longest substep that resolves a free plasma's growth. */
const GROWTH_AIM: f64 = 0.65;
/** The substeps that remain may share this much of another, to save it. */
const STRETCH: f64 = 0.25;

/**
 * Divides each step into substeps that end exactly on it. Their length follows the plasma and not the step's own, so a
 * longer step does not make more of them.
 */
@final
export class Stepper {
  /** Whether the last step was one substep. */
  wasWhole: bool = false;
  /** [s] What the next substep should last. */
  private wanted: f64 = Infinity;

  constructor(private readonly discharge: Discharge) {}

  advance(stepLength: f64): Status {
    const discharge = this.discharge;
    let remaining = stepLength;
    for (let attempts = 0; remaining > 0; attempts++) {
      if (discharge.health.status != Status.ok) return discharge.health.status;
      if (attempts == MAX_ATTEMPTS) return Status.stepTooLong;
      const count = this.countFor(remaining, stepLength);
      const length = remaining / count;
      const difficulty = discharge.attempt(length, 1 / count);
      if (!(difficulty <= 1) && length > 2 * SHORTEST_SUBSTEP) {
        this.wanted = length * (isFinite(difficulty) ? clamp(sqrt(AIM / difficulty), 0.02, 0.5) : 0.5);
        continue;
      }
      // What changes this much in the shortest substep has jumped, not moved.
      if (!(difficulty < 10)) return discharge.health.diagnose();
      discharge.commit();
      remaining = count == 1 ? 0 : remaining - length;
      this.wasWhole = length == stepLength;
      // Backward differences of second order stay stable while a substep is under 2.4 times the last.
      const growth = clamp(sqrt(AIM / difficulty), 0.7, 1.9);
      this.wanted = this.wasWhole ? Infinity : growth * length;
    }
    return Status.ok;
  }

  /** Into how many equal substeps to divide what remains of a step. */
  private countFor(remaining: f64, stepLength: f64): f64 {
    const resolving = this.discharge.control.longestStep;
    const wanted = stepLength <= resolving ? this.wanted : min(this.wanted, GROWTH_AIM * resolving);
    return max(1, ceil(remaining / max(SHORTEST_SUBSTEP, wanted) - STRETCH));
  }
}
