import { Status } from '../../../src/solver/bridge/codes';
import { DenseOutput } from '../report/denseOutput';
import { Discharge } from './discharge';
import { Journal } from './journal';
import { Pace } from './pace';
import { Stepper } from './stepper';

/**
 * Lets one substep span many steps, while the inputs stay and the plasma changes smoothly. It bets that the inputs will
 * stay, and takes the stride back if they do not. So it knows nothing of later inputs, and a run that is stepped from
 * outside agrees to the bit with one that lists them.
 */
@final
export class Strider {
  /** The step at which the discharge stands, and the one that was last shown. */
  private solved: i32 = 0;
  private shown: i32 = 0;
  /** Of catching up, which the next step tells. */
  private status: Status = Status.ok;

  constructor(
    private readonly discharge: Discharge,
    private readonly stepper: Stepper,
    private readonly journal: Journal,
    private readonly pace: Pace,
    private readonly output: DenseOutput,
    private readonly timeStep: f64,
  ) {}

  /** Steps by which the discharge is beyond the frame. */
  get lead(): i32 {
    return this.solved - this.shown;
  }

  /** Puts the state of a later step in the frame. Only a guided run may leave steps out. */
  show(step: i32): Status {
    if (this.status != Status.ok) return this.status;
    const status = step > this.solved ? this.solve(step - this.solved) : Status.ok;
    if (status != Status.ok) return status;
    this.shown = step;
    this.output.show(this.lead);
    return Status.ok;
  }

  /** Before the inputs change. It leaves the discharge at the step that was last shown. */
  interrupt(): void {
    const lead = this.lead;
    this.pace.restart(lead);
    if (lead > 0) {
      const steps = this.output.span - lead;
      this.journal.takeBackStride();
      this.solved = this.shown;
      if (this.discharge.attemptStride(steps, this.timeStep)) this.discharge.commit();
      else this.status = this.stepper.advance(steps * this.timeStep);
      if (this.status == Status.ok) this.output.replaceLast(steps);
    }
    this.journal.forget();
  }

  private solve(least: i32): Status {
    for (let steps = this.pace.next(this.solved); steps > 1; steps = this.pace.next(this.solved))
      if (this.stride(steps)) return Status.ok;
    const status = least == 1 ? this.journal.step() : this.stepper.advance(least * this.timeStep);
    if (status != Status.ok) return status;
    this.output.measure(least);
    this.accept(least, this.stepper.wasWhole ? this.discharge.roughness : Infinity);
    return Status.ok;
  }

  private stride(steps: i32): bool {
    const discharge = this.discharge;
    if (discharge.health.status != Status.ok) {
      this.pace.reject(steps, Infinity);
      return false;
    }
    this.output.beginStride();
    const isSmooth = this.journal.stride(steps);
    if (!isSmooth) {
      this.pace.reject(steps, discharge.roughness);
      return false;
    }
    this.output.measure(steps);
    if (discharge.health.status != Status.ok || this.output.hasJumped) {
      this.journal.takeBackStride();
      this.pace.reject(steps, Infinity);
      return false;
    }
    this.accept(steps, discharge.roughness);
    return true;
  }

  private accept(steps: i32, roughness: f64): void {
    this.solved += steps;
    this.output.accept(steps);
    this.pace.accept(steps, roughness);
  }
}
