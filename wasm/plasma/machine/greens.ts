// The poloidal flux [Wb/rad per A] of toroidal currents, at two points at once.
import { Vector } from '../math/arrays';
import { distance, square } from '../math/scalars';
import { mulAdd } from '../math/simd';
import { ringFlux } from './ringFlux';

/** The nodes of two-point Gauss quadrature, as fractions of an interval from its middle. */
const GAUSS: f64 = 0.28867513459481287;

/**
 * A quadrilateral of uniform current density: (r, z) + u·U + v·V + u·v·W, with u and v in [−½, ½].
 * Areas are signed, so a polygon's fan of patches is exact even where the polygon is concave.
 */
@final
export class Patch {
  private r: f64;
  private z: f64;
  private ur: f64;
  private uz: f64;
  private vr: f64;
  private vz: f64;
  private wr: f64;
  private wz: f64;
  private lengthU: f64;
  private lengthV: f64;

  /** @param density turns per m² */
  constructor(
    points: Vector,
    a: i32,
    b: i32,
    c: i32,
    d: i32,
    private density: f64,
  ) {
    this.r = (points[a] + points[b] + points[c] + points[d]) / 4;
    this.z = (points[a + 1] + points[b + 1] + points[c + 1] + points[d + 1]) / 4;
    this.ur = (points[b] + points[c] - points[a] - points[d]) / 2;
    this.uz = (points[b + 1] + points[c + 1] - points[a + 1] - points[d + 1]) / 2;
    this.vr = (points[c] + points[d] - points[a] - points[b]) / 2;
    this.vz = (points[c + 1] + points[d + 1] - points[a + 1] - points[b + 1]) / 2;
    this.wr = points[a] - points[b] + points[c] - points[d];
    this.wz = points[a + 1] - points[b + 1] + points[c + 1] - points[d + 1];
    const twist = distance(this.wr, this.wz) / 2;
    this.lengthU = distance(this.ur, this.uz) + twist;
    this.lengthV = distance(this.vr, this.vz) + twist;
  }

  @inline private radius(u: f64, v: f64): f64 {
    return this.r + u * this.ur + v * this.vr + u * v * this.wr;
  }
  @inline private height(u: f64, v: f64): f64 {
    return this.z + u * this.uz + v * this.vz + u * v * this.wz;
  }
  /** Turns per unit of u·v. */
  @inline private turns(u: f64, v: f64): f64 {
    const along = (this.ur + v * this.wr) * (this.vz + u * this.wz);
    return this.density * (along - (this.uz + v * this.wz) * (this.vr + u * this.wr));
  }

  flux(r: v128, z: v128): v128 {
    return this.pieceFlux(0, 0, 1, 1, r, z);
  }

  /** Halves a piece until it is small beside its distance, or beside the patch's thickness. */
  private pieceFlux(u: f64, v: f64, du: f64, dv: f64, r: v128, z: v128): v128 {
    const dr = f64x2.sub(r, f64x2.splat(this.radius(u, v)));
    const dz = f64x2.sub(z, f64x2.splat(this.height(u, v)));
    const both = mulAdd(f64x2.mul(dr, dr), dz, dz);
    const gap = min(f64x2.extract_lane(both, 0), f64x2.extract_lane(both, 1));
    const sizeU = square(du * this.lengthU);
    const sizeV = square(dv * this.lengthV);
    const size = max(sizeU, sizeV);
    let softening: f64 = 0;
    if (gap < 4 * size) {
      const smallest = max(min(this.lengthU, this.lengthV) / 6, 1e-5);
      if (size > square(smallest)) {
        const splitU = sizeU > sizeV;
        const shiftU = splitU ? du / 4 : 0;
        const shiftV = splitU ? 0 : dv / 4;
        du -= 2 * shiftU;
        dv -= 2 * shiftV;
        const first = this.pieceFlux(u - shiftU, v - shiftV, du, dv, r, z);
        return f64x2.add(first, this.pieceFlux(u + shiftU, v + shiftV, du, dv, r, z));
      }
      softening = size / 400;
    }
    // One point across a side errs by size/(24·gap), here under 1e-4 of the logarithm's scale.
    const twisted = this.wr != 0 || this.wz != 0 ? size * 400 > gap : false;
    const countU = twisted || sizeU * 400 > gap ? 2 : 1;
    const countV = twisted || sizeV * 400 > gap ? 2 : 1;
    const share = (du * dv) / (countU * countV);
    let sum = f64x2.splat(0);
    for (let i = 0; i < countU; i++) {
      const atU = u + du * GAUSS * (2 * i + 1 - countU);
      for (let j = 0; j < countV; j++) {
        const atV = v + dv * GAUSS * (2 * j + 1 - countV);
        const ring = ringFlux(this.radius(atU, atV), this.height(atU, atV), r, z, softening);
        sum = mulAdd(sum, f64x2.splat(share * this.turns(atU, atV)), ring);
      }
    }
    return sum;
  }

  /** The flux of `source` through this patch's turns: their mutual inductance over 2π. */
  linkage(source: Patch): f64 {
    const reach = max(this.lengthU, this.lengthV) + max(source.lengthU, source.lengthV);
    const clearance = distance(this.r - source.r, this.z - source.z) - reach / 2;
    const longest = max(this.lengthU, this.lengthV);
    const cell = max(max(min(this.lengthU, this.lengthV) / 2, longest / 48), clearance / 2);
    const countU = ceil(this.lengthU / cell) as i32;
    const countV = ceil(this.lengthV / cell) as i32;
    let sum: f64 = 0;
    for (let i = 0; i < 2 * countU; i++) {
      const u = ((i >> 1) + 0.5 + (i & 1 ? GAUSS : -GAUSS)) / countU - 0.5;
      for (let j = 0; j < countV; j++) {
        const low = (j + 0.5 - GAUSS) / countV - 0.5;
        const high = (j + 0.5 + GAUSS) / countV - 0.5;
        const r = f64x2(this.radius(u, low), this.radius(u, high));
        const flux = source.flux(r, f64x2(this.height(u, low), this.height(u, high)));
        sum += this.turns(u, low) * f64x2.extract_lane(flux, 0);
        sum += this.turns(u, high) * f64x2.extract_lane(flux, 1);
      }
    }
    return sum / (4 * countU * countV);
  }
}

/** A coil's circuit or a segment of wall. */
@final
export class Conductor {
  private patches: Array<Patch> = [];

  /** @param turns of all its parts, without their signs @param signalTurns a current signal is amperes times this */
  constructor(
    readonly resistance: f64,
    readonly turns: f64,
    readonly signalTurns: f64,
  ) {}

  /** @param points R, Z pairs round the polygon @param density turns over its signed area */
  addPolygon(points: Vector, density: f64): void {
    const last = points.length - 2;
    for (let i = 2; i < last; i += 4) {
      this.patches.push(new Patch(points, 0, i, i + 2, min(i + 4, last), density));
    }
  }

  flux(r: v128, z: v128): v128 {
    let sum = f64x2.splat(0);
    for (let i = 0; i < this.patches.length; i++) sum = f64x2.add(sum, unchecked(this.patches[i]).flux(r, z));
    return sum;
  }

  /** [H] */
  mutualInductance(other: Conductor): f64 {
    let sum: f64 = 0;
    for (let i = 0; i < this.patches.length; i++) {
      for (let j = 0; j < other.patches.length; j++) sum += this.patches[i].linkage(other.patches[j]);
    }
    return 2 * Math.PI * sum;
  }
}
