import { Grid } from './grid';
import { Floats, Vector } from '../math/arrays';
import { MU0 } from '../math/scalars';
import { mulAddQuad } from '../math/simd';
import { FreeEdge } from './freeEdge';
import { RadialStencil } from './radialStencil';
import { SineTransform } from './sineTransform';

/**
 * The flux of currents on the grid in free space: Δ*ψ = −μ0 R j, by a compact fourth-order scheme. A sine
 * transform in Z leaves one tridiagonal system in R for each mode, and these are solved four at a time.
 * Spectral arrays are indexed [column][mode], with mode 0 empty.
 */
@final
export class Poisson {
  private readonly modes: i32;
  private readonly transform: SineTransform;
  private readonly stencil: RadialStencil;
  private readonly edge!: FreeEdge;
  private readonly rows!: Floats;
  private readonly source!: Floats;
  private readonly solution!: Floats;
  /** Elimination factors: xᵢ = pivot·bᵢ − lower·xᵢ₋₁ going out, and xᵢ −= upper·xᵢ₊₁ coming back. */
  private readonly pivot!: Floats;
  private readonly lower!: Floats;
  private readonly upper!: Floats;
  /** sin(πk/m), and what a value in the bottom row adds to each mode's equation. */
  private readonly firstRow!: Floats;
  private readonly edgeLoad!: Floats;

  constructor(private readonly grid: Grid) {
    const m = grid.points - 1;
    this.modes = m;
    this.transform = new SineTransform(m, grid.stride);
    this.stencil = new RadialStencil(grid);
    this.edge = new FreeEdge(grid, this.stencil);
    this.rows = Floats.of(grid.size);
    this.source = Floats.of(grid.stride * m);
    this.solution = Floats.of(grid.stride * m);
    this.pivot = Floats.of(grid.points * m);
    this.lower = Floats.of(grid.points * m);
    this.upper = Floats.of(grid.points * m);
    this.firstRow = Floats.of(m);
    this.edgeLoad = Floats.of(m);
    for (let k = 1; k < m; k++) this.factorMode(k);
  }

  private factorMode(k: i32): void {
    const m = this.modes;
    const grid = this.grid;
    const stencil = this.stencil;
    const difference = 2 - 2 * Math.cos((Math.PI * k) / m);
    const eigenvalue = difference / (1 - difference / 12) / (grid.dz * grid.dz);
    this.firstRow[k] = Math.sin((Math.PI * k) / m) as f32;
    // Spectral arrays carry the factor 2/m of the inverse transform.
    this.edgeLoad[k] = ((-2 / (m as f64)) * (Math.sin((Math.PI * k) / m) / (1 - difference / 12))) as f32;
    let carried: f64 = 0;
    for (let i = 1; i < m; i++) {
      const below = stencil.inward[i] - (eigenvalue * stencil.inwardMass[i]) / grid.radius[i - 1];
      const above = stencil.outward[i] - (eigenvalue * stencil.outwardMass[i]) / grid.radius[i + 1];
      const centre =
        -stencil.inward[i] - stencil.outward[i] - (eigenvalue * stencil.mass[i]) / grid.radius[i];
      const pivot = 1 / (centre - below * carried);
      carried = above * pivot;
      this.pivot[i * m + k] = pivot as f32;
      this.lower[i * m + k] = (below * pivot) as f32;
      this.upper[i * m + k] = carried as f32;
    }
  }

  /** @param current amperes at each node @param flux receives Wb/rad */
  solve(current: Floats, flux: Floats): void {
    const m = this.modes;
    const edge = this.edge;
    const solution = this.solution;
    this.rows.copyFrom(current);
    this.transform.apply(this.rows);
    this.toSpectral();
    this.weighSource();

    for (let k = 0; k < m; k += 4) {
      solution.setQuad(k, f32x4.splat(0));
      solution.setQuad(m * m + k, f32x4.splat(0));
    }
    this.eliminate();
    this.readRowsBesideEdge();
    edge.solve(solution.from(m), solution.from((m - 1) * m));

    edge.writeSideModes(solution, solution.from(m * m));
    this.loadEdgeRows();
    this.eliminate();
    this.fromSpectral();
    this.transform.apply(this.rows);
    this.writeFlux(flux);
  }

  private toSpectral(): void {
    const m = this.modes;
    const stride = this.grid.stride;
    const row = this.transform.outputRow;
    const rows = this.rows;
    for (let k = 0; k < m; k += 4) {
      const a = rows.from(row[k] * stride);
      const b = rows.from(row[k + 1] * stride);
      const c = rows.from(row[k + 2] * stride);
      const d = rows.from(row[k + 3] * stride);
      for (let i = 0; i < stride; i += 4) {
        storeTransposed(a.quad(i), b.quad(i), c.quad(i), d.quad(i), this.solution.from(i * m + k), m);
      }
    }
  }

  private fromSpectral(): void {
    const m = this.modes;
    const stride = this.grid.stride;
    for (let k = 0; k < m; k += 4) {
      for (let i = 0; i < stride; i += 4) {
        const from = this.solution.from(i * m + k);
        const to = this.rows.from(k * stride + i);
        storeTransposed(from.quad(0), from.quad(m), from.quad(2 * m), from.quad(3 * m), to, stride);
      }
    }
  }

  private weighSource(): void {
    const m = this.modes;
    const stencil = this.stencil;
    const scale = (-2 * MU0) / (m * this.grid.cellArea);
    for (let i = 1; i < m; i++) {
      const inward = f32x4.splat((scale * stencil.inwardMass[i]) as f32);
      const centre = f32x4.splat((scale * stencil.mass[i]) as f32);
      const outward = f32x4.splat((scale * stencil.outwardMass[i]) as f32);
      const current = this.solution.from((i - 1) * m);
      const source = this.source.from(i * m);
      for (let k = 0; k < m; k += 4) {
        const sides = mulAddQuad(f32x4.mul(inward, current.quad(k)), outward, current.quad(2 * m + k));
        source.setQuad(k, mulAddQuad(sides, centre, current.quad(m + k)));
      }
    }
  }

  /** Solves every mode, with the first and last columns of `solution` as given values. */
  private eliminate(): void {
    const m = this.modes;
    const x = this.solution;
    const source = this.source;
    const pivot = this.pivot;
    const lower = this.lower;
    const upper = this.upper;
    for (let i = m; i < m * m; i += 4) {
      x.setQuad(
        i,
        f32x4.sub(f32x4.mul(pivot.quad(i), source.quad(i)), f32x4.mul(lower.quad(i), x.quad(i - m))),
      );
    }
    for (let i = m * m - 4; i >= m; i -= 4) {
      x.setQuad(i, f32x4.sub(x.quad(i), f32x4.mul(upper.quad(i), x.quad(i + m))));
    }
  }

  /** Odd modes are alike at the bottom and the top, and even modes opposite. */
  private readRowsBesideEdge(): void {
    const m = this.modes;
    for (let i = 1; i < m; i++) {
      const modes = this.solution.from(i * m);
      let sum = f32x4.splat(0);
      for (let k = 0; k < m; k += 4) sum = mulAddQuad(sum, modes.quad(k), this.firstRow.quad(k));
      const even = f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 2);
      const odd = f32x4.extract_lane(sum, 1) + f32x4.extract_lane(sum, 3);
      this.edge.besideBottom[i] = odd + even;
      this.edge.besideTop[i] = odd - even;
    }
  }

  private loadEdgeRows(): void {
    const m = this.modes;
    for (let i = 1; i < m; i++) {
      const bottom = this.edgeRowTerm(this.edge.bottom, i);
      const top = this.edgeRowTerm(this.edge.top, i);
      const even = (bottom - top) as f32;
      const odd = (bottom + top) as f32;
      const load = f32x4(even, odd, even, odd);
      const source = this.source.from(i * m);
      for (let k = 0; k < m; k += 4)
        source.setQuad(k, mulAddQuad(source.quad(k), load, this.edgeLoad.quad(k)));
    }
  }

  /** The part of the nine-point stencil that falls on a neighbouring row. */
  private edgeRowTerm(row: Vector, i: i32): f64 {
    const dz = this.grid.dz;
    return this.stencil.curvature(row, i) / 12 + this.stencil.meanOverRadius(row, i) / (dz * dz);
  }

  private writeFlux(flux: Floats): void {
    const m = this.modes;
    const stride = this.grid.stride;
    for (let j = 1; j < m; j++) {
      const from = this.rows.from(this.transform.outputRow[j] * stride);
      const to = flux.from(j * stride);
      for (let i = 0; i < stride; i += 4) to.setQuad(i, from.quad(i));
    }
    for (let i = 0; i <= m; i++) {
      flux[i] = this.edge.bottom[i] as f32;
      flux[m * stride + i] = this.edge.top[i] as f32;
    }
  }
}

function storeTransposed(a: v128, b: v128, c: v128, d: v128, to: Floats, stride: i32): void {
  const lowAB = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const lowCD = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const highAB = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const highCD = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  to.setQuad(0, v128.shuffle<f64>(lowAB, lowCD, 0, 2));
  to.setQuad(stride, v128.shuffle<f64>(lowAB, lowCD, 1, 3));
  to.setQuad(2 * stride, v128.shuffle<f64>(highAB, highCD, 0, 2));
  to.setQuad(3 * stride, v128.shuffle<f64>(highAB, highCD, 1, 3));
}
