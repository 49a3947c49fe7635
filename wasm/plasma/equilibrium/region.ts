import { Grid } from '../machine/grid';
import { Integers, Vector } from '../math/arrays';
import { clamp, distance, MU0 } from '../math/scalars';
import { INTERVALS } from './fluxFunctions';
import { Topology } from './topology';

/**
 * The grid's cells that hold plasma. A cell on the edge counts by the fraction that the plasma covers: with
 * an on/off mask the current would jump as the plasma moves, which pins it and hides its instability.
 */
@final
export class Region {
  count: i32 = 0;
  readonly node: Integers;
  /** Covered area times R, and over R. */
  readonly areaTimesR: Vector;
  readonly areaOverR: Vector;
  /** Normalised flux, as an interval of the flux functions' tables and the fraction along it. */
  readonly interval: Integers;
  readonly fraction: Vector;
  /** |∇ψ|² */
  readonly gradientSquared: Vector;
  /** The columns that the last row's cells spanned. */
  private first: i32 = 0;
  private last: i32 = 0;

  constructor(
    private readonly grid: Grid,
    private readonly psi: Vector,
    private readonly topology: Topology,
  ) {
    this.node = Integers.of(grid.size);
    this.areaTimesR = Vector.of(grid.size);
    this.areaOverR = Vector.of(grid.size);
    this.interval = Integers.of(grid.size);
    this.fraction = Vector.of(grid.size);
    this.gradientSquared = Vector.of(grid.size);
  }

  /** Grows the region row by row from the axis, so that flux of the same level elsewhere stays out. */
  update(): void {
    const grid = this.grid;
    const axis = this.topology.axis;
    const axisRow = ((axis.z - grid.zMin) / grid.dz) as i32;
    this.count = 0;
    for (let direction = -1; direction <= 1; direction += 2) {
      this.first = this.last = ((axis.r - grid.rMin) / grid.dr) as i32;
      let row = direction < 0 ? axisRow : axisRow + 1;
      while (row > 0 && row < grid.points - 1 && this.addRow(row)) row += direction;
    }
  }

  private addRow(row: i32): bool {
    const grid = this.grid;
    const psi = this.psi;
    const topology = this.topology;
    const offset = row * grid.stride;
    const start = grid.rowStart[row] + 1;
    const end = min(grid.rowEnd[row], grid.points) - 2;
    const z = grid.height(row);
    const cell = max(grid.dr, grid.dz);
    let fenced = false;
    for (let i = 0; i < topology.fences; i++) {
      const fence = topology.xPoints[i];
      fenced = fenced || min(fence.ahead(grid.radius[start], z), fence.ahead(grid.radius[end], z)) < cell;
    }

    let seed = -1;
    let highest = -Infinity;
    for (let i = max(start, this.first - 1), last = min(end, this.last + 1); i <= last; i++) {
      if (psi[offset + i] <= highest || (fenced && this.unfenced(grid.radius[i], z) == 0)) continue;
      highest = psi[offset + i];
      seed = i;
    }
    if (seed < 0) return false;
    const before = this.count;
    this.last = this.addRun(row, seed, end + 1, 1, fenced) - 1;
    this.first = this.addRun(row, seed - 1, start - 1, -1, fenced) + 1;
    return this.count > before;
  }

  /** Adds cells until the plasma ends. @returns the column at which it did */
  private addRun(row: i32, from: i32, stop: i32, direction: i32, fenced: bool): i32 {
    const grid = this.grid;
    const psi = this.psi;
    const stride = grid.stride;
    const edge = this.topology.boundary.psi;
    const perFlux = INTERVALS / this.topology.depth;
    const perR = 1 / (grid.dr * grid.dr);
    const perZ = 1 / (grid.dz * grid.dz);
    let count = this.count;
    let column = from;
    for (; column != stop; column += direction) {
      const node = row * stride + column;
      const acrossR = 0.5 * (psi[node + 1] - psi[node - 1]);
      const acrossZ = 0.5 * (psi[node + stride] - psi[node - stride]);
      const r = grid.radius[column];
      let inside = psi[node] - edge;
      let area = grid.cellArea;
      if (inside < 2 * (abs(acrossR) + abs(acrossZ)) || fenced) {
        // The cell's flux is taken to spread as a triangle with the variance of a whole cell's. The
        // curvature keeps that spread from vanishing at an X-point.
        const bendR = psi[node + 1] + psi[node - 1] - 2 * psi[node];
        const bendZ = psi[node + stride] + psi[node - stride] - 2 * psi[node];
        const spread = acrossR * acrossR + acrossZ * acrossZ + (bendR * bendR + bendZ * bendZ) / 16;
        const width = sqrt(spread / 2);
        if (inside <= -width) break;
        if (inside < width) {
          const tail = 1 - abs(inside) / width;
          const covered = inside < 0 ? (tail * tail) / 2 : 1 - (tail * tail) / 2;
          // Rounding the corner where j meets zero would add current. This rounding adds none on average,
          // for which the outermost cells read the tables a little past their end.
          inside = (max(inside, 0) + width * tail * tail * (tail / 3 - 0.25)) / covered;
          area *= covered;
        }
        if (fenced) area *= this.unfenced(r, grid.height(row));
        if (!(area > 0)) break;
      }
      const position = INTERVALS - inside * perFlux;
      const interval = max(0, min(INTERVALS - 1, position as i32));
      this.node[count] = node;
      this.areaTimesR[count] = area * r;
      this.areaOverR[count] = area / r;
      this.interval[count] = interval;
      this.fraction[count] = position - interval;
      this.gradientSquared[count] = acrossR * acrossR * perR + acrossZ * acrossZ * perZ;
      count++;
    }
    this.count = count;
    return column;
  }

  /** The fraction of a cell that lies on the plasma's side of the X-points. */
  private unfenced(r: f64, z: f64): f64 {
    const topology = this.topology;
    let fraction: f64 = 1;
    for (let i = 0; i < topology.fences; i++) {
      const fence = topology.xPoints[i];
      const depth = fence.depth(r, z);
      if (depth > this.grid.dr + this.grid.dz) continue;
      fraction *= clamp(
        0.5 + depth / distance(fence.inwardR * this.grid.dr, fence.inwardZ * this.grid.dz),
        0,
        1,
      );
    }
    return fraction;
  }

  /** A flux function's value in a cell. */
  @inline read(table: Vector, cell: i32): f64 {
    const i = this.interval[cell];
    return table[i] + this.fraction[cell] * (table[i + 1] - table[i]);
  }

  /** How a cell divides between the two ends of its table interval. */
  @inline shares(cell: i32): v128 {
    const fraction = clamp(this.fraction[cell], 0, 1);
    return f64x2(1 - fraction, fraction);
  }

  /** ∫ f dV of a flux function. */
  integrate(table: Vector): f64 {
    let sum: f64 = 0;
    for (let i = 0; i < this.count; i++) sum += this.areaTimesR[i] * this.read(table, i);
    return 2 * Math.PI * sum;
  }

  /** ∫ (R p′ + FF′/(μ0 R)) dA */
  current(pprime: Vector | null, ffprime: Vector): f64 {
    let sum: f64 = 0;
    for (let i = 0, n = this.count; i < n; i++) {
      const ofPressure = pprime ? this.areaTimesR[i] * this.read(pprime, i) : 0;
      sum += ofPressure + this.areaOverR[i] * this.read(ffprime, i) * (1 / MU0);
    }
    return sum;
  }

  get volume(): f64 {
    let sum: f64 = 0;
    for (let i = 0; i < this.count; i++) sum += this.areaTimesR[i];
    return 2 * Math.PI * sum;
  }
}
