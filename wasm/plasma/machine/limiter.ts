import { Integers, Vector } from '../math/arrays';
import { distance, mix } from '../math/scalars';
import { mulAdd, sumOfPair } from '../math/simd';
import { Grid } from './grid';

/** The wall that the plasma may touch, as a closed chain of points that includes every corner. */
@final
export class Limiter {
  readonly r: Vector;
  readonly z: Vector;
  /** Of each point: the node at its cell's lower inner corner, and the bilinear weights of the cell's four. */
  private readonly nodes: Integers;
  private readonly weights: Vector;

  /** @param corners R, Z pairs */
  constructor(
    private readonly corners: Vector,
    private readonly grid: Grid,
  ) {
    const spacing = 0.9 * min(grid.dr, grid.dz);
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
    this.nodes = Integers.of(r.length);
    this.weights = Vector.of(4 * r.length);
    for (let i = 0; i < r.length; i++) this.place(i, r[i], z[i]);
  }

  private place(i: i32, r: f64, z: f64): void {
    const grid = this.grid;
    const x = (r - grid.rMin) / grid.dr;
    const y = (z - grid.zMin) / grid.dz;
    const column = max(1, min(grid.points - 3, x as i32));
    const row = max(1, min(grid.points - 3, y as i32));
    const across = f64x2(1 - (x - column), x - column);
    this.r[i] = r;
    this.z[i] = z;
    this.nodes[i] = row * grid.stride + column;
    this.weights.setPair(4 * i, f64x2.mul(across, f64x2.splat(1 - (y - row))));
    this.weights.setPair(4 * i + 2, f64x2.mul(across, f64x2.splat(y - row)));
  }

  /** A rough value of a flux map at each point. */
  read(psi: Vector, result: Vector): void {
    const nodes = this.nodes;
    const weights = this.weights;
    const stride = this.grid.stride;
    for (let i = 0, n = nodes.length; i < n; i++) {
      const lower = f64x2.mul(weights.pair(4 * i), psi.pair(nodes[i]));
      result[i] = sumOfPair(mulAdd(lower, weights.pair(4 * i + 2), psi.pair(nodes[i] + stride)));
    }
  }

  contains(r: f64, z: f64): bool {
    let inside = false;
    const at = this.corners;
    for (let i = 0, n = at.length, j = n - 2; i < n; j = i, i += 2) {
      if (at[i + 1] > z == at[j + 1] > z) continue;
      if (r < mix(at[i], at[j], (z - at[i + 1]) / (at[j + 1] - at[i + 1]))) inside = !inside;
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
