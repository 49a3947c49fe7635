import { TWO_PI } from '../math/scalars';
import { mulAdd, sumOfPair } from '../math/simd';
import { Ring } from './ringFlux';

/** Half the distance over which a probe differences the flux [m]. */
const PROBE_SPAN: f64 = 2e-4;

/** A magnetic measurement, as the flux at one point, or the difference between two. */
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

  /**
   * Per ampere of each of two rings. A ring stands for its whole cell, so it must not look singular to a sensor that
   * lies in that cell.
   */
  readRings(r: v128, z: v128, cellArea: f64): v128 {
    const firstR = f64x2.extract_lane(this.r, 0);
    const firstZ = f64x2.extract_lane(this.z, 0);
    const dr = f64x2.sub(r, f64x2.splat(firstR));
    const dz = f64x2.sub(z, f64x2.splat(firstZ));
    const within = f64x2.sub(f64x2.splat(cellArea / 4), mulAdd(f64x2.mul(dr, dr), dz, dz));
    const softening = f64x2.pmax(within, f64x2.splat(0));
    const weight = f64x2.extract_lane(this.weights, 0);
    const first = Ring.flux(firstR, firstZ, r, z, softening);
    if (weight == f64x2.extract_lane(this.weights, 1)) return f64x2.mul(f64x2.splat(2 * weight), first);
    const second = Ring.flux(f64x2.extract_lane(this.r, 1), f64x2.extract_lane(this.z, 1), r, z, softening);
    return f64x2.mul(f64x2.splat(weight), f64x2.sub(first, second));
  }

  read(flux: v128): f64 {
    return sumOfPair(f64x2.mul(this.weights, flux));
  }
}
