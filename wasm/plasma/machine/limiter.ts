import { Vector } from '../math/arrays';
import { distance, mix } from '../math/scalars';

/** The wall that the plasma may touch, as a closed chain of points that includes every corner. */
@final
export class Limiter {
  readonly r: Vector;
  readonly z: Vector;

  /** @param corners R, Z pairs @param spacing the greatest distance between points */
  constructor(corners: Vector, spacing: f64) {
    const r: Array<f64> = [];
    const z: Array<f64> = [];
    for (let i = 0; i < corners.length; i += 2) {
      const next = (i + 2) % corners.length;
      const pieces = ceil(distance(corners[next] - corners[i], corners[next + 1] - corners[i + 1]) / spacing);
      for (let k: f64 = 0; k < pieces; k++) {
        r.push(mix(corners[i], corners[next], k / pieces));
        z.push(mix(corners[i + 1], corners[next + 1], k / pieces));
      }
    }
    this.r = Vector.of(r.length);
    this.z = Vector.of(r.length);
    for (let i = 0; i < r.length; i++) {
      this.r[i] = r[i];
      this.z[i] = z[i];
    }
  }

  contains(r: f64, z: f64): bool {
    let inside = false;
    for (let i = 0, n = this.r.length, j = n - 1; i < n; j = i++) {
      if (this.z[i] > z == this.z[j] > z) continue;
      if (r < mix(this.r[i], this.r[j], (z - this.z[i]) / (this.z[j] - this.z[i]))) inside = !inside;
    }
    return inside;
  }

  /** Half-width of the largest ellipse of this elongation that fits round a point. */
  clearance(r: f64, z: f64, elongation: f64): f64 {
    let nearest = Infinity;
    for (let i = 0; i < this.r.length; i++) {
      nearest = min(nearest, distance(this.r[i] - r, (this.z[i] - z) / elongation));
    }
    return nearest;
  }
}
