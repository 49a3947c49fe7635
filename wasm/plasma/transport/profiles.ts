import { Vector } from '../math/arrays';
import { ELECTRON_VOLT } from '../math/scalars';

/** Below these the collisional formulae lose their meaning. [1/m³] and [eV] */
export const LEAST_DENSITY: f64 = 1e15;
export const LEAST_TEMPERATURE: f64 = 0.5;

/** A plasma on the mesh's points. */
@final
export class Profiles {
  /** Of electrons [1/m³]. */
  readonly density: Vector;
  /** [eV] */
  readonly electronTemperature: Vector;
  readonly ionTemperature: Vector;
  readonly effectiveCharge: Vector;
  /** Ions that carry heat and pressure, per electron. */
  readonly ionShare: Vector;
  /** Of beam ions and alphas [Pa]. */
  readonly fastPressure: Vector;

  constructor(points: i32) {
    this.density = Vector.of(points);
    this.electronTemperature = Vector.of(points);
    this.ionTemperature = Vector.of(points);
    this.effectiveCharge = Vector.of(points);
    this.ionShare = Vector.of(points);
    this.fastPressure = Vector.of(points);
  }

  copyFrom(other: Profiles): void {
    this.density.copyFrom(other.density);
    this.electronTemperature.copyFrom(other.electronTemperature);
    this.ionTemperature.copyFrom(other.ionTemperature);
    this.effectiveCharge.copyFrom(other.effectiveCharge);
    this.ionShare.copyFrom(other.ionShare);
    this.fastPressure.copyFrom(other.fastPressure);
  }

  /** The thermal pressure per unit of density [J]. */
  heatPerElectron(i: i32): f64 {
    return ELECTRON_VOLT * (this.electronTemperature[i] + this.ionShare[i] * this.ionTemperature[i]);
  }

  /** Thermal [Pa]. */
  pressure(i: i32): f64 {
    return this.density[i] * this.heatPerElectron(i);
  }

  totalPressure(i: i32): f64 {
    return this.pressure(i) + this.fastPressure[i];
  }

  /** Thermal [J]. */
  energy(volumes: Vector): f64 {
    let sum: f64 = 0;
    for (let i = 0; i < volumes.length; i++) sum += volumes[i] * this.pressure(i);
    return 1.5 * sum;
  }
}
