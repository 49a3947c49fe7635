import { Status } from '../../../src/solver/bridge/codes';
import { Integers } from '../math/arrays';
import { Memento } from '../math/heap';
import { Discharge } from './discharge';
import { Stepper } from './stepper';

/** Copying the memory costs about one iteration, and going back repeats up to this many moves. */
const MOST_MOVES = 12;

/**
 * Moves a discharge on, and can take back its last stride. It keeps a copy of the discharge's memory and the moves since,
 * which repeat to the bit while the inputs stay as they are.
 */
@final
export class Journal {
  /** Steps of each move: 1 for an ordinary step, more for a stride, and negative for a stride that was only tried. */
  private readonly moves: Integers = Integers.of(MOST_MOVES);
  /** Negative while the copy is of no use. */
  private count: i32 = -1;

  constructor(
    private readonly discharge: Discharge,
    private readonly stepper: Stepper,
    private readonly memory: Memento,
    private readonly timeStep: f64,
  ) {}

  /** For when the inputs change. */
  forget(): void {
    this.count = -1;
  }

  /** In as many substeps as it needs. */
  step(): Status {
    if (this.count == MOST_MOVES) this.forget();
    if (this.count >= 0) this.moves[this.count++] = 1;
    return this.stepper.advance(this.timeStep);
  }

  /** Many steps as one substep, if that turns out to be smooth. */
  stride(steps: i32): bool {
    if (this.count < 0 || this.count == MOST_MOVES) {
      this.memory.save();
      this.count = 0;
    }
    const isSmooth = this.discharge.attemptStride(steps, this.timeStep);
    this.moves[this.count++] = isSmooth ? steps : -steps;
    if (isSmooth) this.discharge.commit();
    return isSmooth;
  }

  takeBackStride(): void {
    this.memory.restore();
    this.count--;
    for (let i = 0; i < this.count; i++) {
      const steps = this.moves[i];
      if (steps == 1) this.stepper.advance(this.timeStep);
      else this.discharge.attemptStride(abs(steps), this.timeStep);
      if (steps > 1) this.discharge.commit();
    }
    // The steps that were repeated have been reported.
    this.discharge.system.supplies.saturatedTime.clear();
  }
}
