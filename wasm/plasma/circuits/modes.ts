import { Tokamak } from '../machine/tokamak';
import { Matrix, newMatrix, Vector } from '../math/arrays';
import { diagonalise } from '../math/dense';
import { Drive } from './drives';

/**
 * The normal modes of the conductors whose currents are not prescribed: vᵀMv = 1 and vᵀRv = the decay rate.
 * With them (s·M + R)⁻¹ is at hand for any rate s, so changing the time step costs nothing.
 */
@final
export class Modes {
  /** Each mode's currents in all conductors; zero in the prescribed ones. */
  readonly shapes: Matrix;
  /** [1/s] */
  readonly decayRates: Vector;

  /** @param drives a `Drive` for each coil */
  constructor(tokamak: Tokamak, drives: Vector) {
    const conductors = tokamak.resistance.length;
    const free: Array<i32> = [];
    for (let i = 0; i < conductors; i++) if (i >= tokamak.coils || drives[i] != Drive.current) free.push(i);
    const n = free.length;
    const scaled = newMatrix(n, n);
    for (let i = 0; i < n; i++) {
      for (let j = 0; j < n; j++) {
        const resistance = sqrt(tokamak.resistance[free[i]] * tokamak.resistance[free[j]]);
        scaled[i][j] = tokamak.inductance[free[i]][free[j]] / resistance;
      }
    }
    const times = diagonalise(scaled);
    this.shapes = newMatrix(n, conductors);
    this.decayRates = Vector.of(n);
    for (let m = 0; m < n; m++) {
      this.decayRates[m] = 1 / times[m];
      for (let i = 0; i < n; i++)
        this.shapes[m][free[i]] = scaled[m][i] / sqrt(tokamak.resistance[free[i]] * times[m]);
    }
  }

  /** currents += (rate·M + R)⁻¹·voltages */
  addResponse(rate: f64, voltages: Vector, currents: Vector): void {
    for (let m = 0, n = this.shapes.length; m < n; m++) {
      const shape = this.shapes[m];
      currents.addScaled(shape.dot(voltages) / (rate + this.decayRates[m]), shape);
    }
  }

  project(values: Vector, result: Vector): void {
    for (let m = 0, n = this.shapes.length; m < n; m++) result[m] = this.shapes[m].dot(values);
  }
}
