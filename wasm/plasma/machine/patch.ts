// The poloidal flux [Wb/rad per A] of toroidal currents.
import { Vector } from '../math/arrays';
import { clamp, distance, square } from '../math/scalars';
import { FarField } from './farField';
import { addNearFlux } from './nearField';
import { Places } from './places';

/** The nodes of two-point Gauss quadrature, as fractions of an interval from its middle. */
const GAUSS: f64 = 0.28867513459481287;
/** Squared distances over a piece's squared size: from which quadrature is good to 1e-4, and up to which it is near. */
const FAR: f64 = 4.5;
const NEAR: f64 = 0.5;
/** Of its radius, the largest piece whose near field is known as well. */
const SLENDER: f64 = 0.2;

/** Scratch for one piece. */
const NODES = Vector.of(12);
const CORNERS = Vector.of(8);
const PIECE = new FarField();
const PAIR = new Places(2);
const QUAD = new Places(4);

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
  private readonly far: FarField = new FarField();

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
    this.writeNodes(0, 0, 1, 1, NODES, 0);
    this.far.fit(NODES, FAR * square(max(this.lengthU, this.lengthV)));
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

  /** R, Z and turns of a piece's four nodes of quadrature, from `first` on. */
  writeNodes(u: f64, v: f64, du: f64, dv: f64, nodes: Vector, first: i32): void {
    for (let k = 0; k < 4; k++) {
      const atU = u + du * (k & 1 ? GAUSS : -GAUSS);
      const atV = v + dv * (k & 2 ? GAUSS : -GAUSS);
      nodes[first + 3 * k] = this.radius(atU, atV);
      nodes[first + 3 * k + 1] = this.height(atU, atV);
      nodes[first + 3 * k + 2] = (du * dv * this.turns(atU, atV)) / 4;
    }
  }

  addFlux(places: Places): void {
    if (!this.far.addFlux(places)) this.addPiece(0, 0, 1, 1, places);
  }

  /** Halves a piece until it is either far or near. */
  private addPiece(u: f64, v: f64, du: f64, dv: f64, places: Places): void {
    const r = this.radius(u, v);
    const gap = places.gapTo(r, this.height(u, v));
    const sizeU = square(du * this.lengthU);
    const sizeV = square(dv * this.lengthV);
    const size = sizeU > sizeV ? sizeU : sizeV;
    if (gap > FAR * size) {
      this.writeNodes(u, v, du, dv, NODES, 0);
      PIECE.fit(NODES, 0);
      if (!PIECE.addFlux(places))
        for (let k = 0; k < 12; k += 3) places.addRing(NODES[k], NODES[k + 1], NODES[k + 2]);
    } else if (gap < NEAR * size && size < square(max(SLENDER * r, 1e-3))) {
      this.writeNodes(u, v, du, dv, NODES, 0);
      for (let k = 0; k < 4; k++) {
        const atU = u + du * (k == 1 || k == 2 ? 0.5 : -0.5);
        const atV = v + dv * (k & 2 ? 0.5 : -0.5);
        CORNERS.setPair(2 * k, f64x2(this.radius(atU, atV), this.height(atU, atV)));
      }
      addNearFlux(CORNERS, NODES, this.density, places);
    } else if (size > 0) {
      const shiftU = sizeU > sizeV ? du / 4 : 0;
      const shiftV = sizeU > sizeV ? 0 : dv / 4;
      this.addPiece(u - shiftU, v - shiftV, du - 2 * shiftU, dv - 2 * shiftV, places);
      this.addPiece(u + shiftU, v + shiftV, du - 2 * shiftU, dv - 2 * shiftV, places);
    }
  }

  /** The flux of `source` through this patch's turns: their mutual inductance over 2π. */
  linkage(source: Patch): f64 {
    const far = this.far.linkage(source.far, PAIR);
    return isNaN(far) ? this.pieceLinkage(0, 0, 1, 1, source) : far;
  }

  /** Halves a piece until the source's flux is smooth across it. */
  private pieceLinkage(u: f64, v: f64, du: f64, dv: f64, source: Patch): f64 {
    const sizeU = du * this.lengthU;
    const sizeV = dv * this.lengthV;
    const r = this.radius(u, v);
    const z = this.height(u, v);
    const smooth = source == this ? this.cornerDistance(r, z) : source.smoothLength(r, z);
    const finest = max(
      min(this.lengthU, this.lengthV) / (source == this ? 3 : 2),
      max(this.lengthU, this.lengthV) / 48,
    );
    if (max(sizeU, sizeV) > max(smooth, finest)) {
      const shiftU = sizeU > sizeV ? du / 4 : 0;
      const shiftV = sizeU > sizeV ? 0 : dv / 4;
      const first = this.pieceLinkage(u - shiftU, v - shiftV, du - 2 * shiftU, dv - 2 * shiftV, source);
      return first + this.pieceLinkage(u + shiftU, v + shiftV, du - 2 * shiftU, dv - 2 * shiftV, source);
    }
    this.writeNodes(u, v, du, dv, NODES, 0);
    for (let k = 0; k < 4; k++) {
      QUAD.r[k] = NODES[3 * k];
      QUAD.z[k] = NODES[3 * k + 1];
    }
    const a = NODES[2], b = NODES[5], c = NODES[8], d = NODES[11]; // prettier-ignore
    QUAD.begin();
    source.addFlux(QUAD);
    return a * QUAD.flux[0] + b * QUAD.flux[1] + c * QUAD.flux[2] + d * QUAD.flux[3];
  }

  /** Inside a uniform current, the flux is singular only at the corners. */
  private cornerDistance(r: f64, z: f64): f64 {
    let nearest = Infinity;
    for (let k = 0; k < 4; k++) {
      const u: f64 = k & 1 ? 0.5 : -0.5;
      const v: f64 = k & 2 ? 0.5 : -0.5;
      nearest = min(nearest, distance(r - this.radius(u, v), z - this.height(u, v)));
    }
    return nearest;
  }

  /** The length over which its flux is smooth at a place outside. Close by it is gentler than a ring's. */
  private smoothLength(r: f64, z: f64): f64 {
    const isLongU = this.lengthU > this.lengthV;
    const alongR = isLongU ? this.ur : this.vr;
    const alongZ = isLongU ? this.uz : this.vz;
    const along =
      ((r - this.r) * alongR + (z - this.z) * alongZ) / (alongR * alongR + alongZ * alongZ + 1e-30);
    const nearest = clamp(along, -0.5, 0.5);
    const apart = distance(r - this.r - nearest * alongR, z - this.z - nearest * alongZ);
    const clearance = apart - (isLongU ? this.lengthV : this.lengthU) / 2;
    return max(clearance / 2, min(clearance, max(this.lengthU, this.lengthV)));
  }
}
