import { Vector } from '../../math/arrays';
import { ELECTRON_VOLT, square } from '../../math/scalars';
import { Ions } from '../ions';
import { Mesh } from '../mesh';
import { Profiles } from '../profiles';

/** [kg] */
export const PROTON_MASS: f64 = 1.67262192e-27;

/** At the mesh's faces. */
@final
export class Coefficients {
  /** [m²/s] */
  readonly electronHeat: Vector;
  readonly ionHeat: Vector;
  readonly particles: Vector;
  /** Of the particles, outwards [m/s]. */
  readonly velocity: Vector;
  /** dχ/d ln |∇T| of each species' own gradient, which the implicit step must know to stay stable. */
  readonly electronSlope: Vector;
  readonly ionSlope: Vector;

  constructor(points: i32) {
    this.electronHeat = Vector.of(points);
    this.ionHeat = Vector.of(points);
    this.particles = Vector.of(points);
    this.velocity = Vector.of(points);
    this.electronSlope = Vector.of(points);
    this.ionSlope = Vector.of(points);
  }
}

/** What a model may know beside the profiles. */
@final
export class Setting {
  /** From 0 in L-mode to 1 in H-mode. */
  hMode: f64 = 0;
  /** The share of each face's interval that lies outside the pedestal's top. */
  readonly inPedestal: Vector;

  constructor(
    readonly mesh: Mesh,
    readonly ions: Ions,
  ) {
    this.inPedestal = Vector.of(mesh.points);
  }

  /** √m·(eTi)^1.5/(eB)² [m³/s]: over a length, the gyro-Bohm diffusivity. */
  gyroBohm(ionTemperature: f64): f64 {
    const perCharge = (this.ions.mass * PROTON_MASS * ionTemperature) / ELECTRON_VOLT;
    return (ionTemperature * sqrt(perCharge)) / square(this.mesh.field);
  }
}

/** Turbulent transport. A new model needs a file here, a line in index.ts, and its parameters in src/solver/transport.ts. */
export abstract class TransportModel {
  abstract update(profiles: Profiles, setting: Setting, result: Coefficients): void;
}
