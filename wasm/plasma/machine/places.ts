import { Vector } from '../math/arrays';
import { square } from '../math/scalars';
import { mulAdd } from '../math/simd';
import { Ring } from './ringFlux';

/** An even number of points near each other, at which the flux of rings is summed [Wb/rad]. */
@final
export class Places {
  readonly r: Vector;
  readonly z: Vector;
  readonly flux: Vector;
  /** The middle and half the sides of the box that holds them. */
  private middleR: f64 = 0;
  private middleZ: f64 = 0;
  private halfR: f64 = 0;
  private halfZ: f64 = 0;

  constructor(count: i32) {
    this.r = Vector.of(count);
    this.z = Vector.of(count);
    this.flux = Vector.of(count);
  }

  /** Once the points are set. */
  begin(): void {
    let low = f64x2(this.r[0], this.z[0]);
    let high = low;
    for (let i = 0, n = this.r.length; i < n; i++) {
      const point = f64x2(this.r[i], this.z[i]);
      low = f64x2.pmin(low, point);
      high = f64x2.pmax(high, point);
      this.flux[i] = 0;
    }
    this.halfR = (f64x2.extract_lane(high, 0) - f64x2.extract_lane(low, 0)) / 2;
    this.halfZ = (f64x2.extract_lane(high, 1) - f64x2.extract_lane(low, 1)) / 2;
    this.middleR = f64x2.extract_lane(low, 0) + this.halfR;
    this.middleZ = f64x2.extract_lane(low, 1) + this.halfZ;
  }

  /** The squared distance from their box. */
  @inline gapTo(r: f64, z: f64): f64 {
    const outR = abs(r - this.middleR) - this.halfR;
    const outZ = abs(z - this.middleZ) - this.halfZ;
    return (square(outR + abs(outR)) + square(outZ + abs(outZ))) / 4;
  }

  addRing(ringR: f64, ringZ: f64, amperes: f64, softening: f64 = 0): void {
    const r = this.r, z = this.z, flux = this.flux; // prettier-ignore
    const scale = f64x2.splat(amperes);
    for (let i = 0, n = r.length; i < n; i += 2) {
      const ring = Ring.flux(ringR, ringZ, r.pair(i), z.pair(i), f64x2.splat(softening));
      flux.setPair(i, mulAdd(flux.pair(i), scale, ring));
    }
  }
}
