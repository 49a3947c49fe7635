import { maxBy } from 'es-toolkit/array';
import { EigenvalueDecomposition, LuDecomposition, Matrix } from 'ml-matrix';

/** [1/s] */
export type Pole = [real: number, imaginary: number];

/** Slower than this, a pole is a superconductor's, and its sign is noise [1/s]. */
const SLOWEST = 0.3;

export function polesOf(A: number[][]): Pole[] {
  const { realEigenvalues, imaginaryEigenvalues } = new EigenvalueDecomposition(A);
  return realEigenvalues.map((real, i): Pole => [real, imaginaryEigenvalues[i]]).sort(([a], [b]) => b - a);
}

export function growthRateOf(poles: readonly Pole[]): number | undefined {
  const [rate] = maxBy(poles, ([real]) => real) ?? [0];
  return rate > SLOWEST ? rate : undefined;
}

/** Of a real eigenvalue, by inverse iteration. */
export function eigenvector(A: Matrix, eigenvalue: number): number[] {
  const shifted = new LuDecomposition(Matrix.sub(A, Matrix.eye(A.rows, A.rows, eigenvalue * (1 + 1e-7))));
  let vector = Matrix.columnVector(A.getRow(0).map((_, i) => Math.sin(i + 1)));
  for (let i = 0; i < 3; i++) {
    vector = shifted.solve(vector);
    vector.div(vector.norm('frobenius'));
  }
  return vector.to1DArray();
}
