import { Vector } from '../math/arrays';
import { ELECTRON_VOLT } from '../math/scalars';

/** Below these the collisional formulae lose their meaning. [1/m³] and [eV] */
export const LEAST_DENSITY: f64 = 1e15;
export const LEAST_TEMPERATURE: f64 = 0.5;

/** A deuterium plasma on the mesh's points. Ions are as dense as electrons. */
@final
export class Profiles {
  /** [1/m³] */
  readonly density: Vector;
  /** [eV] */
  readonly electronTemperature: Vector;
  readonly ionTemperature: Vector;
  readonly effectiveCharge: Vector;

  constructor(points: i32) {
    this.density = Vector.of(points);
    this.electronTemperature = Vector.of(points);
    this.ionTemperature = Vector.of(points);
    this.effectiveCharge = Vector.of(points);
  }

  copyFrom(other: Profiles): void {
    this.density.copyFrom(other.density);
    this.electronTemperature.copyFrom(other.electronTemperature);
    this.ionTemperature.copyFrom(other.ionTemperature);
    this.effectiveCharge.copyFrom(other.effectiveCharge);
  }

  /** [Pa] */
  pressure(i: i32): f64 {
    return ELECTRON_VOLT * this.density[i] * (this.electronTemperature[i] + this.ionTemperature[i]);
  }

  /** [J] */
  energy(volumes: Vector): f64 {
    let sum: f64 = 0;
    for (let i = 0; i < volumes.length; i++) sum += volumes[i] * this.pressure(i);
    return 1.5 * sum;
  }
}
