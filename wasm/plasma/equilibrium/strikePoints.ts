import { Vector } from '../math/arrays';
import { clamp, distance, mix } from '../math/scalars';
import { Equilibrium } from './equilibrium';

const MOST_CROSSINGS = 32;
const MOST_STRIDES = 400;

/** Where the legs of the bounding X-point first meet the limiter. */
@final
export class StrikePoints {
  /** R and Z of the inner one, then of the outer. NaN where there is none. */
  readonly places: Vector = Vector.of(4);
  /** R, Z pairs of all places where the limiter has the boundary's flux. */
  private readonly crossings: Vector = Vector.of(2 * MOST_CROSSINGS);
  private count: i32 = 0;

  constructor(private readonly equilibrium: Equilibrium) {}

  update(): void {
    const topology = this.equilibrium.topology;
    const places = this.places;
    places.fill(NaN);
    if (!topology.diverted) return;
    this.findCrossings(topology.xPoints[0].psi);
    this.followLeg(0, 1);
    this.followLeg(2, -1);
    if (!(places[0] > places[2])) return;
    const first = places.pair(0);
    places.setPair(0, places.pair(2));
    places.setPair(2, first);
  }

  private findCrossings(level: f64): void {
    const probe = this.equilibrium.probe;
    const limiter = this.equilibrium.tokamak.limiter;
    const n = limiter.r.length;
    let before = this.excessAt(n - 1, level);
    this.count = 0;
    for (let i = 0, j = n - 1; i < n && this.count < MOST_CROSSINGS; j = i++) {
      const excess = this.excessAt(i, level);
      if (excess > 0 != before > 0) {
        let share = before / (before - excess);
        for (let k = 0; k < 3; k++) {
          probe.slope(mix(limiter.r[j], limiter.r[i], share), mix(limiter.z[j], limiter.z[i], share));
          const slope = probe.dr * (limiter.r[i] - limiter.r[j]) + probe.dz * (limiter.z[i] - limiter.z[j]);
          share = clamp(share - (probe.value - level) / slope, 0, 1);
        }
        this.crossings[2 * this.count] = mix(limiter.r[j], limiter.r[i], share);
        this.crossings[2 * this.count++ + 1] = mix(limiter.z[j], limiter.z[i], share);
      }
      before = excess;
    }
  }

  @inline private excessAt(point: i32, level: f64): f64 {
    const probe = this.equilibrium.probe;
    const limiter = this.equilibrium.tokamak.limiter;
    const rough = this.equilibrium.topology.wallFlux[point] - level;
    if (abs(rough) > 0.02 * this.equilibrium.topology.depth) return rough;
    probe.slope(limiter.r[point], limiter.z[point]);
    return probe.value - level;
  }

  /** @param side of the private flux: 1 or −1 */
  private followLeg(slot: i32, side: f64): void {
    const grid = this.equilibrium.grid;
    const probe = this.equilibrium.probe;
    const x = this.equilibrium.topology.xPoints[0];
    const stride = 0.7 * min(grid.dr, grid.dz);
    // In a vacuum the legs cross at right angles, either side of the direction in which the flux rises outward.
    probe.curvature(x.r, x.z);
    const angle = Math.atan2(2 * probe.drz, probe.drr - probe.dzz) / 2;
    const outward = Math.cos(angle) * x.inwardR + Math.sin(angle) * x.inwardZ < 0 ? 1.0 : -1.0;
    let alongR = outward * Math.cos(angle + (side * Math.PI) / 4);
    let alongZ = outward * Math.sin(angle + (side * Math.PI) / 4);
    let r = x.r;
    let z = x.z;
    for (let i = 0; i < MOST_STRIDES; i++) {
      if (this.meetsWall(slot, r, z, alongR, alongZ, 1.3 * stride)) return;
      r += stride * alongR;
      z += stride * alongZ;
      if (!grid.covers(r, z)) return;
      probe.slope(r, z);
      const gradient = distance(probe.dr, probe.dz);
      const off = clamp((probe.value - x.psi) / gradient, -stride / 2, stride / 2);
      r -= (off * probe.dr) / gradient;
      z -= (off * probe.dz) / gradient;
      const sense = copysign<f64>(1 / gradient, alongZ * probe.dr - alongR * probe.dz);
      alongR = -sense * probe.dz;
      alongZ = sense * probe.dr;
    }
  }

  /** Takes the nearest crossing that lies ahead and within reach. */
  private meetsWall(slot: i32, r: f64, z: f64, alongR: f64, alongZ: f64, reach: f64): bool {
    for (let k = 0; k < this.count; k++) {
      const dr = this.crossings[2 * k] - r;
      const dz = this.crossings[2 * k + 1] - z;
      const apart = distance(dr, dz);
      if (apart > reach || dr * alongR + dz * alongZ < 0.7 * apart) continue;
      reach = apart;
      this.places.setPair(slot, this.crossings.pair(2 * k));
    }
    return !isNaN(this.places[slot]);
  }
}
