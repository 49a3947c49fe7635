import { Tokamak } from '../machine/tokamak';
import { Matrix, newMatrix, Vector } from '../math/arrays';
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
    const table = tokamak.modeTable;
    table.choose(free, tokamak.inductance, tokamak.resistance);
    this.shapes = newMatrix(free.length, conductors);
    this.decayRates = Vector.of(free.length);
    for (let m = 0; m < free.length; m++) {
      this.shapes[m].copyFrom(table.shapes[m]);
      this.decayRates[m] = table.decayRates[m];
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
