import { Grid } from '../machine/grid';
import { Vector } from '../math/arrays';
import { mix } from '../math/scalars';
import { mulAdd, sumOfPair } from '../math/simd';

// prettier-ignore
const CONSTANTS = memory.data<f64>([
  0, 1,  -0.5, 0,  1, -2.5,  -0.5, 1.5, // The left pair's weights, by rising powers.
  0.5, 0,  2, -0.5,  -1.5, 0.5, // The right pair's, from the first power.
  2, -5,  -1.5, 4.5, // The left pair's derivatives, likewise.
  4, -1,  -4.5, 1.5, // The right pair's.
  0.5, 0.5,  1.5, 1.5,
], 16);

/** V8 builds a literal pair anew at each use, which takes four times as long as loading it. */
function constant(index: i32): v128 {
  return v128.load(CONSTANTS + 16 * index);
}

/** Reads a flux map between its nodes, by the C¹ bicubic of Catmull and Rom. */
@final
export class FluxProbe {
  value: f64 = 0;
  dr: f64 = 0;
  dz: f64 = 0;
  drr: f64 = 0;
  drz: f64 = 0;
  dzz: f64 = 0;
  private readonly perR: f64;
  private readonly perZ: f64;

  constructor(
    private readonly grid: Grid,
    readonly psi: Vector,
  ) {
    this.perR = 1 / grid.dr;
    this.perZ = 1 / grid.dz;
  }

  /** Sets the value and the gradient. */
  slope(r: f64, z: f64): void {
    this.read(r, z, false);
  }

  /** Also sets the second derivatives. */
  curvature(r: f64, z: f64): void {
    this.read(r, z, true);
  }

  /** A bilinear estimate. */
  rough(r: f64, z: f64): f64 {
    const x = (r - this.grid.rMin) * this.perR;
    const y = (z - this.grid.zMin) * this.perZ;
    const column = this.cell(x);
    const row = this.cell(y);
    const node = row * this.grid.stride + column;
    const below = this.psi.pair(node);
    const level = mulAdd(
      below,
      f64x2.splat(y - row),
      f64x2.sub(this.psi.pair(node + this.grid.stride), below),
    );
    return mix(f64x2.extract_lane(level, 0), f64x2.extract_lane(level, 1), x - column);
  }

  @inline private cell(position: f64): i32 {
    return max(1, min(this.grid.points - 3, position as i32));
  }

  @inline private read(r: f64, z: f64, second: bool): void {
    const stride = this.grid.stride;
    const x = (r - this.grid.rMin) * this.perR;
    const y = (z - this.grid.zMin) * this.perZ;
    const column = this.cell(x);
    const row = this.cell(y);
    const corner = (row - 1) * stride + column - 1;
    const t = f64x2.splat(y - row);
    const u = f64x2.splat(x - column);

    // The weights of the four columns and their derivatives, as polynomials in u.
    const left = mulAdd(constant(0), u, mulAdd(constant(1), u, mulAdd(constant(2), u, constant(3))));
    const right = f64x2.mul(u, mulAdd(constant(4), u, mulAdd(constant(5), u, constant(6))));
    const leftSlope = mulAdd(constant(1), u, mulAdd(constant(7), u, constant(8)));
    const rightSlope = mulAdd(constant(4), u, mulAdd(constant(9), u, constant(10)));
    const half = constant(11);
    const threeHalves = constant(12);

    let value = f64x2.splat(0), dr = value, dz = value, drr = value, drz = value, dzz = value; // prettier-ignore
    for (let side = 0; side < 4; side += 2) {
      const a = this.psi.pair(corner + side);
      const b = this.psi.pair(corner + side + stride);
      const c = this.psi.pair(corner + side + 2 * stride);
      const d = this.psi.pair(corner + side + 3 * stride);
      const linear = f64x2.mul(half, f64x2.sub(c, a));
      const cubic = mulAdd(f64x2.mul(half, f64x2.sub(d, a)), threeHalves, f64x2.sub(b, c));
      const quadratic = f64x2.sub(f64x2.sub(f64x2.sub(c, b), linear), cubic);
      const rising = f64x2.mul(t, cubic);
      const inner = f64x2.add(quadratic, rising);
      const outer = mulAdd(linear, t, inner);
      const level = mulAdd(b, t, outer);
      const slope = mulAdd(outer, t, f64x2.add(inner, rising));
      const weight = side ? right : left;
      const weightSlope = side ? rightSlope : leftSlope;
      value = mulAdd(value, weight, level);
      dr = mulAdd(dr, weightSlope, level);
      dz = mulAdd(dz, weight, slope);
      if (second) {
        const bend = side ? mulAdd(constant(9), u, f64x2(-9, 3)) : mulAdd(constant(7), u, f64x2(-3, 9));
        drr = mulAdd(drr, bend, level);
        drz = mulAdd(drz, weightSlope, slope);
        dzz = mulAdd(dzz, weight, mulAdd(f64x2.add(quadratic, quadratic), f64x2.splat(6), rising));
      }
    }
    this.value = sumOfPair(value);
    this.dr = sumOfPair(dr) * this.perR;
    this.dz = sumOfPair(dz) * this.perZ;
    if (second) {
      this.drr = sumOfPair(drr) * this.perR * this.perR;
      this.drz = sumOfPair(drz) * this.perR * this.perZ;
      this.dzz = sumOfPair(dzz) * this.perZ * this.perZ;
    }
  }
}
