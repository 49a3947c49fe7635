import { Integers, Matrix, newMatrix, Vector } from './arrays';
import { mulAdd } from './simd';

/** A square system, solved by elimination with row pivoting. Fill `rows`, `factor`, then `solve`. */
@final
export class LinearSystem {
  readonly rows: Matrix;
  private readonly pivots: Integers;

  constructor(size: i32) {
    this.rows = newMatrix(size, size);
    this.pivots = Integers.of(size);
  }

  factor(): void {
    const rows = this.rows;
    const n = rows.length;
    for (let k = 0; k < n; k++) {
      let best = k;
      for (let i = k + 1; i < n; i++) if (abs(rows[i][k]) > abs(rows[best][k])) best = i;
      const pivot = rows[best];
      rows[best] = rows[k];
      rows[k] = pivot;
      this.pivots[k] = best;
      for (let i = k + 1; i < n; i++) {
        const row = rows[i];
        const factor = row[k] / pivot[k];
        row[k] = factor;
        for (let j = k + 1; j < n; j++) row[j] -= factor * pivot[j];
      }
    }
  }

  /** Replaces the right-hand side by the solution. */
  solve(x: Vector): void {
    const rows = this.rows;
    const n = rows.length;
    for (let i = 0; i < n; i++) {
      let sum = x[this.pivots[i]];
      x[this.pivots[i]] = x[i];
      for (let j = 0; j < i; j++) sum -= rows[i][j] * x[j];
      x[i] = sum;
    }
    for (let i = n - 1; i >= 0; i--) {
      let sum = x[i];
      for (let j = i + 1; j < n; j++) sum -= rows[i][j] * x[j];
      x[i] = sum / rows[i][i];
    }
  }
}

/**
 * Diagonalises a positive definite matrix in place: its rows become the unit eigenvectors. One-sided Jacobi
 * on the Cholesky factor keeps the small eigenvalues accurate, and circuits' time constants span ten decades.
 * @returns the eigenvalues
 */
export function diagonalise(matrix: Matrix): Vector {
  const n = matrix.length;
  const norms = Vector.of(n);
  for (let k = 0; k < n; k++) norms[k] = matrix[k][k];
  for (let k = 0; k < n; k++) {
    const row = matrix[k];
    for (let j = 0; j < k; j++) row[j] = 0;
    // Conductors that nearly coincide leave a pivot of the size of the entries' errors, and of either sign.
    // It is raised until dividing by it cannot blow up the rest, which leaves a definite matrix alone.
    row[k] = max(row[k], 1e-9 * norms[k]);
    for (let i = k + 1; i < n; i++)
      row[k] = max(row[k], (row[i] * row[i]) / max(matrix[i][i], 1e-3 * norms[i]));
    row.scale(1 / sqrt(row[k]));
    for (let i = k + 1; i < n; i++) matrix[i].addScaled(-row[i], row);
  }
  for (let sweep = 0, rotated = true; rotated && sweep < 40; sweep++) {
    rotated = false;
    for (let i = 0; i < n; i++) norms[i] = matrix[i].dot(matrix[i]);
    for (let i = 0; i < n; i++) {
      for (let j = i + 1; j < n; j++) {
        const overlap = matrix[i].dot(matrix[j]);
        if (overlap * overlap <= 1e-24 * norms[i] * norms[j]) continue;
        const ratio = (norms[j] - norms[i]) / (2 * overlap);
        const tangent = copysign<f64>(1, ratio) / (abs(ratio) + sqrt(1 + ratio * ratio));
        rotate(matrix[i], matrix[j], tangent);
        norms[i] -= tangent * overlap;
        norms[j] += tangent * overlap;
        rotated = true;
      }
    }
  }
  for (let i = 0; i < n; i++) matrix[i].scale(1 / sqrt(norms[i]));
  return norms;
}

function rotate(a: Vector, b: Vector, tangent: f64): void {
  const cosine = f64x2.splat(1 / sqrt(1 + tangent * tangent));
  const sine = f64x2.mul(cosine, f64x2.splat(tangent));
  for (let k = 0, n = a.length; k < n; k += 2) {
    const first = a.pair(k);
    const second = b.pair(k);
    a.setPair(k, f64x2.sub(f64x2.mul(cosine, first), f64x2.mul(sine, second)));
    b.setPair(k, mulAdd(f64x2.mul(sine, first), cosine, second));
  }
}
