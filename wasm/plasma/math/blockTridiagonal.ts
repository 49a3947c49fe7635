import { Matrix, newMatrix, Vector } from './arrays';
import { LinearSystem } from './dense';

/** The normal equations of least squares in which each condition joins at most two neighbouring blocks of unknowns. */
@final
export class BlockTridiagonal {
  /** The right-hand side, which `solve` replaces by the solution. */
  readonly values: Matrix;
  private readonly diagonal: Array<LinearSystem> = [];
  /** Each block's coupling to the one before it, and the same through that one's inverse. */
  private readonly below: Array<Matrix> = [];
  private readonly eliminated: Array<Matrix> = [];

  constructor(blocks: i32, size: i32) {
    this.values = newMatrix(blocks, size);
    for (let k = 0; k < blocks; k++) {
      this.diagonal.push(new LinearSystem(size));
      this.below.push(newMatrix(size, size));
      this.eliminated.push(newMatrix(size, size));
    }
  }

  /** Starts a block anew from its own part. */
  reset(block: i32, own: Matrix): void {
    this.values[block].clear();
    for (let i = 0; i < own.length; i++) {
      this.diagonal[block].rows[i].copyFrom(own[i]);
      this.below[block][i].clear();
    }
  }

  addUnknown(block: i32, unknown: i32, weight: f64, pull: f64): void {
    this.diagonal[block].rows[unknown][unknown] += weight;
    this.values[block][unknown] += pull;
  }

  /** For a condition with the slopes J: adds weight·JᵀJ to the matrix, and pull·J to the right-hand side. */
  addCondition(block: i32, now: Vector, before: Vector, weight: f64, pull: f64): void {
    const own = this.diagonal[block].rows;
    const last = this.diagonal[block - 1].rows;
    const below = this.below[block];
    for (let i = 0; i < now.length; i++) {
      own[i].addScaled(weight * now[i], now);
      below[i].addScaled(weight * now[i], before);
      last[i].addScaled(weight * before[i], before);
    }
    this.values[block].addScaled(pull, now);
    this.values[block - 1].addScaled(pull, before);
  }

  solve(): void {
    const values = this.values;
    const size = values[0].length;
    this.diagonal[0].factor();
    for (let k = 1; k < values.length; k++) {
      const below = this.below[k];
      const rows = this.diagonal[k].rows;
      for (let j = 0; j < size; j++) {
        const through = this.eliminated[k][j];
        through.copyFrom(below[j]);
        this.diagonal[k - 1].solve(through);
        values[k][j] -= through.dot(values[k - 1]);
        for (let i = j; i < size; i++) rows[j][i] = rows[i][j] = rows[i][j] - below[i].dot(through);
      }
      this.diagonal[k].factor();
    }
    for (let k = values.length - 1; k >= 0; k--) {
      this.diagonal[k].solve(values[k]);
      for (let i = 0; i < size && k + 1 < values.length; i++)
        values[k].addScaled(-values[k + 1][i], this.eliminated[k + 1][i]);
    }
  }
}
