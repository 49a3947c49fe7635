import { Vector } from '../math/arrays';
import { distance, square } from '../math/scalars';
import { Places } from './places';

/** What may be left out, of the logarithm's scale. */
const ERROR: f64 = 5e-5;

/**
 * Two rings that stand for a current from afar, with its first and second moments. The flux solves Δ*ψ = 0 in the
 * ring's place too, so a spread s² in all directions acts like a ring at √(R² + s²).
 */
@final
export class FarField {
  r: f64 = 0;
  z: f64 = 0;
  turns: f64 = 0;
  /** Of the two rings from their middle, whose radius is `pairR`. */
  private offR: f64 = 0;
  private offZ: f64 = 0;
  private pairR: f64 = 0;
  private singleR: f64 = 0;
  /** Squared distances beyond which two rings will do, and one. */
  private reach: f64 = 0;
  private singleReach: f64 = 0;
  /** The cube of another such, which the third moment sets. */
  private skewReach: f64 = 0;

  /** @param nodes R, Z and turns of each @param reach the squared distance that the higher moments ask for */
  fit(nodes: Vector, reach: f64): void {
    let turns: f64 = 0, whole: f64 = 0, r: f64 = 0, z: f64 = 0; // prettier-ignore
    for (let i = 0; i < nodes.length; i += 3) {
      turns += nodes[i + 2];
      whole += abs(nodes[i + 2]);
      r += nodes[i + 2] * nodes[i];
      z += nodes[i + 2] * nodes[i + 1];
    }
    const each = 1 / turns;
    r *= each;
    z *= each;
    let alongR: f64 = 0, alongZ: f64 = 0, slant: f64 = 0, skewR: f64 = 0, skewZ: f64 = 0; // prettier-ignore
    for (let i = 0; i < nodes.length; i += 3) {
      const x = nodes[i] - r, y = nodes[i + 1] - z, share = nodes[i + 2] * each; // prettier-ignore
      alongR += share * x * x;
      alongZ += share * y * y;
      slant += share * x * y;
      skewR += share * x * (x * x - 3 * y * y);
      skewZ += share * y * (3 * x * x - y * y);
    }
    const excess = distance(alongR - alongZ, 2 * slant);
    this.r = r;
    this.z = z;
    this.turns = turns;
    this.offR = sqrt(abs(excess + alongR - alongZ) / 2);
    this.offZ = copysign(sqrt(abs(excess - alongR + alongZ) / 2), slant);
    this.pairR = sqrt(r * r + (alongR + alongZ - excess) / 2);
    this.singleR = sqrt(r * r + alongR);
    // Currents of both signs have no middle.
    this.reach = abs(turns) > 0.999 * whole ? reach : Infinity;
    this.singleReach = excess * (0.5 / ERROR);
    this.skewReach = (square(skewR) + square(skewZ)) * square(1 / (3 * ERROR));
  }

  /** @param gap a squared distance from its middle */
  @inline holdsAt(gap: f64): bool {
    return gap > this.reach && gap * gap * gap >= this.skewReach;
  }

  /** @returns whether the places are far enough for it */
  addFlux(places: Places): bool {
    const gap = places.gapTo(this.r, this.z);
    if (!this.holdsAt(gap)) return false;
    if (gap > this.singleReach) {
      places.addRing(this.singleR, this.z, this.turns);
    } else {
      places.addRing(this.pairR - this.offR, this.z - this.offZ, this.turns / 2);
      places.addRing(this.pairR + this.offR, this.z + this.offZ, this.turns / 2);
    }
    return true;
  }

  /** The flux of another through its turns, or NaN if they are too close. @param places two of them, as scratch */
  linkage(source: FarField, places: Places): f64 {
    // Their moments combine, so each needs more room than it would from a point.
    const gap = (square(this.r - source.r) + square(this.z - source.z)) / 3;
    if (!this.holdsAt(gap) || !source.holdsAt(gap)) return NaN;
    places.r.setPair(0, f64x2(this.pairR - this.offR, this.pairR + this.offR));
    places.z.setPair(0, f64x2(this.z - this.offZ, this.z + this.offZ));
    places.begin();
    return source.addFlux(places) ? (this.turns * (places.flux[0] + places.flux[1])) / 2 : NaN;
  }
}
