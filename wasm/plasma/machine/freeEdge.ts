import { Grid } from './grid';
import { Ring } from './ringFlux';
import { Floats, Vector } from '../math/arrays';
import { MU0, square, TWO_PI } from '../math/scalars';
import { mulAddQuad } from '../math/simd';
import { RadialStencil } from './radialStencil';

/**
 * Free-space values on the grid's edge, after von Hagenow and Lackner. A solution U that vanishes on the edge
 * implies a sheet current ∂U/∂n / (μ0 R) there, whose flux on the edge is the plasma's own.
 *
 * The grid is symmetric about its middle row, so the lower half of the edge stands for both: once for the
 * sums of mirrored values, once for their differences. Its points are the inner side's rows 1 … m/2, the
 * outer side's, and the bottom row.
 */
@final
export class FreeEdge {
  /** U in the rows next to the edge, which the caller fills. */
  readonly besideBottom: Vector;
  readonly besideTop: Vector;
  /** ψ in the edge's rows. */
  readonly bottom: Vector;
  readonly top: Vector;
  private readonly half: i32;
  private readonly count: i32;
  private readonly sums: EdgeHalf;
  private readonly differences: EdgeHalf;
  /** sin(πjk/m), indexed [j][k] and so also [k][j]. */
  private readonly sines: Floats;
  private readonly column: Floats;
  private readonly sheet: Vector;

  constructor(
    private readonly grid: Grid,
    private readonly stencil: RadialStencil,
  ) {
    const m = grid.points - 1;
    this.besideBottom = Vector.of(m + 1);
    this.besideTop = Vector.of(m + 1);
    this.bottom = Vector.of(m + 1);
    this.top = Vector.of(m + 1);
    this.half = m >> 1;
    this.count = 2 * m + 1;
    this.sums = new EdgeHalf(2 * m + 1);
    this.differences = new EdgeHalf(2 * m + 1);
    this.sines = Floats.of(m * m);
    this.column = Floats.of(m + 1);
    this.sheet = Vector.of(m + 1);
    for (let i = 0; i < m * m; i++)
      this.sines[i] = Math.sin((Math.PI * (((i / m) * (i % m)) % (2 * m))) / m) as f32;
    for (let source = 0; source < this.count; source++) this.tabulate(source);
  }

  private radius(point: i32): f64 {
    const m = 2 * this.half;
    return this.grid.radius[point < this.half ? 0 : point < m ? m : point - m];
  }

  /** Measured from the middle row. */
  private height(point: i32): f64 {
    return this.grid.dz * ((point < 2 * this.half ? (point % this.half) + 1 : 0) - this.half);
  }

  private tabulate(source: i32): void {
    const r = this.radius(source);
    const z = this.height(source);
    const length = source < 2 * this.half ? this.grid.dz : this.grid.dr;
    for (let point = 0; point < this.count; point++) {
      const atR = f64x2.splat(this.radius(point));
      const atZ = f64x2(this.height(point), -this.height(point));
      const flux = Ring.flux(r, z, atR, atZ, f64x2.splat(point == source ? square(length / TWO_PI) : 0));
      // A segment sees itself from a distance of its length over 2π; its mirror image needs no such help.
      const direct = f64x2.extract_lane(flux, 0);
      const apart = point == source && z != 0 ? Ring.flux(r, z, atR, f64x2.splat(-z), f64x2.splat(0)) : flux;
      const mirrored = f64x2.extract_lane(apart, 1);
      const share = z == 0 ? 0.25 : 0.5;
      this.sums.setGreen(source, point, share * (direct + mirrored));
      this.differences.setGreen(source, point, share * (direct - mirrored));
    }
  }

  /** @param inner @param outer the modes of U in the columns next to the edge */
  solve(inner: Floats, outer: Floats): void {
    const grid = this.grid;
    const m = 2 * this.half;
    for (let i = 0; i <= m; i++) this.setSheet(m + i, 0, 0);
    for (let i = 1; i < m; i++) {
      const lower = this.rowSheet(this.besideBottom, i);
      const upper = this.rowSheet(this.besideTop, i);
      this.setSheet(m + i, lower, upper);
      if (i == 1) this.addCorner(m, lower, upper);
      if (i == m - 1) this.addCorner(2 * m, lower, upper);
    }
    this.readSide(inner, 0, m, grid.radius[0] + grid.dr / 2);
    this.readSide(outer, this.half, 2 * m, grid.radius[m] - grid.dr / 2);
    this.sums.radiate();
    this.differences.radiate();
    for (let i = 0; i <= m; i++) {
      this.bottom[i] = this.sums.flux[m + i] + this.differences.flux[m + i];
      this.top[i] = this.sums.flux[m + i] - this.differences.flux[m + i];
    }
  }

  /** U is odd about the edge, and the equation gives its third derivative from those along the edge. */
  private rowSheet(beside: Vector, i: i32): f64 {
    const grid = this.grid;
    const slope = beside[i] / grid.radius[i] + (square(grid.dz) / 6) * this.stencil.curvature(beside, i);
    return (slope * grid.dr) / (grid.dz * MU0);
  }

  private readSide(modes: Floats, first: i32, corner: i32, faceRadius: f64): void {
    const grid = this.grid;
    const m = 2 * this.half;
    const u = this.column;
    this.sineSums(modes, 1, u);
    const scale = grid.dz / (grid.dr * faceRadius * MU0);
    const bend = square(grid.dr / grid.dz) / 6;
    for (let j = 1; j < m; j++) this.sheet[j] = scale * (u[j] + bend * (u[j - 1] - 2 * u[j] + u[j + 1]));
    for (let j = 1; j <= this.half; j++) this.setSheet(first + j - 1, this.sheet[j], this.sheet[m - j]);
    this.addCorner(corner, this.sheet[1], this.sheet[m - 1]);
  }

  private setSheet(point: i32, lower: f64, upper: f64): void {
    this.sums.current[point] = (lower + upper) as f32;
    this.differences.current[point] = (lower - upper) as f32;
  }

  /** The trapezoidal rule's end correction, from the sheet one point away from a corner. */
  private addCorner(point: i32, lower: f64, upper: f64): void {
    this.sums.current[point] += ((lower + upper) / 12) as f32;
    this.differences.current[point] += ((lower - upper) / 12) as f32;
  }

  /** The modes of ψ on the two sides, with the inverse transform's factor. */
  writeSideModes(inner: Floats, outer: Floats): void {
    this.writeSide(0, inner);
    this.writeSide(this.half, outer);
  }

  private writeSide(first: i32, modes: Floats): void {
    const m = 2 * this.half;
    for (let j = 1; j <= this.half; j++) {
      const sum = this.sums.flux[first + j - 1];
      const difference = this.differences.flux[first + j - 1];
      this.column[m - j] = sum - difference;
      this.column[j] = sum + difference;
    }
    this.sineSums(this.column, 2 / (m as f32), modes);
  }

  private sineSums(values: Floats, factor: f32, result: Floats): void {
    const m = 2 * this.half;
    multiply(this.sines, m, values, m, result);
    for (let k = 0; k < m; k += 4) result.setQuad(k, f32x4.mul(result.quad(k), f32x4.splat(factor)));
  }
}

/** The edge's sheet currents [A] and their flux, for one symmetry. */
@final
class EdgeHalf {
  readonly current: Floats;
  readonly flux!: Floats;
  private readonly width: i32;
  private readonly green!: Floats;

  constructor(private readonly count: i32) {
    this.width = (count + 15) & ~15;
    this.current = Floats.of(count);
    this.flux = Floats.of(this.width);
    this.green = Floats.of(count * this.width);
  }

  setGreen(source: i32, point: i32, value: f64): void {
    this.green[source * this.width + point] = value as f32;
  }

  radiate(): void {
    multiply(this.green, this.width, this.current, this.count, this.flux);
  }
}

/** result = Σ weights[j]·(row j of the matrix), for a width that is a multiple of 16. */
function multiply(matrix: Floats, width: i32, weights: Floats, rows: i32, result: Floats): void {
  for (let i = 0; i < width; i += 16) {
    let a = f32x4.splat(0), b = a, c = a, d = a; // prettier-ignore
    for (let j = 0; j < rows; j++) {
      const weight = weights.splat(j);
      const row = matrix.from(j * width + i);
      a = mulAddQuad(a, weight, row.quad(0));
      b = mulAddQuad(b, weight, row.quad(4));
      c = mulAddQuad(c, weight, row.quad(8));
      d = mulAddQuad(d, weight, row.quad(12));
    }
    result.setQuad(i, a);
    result.setQuad(i + 4, b);
    result.setQuad(i + 8, c);
    result.setQuad(i + 12, d);
  }
}
