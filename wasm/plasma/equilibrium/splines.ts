import { Matrix, newMatrix, Vector } from '../math/arrays';
import { LinearSystem } from '../math/dense';
import { square } from '../math/scalars';
import { integrateInward, INTERVALS } from './fluxFunctions';

export const SPLINES = 12;

/** The coordinate in which the intervals are equal. They are 1/8 of the flux in the core, and 1/20 at the edge. */
function packed(psiNorm: f64): f64 {
  return 0.8 * psiNorm + 0.2 * Math.pow(psiNorm, 6);
}

/** Adds DᵀD, where D takes these differences of the weights from the first one on. */
function addSquares(matrix: Matrix, difference: StaticArray<f64>, first: i32): void {
  for (let k = first; k + difference.length <= SPLINES; k++) {
    for (let i = 0; i < difference.length; i++) {
      for (let j = 0; j < difference.length; j++) matrix[k + i][k + j] += difference[i] * difference[j];
    }
  }
}

/** Quadratic B-splines of normalised flux, as tables, packed at the edge for a pedestal. They sum to one. */
@final
export class Splines {
  readonly values: Matrix = newMatrix(SPLINES, INTERVALS + 1);
  /** ∫ dψn from each level out to the boundary. */
  readonly integrals: Matrix = newMatrix(SPLINES, INTERVALS + 1);
  /** DᵀD, where D takes the fourth differences of the outer splines' weights. */
  readonly roughness: Matrix = newMatrix(SPLINES, SPLINES);
  /** The same of the second differences of the packed splines. */
  readonly edgeBend: Matrix = newMatrix(SPLINES, SPLINES);
  /** The means over each interval of the table. */
  private readonly means: Matrix = newMatrix(SPLINES, INTERVALS);
  private readonly overlaps: LinearSystem = new LinearSystem(SPLINES);
  private readonly weights: Vector = Vector.of(SPLINES);

  constructor() {
    for (let k = 0; k < SPLINES; k++) {
      const values = this.values[k];
      for (let i = 0; i <= INTERVALS; i++) {
        const offset = abs(packed((i as f64) / INTERVALS) * (SPLINES - 2) - k + 0.5);
        values[i] = offset < 0.5 ? 0.75 - square(offset) : square(max(0, 1.5 - offset)) / 2;
      }
      integrateInward(values, 1, this.integrals[k]);
      for (let i = 0; i < INTERVALS; i++) this.means[k][i] = (values[i] + values[i + 1]) / 2;
    }
    for (let k = 0; k < SPLINES; k++) {
      for (let l = 0; l < SPLINES; l++) this.overlaps.rows[k][l] = this.means[k].dot(this.means[l]);
    }
    this.overlaps.factor();
    // The core's own structure is real, and ringing comes from the edge.
    addSquares(this.roughness, [1, -4, 6, -4, 1], 2);
    addSquares(this.edgeBend, [1, -2, 1], SPLINES - 5);
  }

  /** table += Σ weights[k]·spline k */
  add(weights: Vector, table: Vector): void {
    for (let k = 0; k < SPLINES; k++) table.addScaled(weights[k], this.values[k]);
  }

  /** Adds the least-squares fit to a function, given its mean over each interval. It keeps the integral. */
  addFit(intervalMeans: Vector, table: Vector): void {
    for (let k = 0; k < SPLINES; k++) this.weights[k] = this.means[k].dot(intervalMeans);
    this.overlaps.solve(this.weights);
    this.add(this.weights, table);
  }
}
