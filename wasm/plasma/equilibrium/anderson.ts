import { Floats, List, newFloatRows } from '../math/arrays';

const DEPTH = 20;

/**
 * Anderson acceleration of a fixed-point iteration. It sees only residuals and steps, which are small, so
 * single precision is enough. Changes of the residual are kept orthonormal, with the matching changes of
 * the map's output beside them.
 */
@final
export class Anderson {
  /** What to add to the iterate. */
  readonly step: Floats;
  private readonly previous: Floats;
  private readonly residualChanges: List<Floats>;
  private readonly outputChanges: List<Floats>;
  private stored: i32 = 0;
  private hasPrevious: bool = false;

  constructor(length: i32) {
    this.step = Floats.of(length);
    this.previous = Floats.of(length);
    this.residualChanges = newFloatRows(DEPTH, length);
    this.outputChanges = newFloatRows(DEPTH, length);
  }

  /** @param remembers whether the next problem has the same slopes as the last */
  restart(remembers: bool = false): void {
    if (!remembers) this.stored = 0;
    this.hasPrevious = false;
  }

  /** @param residual the map's output less its input */
  update(residual: Floats): void {
    if (this.hasPrevious) this.learn(residual);
    this.hasPrevious = true;
    this.previous.copyFrom(residual);
    this.step.copyFrom(residual);
    for (let i = 0; i < this.stored; i++) {
      this.step.addScaled(-this.residualChanges[i].dot(residual), this.outputChanges[i]);
    }
  }

  private learn(residual: Floats): void {
    if (this.stored == DEPTH) this.stored = 0;
    const change = this.residualChanges[this.stored];
    const output = this.outputChanges[this.stored];
    change.combine(1, residual, -1, this.previous);
    output.combine(1, this.step, 1, change);
    const whole = change.dot(change);
    for (let i = 0; i < this.stored; i++) {
      const overlap = change.dot(this.residualChanges[i]);
      change.addScaled(-overlap, this.residualChanges[i]);
      output.addScaled(-overlap, this.outputChanges[i]);
    }
    const fresh = change.dot(change);
    if (!(fresh > 1e-6 * whole)) return;
    change.combine(0, change, 1 / sqrt(fresh), change);
    output.combine(0, output, 1 / sqrt(fresh), output);
    this.stored++;
  }
}
