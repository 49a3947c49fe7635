import { TWO_PI } from '../math/scalars';
import { sumOfPair } from '../math/simd';

/** Half the distance over which a probe differences the flux [m]. */
const PROBE_SPAN: f64 = 2e-4;

/** A magnetic measurement, as a weighted sum of the flux at two points. */
@final
export class Sensor {
  constructor(
    readonly r: v128,
    readonly z: v128,
    readonly weights: v128,
  ) {}

  /** The full flux through a loop [Wb]. */
  static loop(r: f64, z: f64): Sensor {
    return new Sensor(f64x2.splat(r), f64x2.splat(z), f64x2.splat(TWO_PI / 2));
  }

  /** B_R cos θ + B_Z sin θ [T], with B_R = −ψ_Z/R and B_Z = ψ_R/R. */
  static probe(r: f64, z: f64, angle: f64): Sensor {
    const dr = PROBE_SPAN * Math.sin(angle);
    const dz = -PROBE_SPAN * Math.cos(angle);
    const weight = 1 / (2 * PROBE_SPAN * r);
    return new Sensor(f64x2(r + dr, r - dr), f64x2(z + dz, z - dz), f64x2(weight, -weight));
  }

  read(flux: v128): f64 {
    return sumOfPair(f64x2.mul(this.weights, flux));
  }
}
