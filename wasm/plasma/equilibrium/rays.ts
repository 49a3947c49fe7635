import { Vector } from '../math/arrays';
import { distance, TWO_PI } from '../math/scalars';
import { Equilibrium } from './equilibrium';

/** Rays at equal angles from the magnetic axis, anticlockwise from the outboard side. */
@final
export class Rays {
  readonly cosine: Vector;
  readonly sine: Vector;
  /** How far each ray runs before it passes an X-point. */
  private readonly reach: Vector;

  constructor(
    private readonly equilibrium: Equilibrium,
    readonly count: i32,
  ) {
    this.cosine = Vector.of(count);
    this.sine = Vector.of(count);
    this.reach = Vector.of(count);
    for (let i = 0; i < count; i++) {
      this.cosine[i] = Math.cos((TWO_PI * i) / count);
      this.sine[i] = Math.sin((TWO_PI * i) / count);
    }
  }

  /** The ray that points most nearly at a place. */
  nearestTo(r: f64, z: f64): i32 {
    const axis = this.equilibrium.topology.axis;
    const turns = Math.atan2(z - axis.z, r - axis.r) / TWO_PI;
    return (nearest((turns + 1) * this.count) as i32) % this.count;
  }

  /** Call whenever the equilibrium has changed. */
  aim(): void {
    const topology = this.equilibrium.topology;
    const grid = this.equilibrium.grid;
    this.reach.fill(grid.points * (grid.dr + grid.dz));
    for (let k = 0; k < topology.fences; k++) {
      const fence = topology.xPoints[k];
      const depth = fence.ahead(topology.axis.r, topology.axis.z);
      for (let i = 0; i < this.count; i++) {
        const closing = -this.cosine[i] * fence.inwardR - this.sine[i] * fence.inwardZ;
        if (closing * this.reach[i] <= depth) continue;
        const reach = depth / closing;
        const offR = topology.axis.r + reach * this.cosine[i] - fence.r;
        const offZ = topology.axis.z + reach * this.sine[i] - fence.z;
        // A ray that passes farther off meets a valley of flux, which stops it just as well.
        if (distance(offR, offZ) < 0.3 * depth) this.reach[i] = reach;
      }
    }
  }

  /**
   * The distance along a ray at which the flux first falls to a level, by Newton's method within a bracket.
   * It leaves the equilibrium's probe there.
   * @param low a distance known to be too short
   */
  @inline cast(ray: i32, level: f64, low: f64, guess: f64): f64 {
    const probe = this.equilibrium.probe;
    const axis = this.equilibrium.topology.axis;
    const cell = this.equilibrium.grid.dr;
    const cosine = this.cosine[ray];
    const sine = this.sine[ray];
    let high = this.reach[ray];
    let s = guess > low && guess < high ? guess : low + min(cell, (high - low) / 2);
    for (let i = 0; i < 80; i++) {
      probe.slope(axis.r + s * cosine, axis.z + s * sine);
      const fall = -probe.dr * cosine - probe.dz * sine;
      const step = (probe.value - level) / fall;
      if (fall > 0 && abs(step) < 2e-4 * s) {
        s += step;
        break;
      }
      if (fall > 0 && step > 0) low = s;
      else high = s;
      const next = s + (step < 2 * cell ? step : 2 * cell);
      s = fall > 0 && next > low && next < high ? next : (low + high) / 2;
      if (high - low < 1e-5 * cell) break;
    }
    return s;
  }
}
