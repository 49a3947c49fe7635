import { Integers, Matrix, newMatrix, Vector } from './arrays';
import { LinearSystem } from './dense';
import { clamp, square } from './scalars';

/** Linear least squares within bounds, with a cost on each unknown's size, by an active set. */
@final
export class BoundedFit {
  private readonly normal: Matrix;
  private readonly system: LinearSystem;
  private readonly pull: Vector;
  private readonly solution: Vector;
  /** −1 or 1 for an unknown at its lower or upper bound. */
  private readonly bound: Integers;

  /** @param effects of each unknown on each condition @param cost the misfit that is worth one unit less */
  constructor(
    private readonly effects: Matrix,
    private readonly lower: Vector,
    private readonly upper: Vector,
    private readonly cost: Vector,
  ) {
    const count = effects.length;
    this.normal = newMatrix(count, count);
    this.system = new LinearSystem(count);
    this.pull = Vector.of(count);
    this.solution = Vector.of(count);
    this.bound = Integers.of(count);
    this.renew();
  }

  /** Call it when the effects have changed. */
  renew(): void {
    const effects = this.effects;
    for (let c = 0; c < effects.length; c++) {
      for (let other = 0; other <= c; other++) {
        this.normal[c][other] = effects[c].dot(effects[other]);
        this.normal[other][c] = this.normal[c][other];
      }
      this.normal[c][c] += square(this.cost[c]);
    }
  }

  /** @param misfit at the present values, and is overwritten @param values become the best ones */
  solve(misfit: Vector, values: Vector): void {
    const count = this.pull.length;
    for (let c = 0; c < count; c++) misfit.addScaled(-values[c], this.effects[c]);
    for (let c = 0; c < count; c++) {
      this.pull[c] = -misfit.dot(this.effects[c]);
      values[c] = clamp(values[c], this.lower[c], this.upper[c]);
    }
    for (let round = 0; round < 10 * count; round++) {
      if (this.descend(values) && !this.releaseBound(values)) break;
    }
  }

  /** The same where the bounds have moved since the last solve. */
  solveAfresh(misfit: Vector, values: Vector): void {
    for (let c = 0; c < values.length; c++) this.bound[c] = (this.lower[c] == this.upper[c]) as i32;
    this.solve(misfit, values);
  }

  isBound(unknown: i32): bool {
    return this.bound[unknown] != 0;
  }

  /** Moves toward the best values of the unbound unknowns. @returns whether no new bound stopped it */
  private descend(values: Vector): bool {
    const count = this.pull.length;
    const best = this.solution;
    for (let c = 0; c < count; c++) {
      const row = this.system.rows[c];
      row.copyFrom(this.normal[c]);
      best[c] = this.pull[c];
      if (!this.bound[c]) continue;
      row.clear();
      row[c] = this.normal[c][c];
      best[c] = this.normal[c][c] * values[c];
    }
    this.system.factor();
    this.system.solve(best);

    let reach: f64 = 1;
    let stopper = -1;
    for (let c = 0; c < count; c++) {
      const allowed = clamp(best[c], this.lower[c], this.upper[c]);
      if (this.bound[c] || allowed == best[c]) continue;
      const fraction = (allowed - values[c]) / (best[c] - values[c]);
      if (fraction > reach) continue;
      reach = fraction;
      stopper = c;
    }
    for (let c = 0; c < count; c++) {
      if (!this.bound[c])
        values[c] = clamp(values[c] + reach * (best[c] - values[c]), this.lower[c], this.upper[c]);
    }
    if (stopper >= 0) this.bound[stopper] = best[stopper] > this.upper[stopper] ? 1 : -1;
    return stopper < 0;
  }

  /** Frees one unknown that would rather move back inside its bounds. */
  private releaseBound(values: Vector): bool {
    for (let c = 0; c < this.pull.length; c++) {
      if (this.lower[c] == this.upper[c] || this.bound[c] * (this.normal[c].dot(values) - this.pull[c]) <= 0)
        continue;
      this.bound[c] = 0;
      return true;
    }
    return false;
  }
}
