import { Grid } from '../machine/grid';
import { Integers, Vector } from '../math/arrays';
import { clamp, distance, MU0, square } from '../math/scalars';
import { mulAdd, sumOfPair } from '../math/simd';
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
  /** The columns of the present row that no fence comes near. */
  private firstOpen: i32 = 0;
  private lastOpen: i32 = 0;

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
    // An empty cell completes the last pair. No plasma lies at node 0.
    const end = this.count;
    this.node[end] = this.interval[end] = 0;
    this.areaTimesR[end] = this.areaOverR[end] = this.fraction[end] = 0;
  }

  private addRow(row: i32): bool {
    const grid = this.grid;
    const psi = this.psi;
    const offset = row * grid.stride;
    const start = grid.rowStart[row] + 1;
    const end = min(grid.rowEnd[row], grid.points) - 2;
    const z = grid.height(row);
    this.findOpenColumns(z);
    const firstOpen = this.firstOpen;
    const lastOpen = this.lastOpen;

    let seed = -1;
    let highest = -Infinity;
    for (let i = max(start, this.first - 1), last = min(end, this.last + 1); i <= last; i++) {
      const flux = psi[offset + i];
      if (flux <= highest || ((i < firstOpen || i > lastOpen) && this.unfenced(grid.radius[i], z) == 0))
        continue;
      highest = flux;
      seed = i;
    }
    if (seed < 0) return false;
    const before = this.count;
    this.last = this.addRun(row, seed, end + 1, 1) - 1;
    this.first = this.addRun(row, seed - 1, start - 1, -1) + 1;
    return this.count > before;
  }

  private findOpenColumns(z: f64): void {
    const grid = this.grid;
    const topology = this.topology;
    let first: f64 = 0;
    let last: f64 = grid.points;
    for (let i = 0; i < topology.fences; i++) {
      const fence = topology.xPoints[i];
      const lacking = max(grid.dr, grid.dz) - fence.ahead(grid.rMin, z);
      const column = lacking / (fence.inwardR * grid.dr);
      if (fence.inwardR > 0 && column > first) first = column;
      if (fence.inwardR < 0 && column < last) last = column;
      if (fence.inwardR == 0 && lacking > 0) last = -1;
    }
    this.firstOpen = ceil(first) as i32;
    this.lastOpen = floor(last) as i32;
  }

  /** Adds cells until the plasma ends. @returns the column at which it did */
  private addRun(row: i32, from: i32, stop: i32, direction: i32): i32 {
    let column = from;
    if (column >= this.firstOpen && column <= this.lastOpen) {
      const room = direction > 0 ? min(stop, this.lastOpen + 1) - from : from - max(stop, this.firstOpen - 1);
      column +=
        2 * direction * this.addInnerPairs(row, direction > 0 ? from : from - 1, room >> 1, 2 * direction);
    }
    while (column != stop && this.addCell(row, column)) column += direction;
    return column;
  }

  /** Two cells at a time, while both lie well inside the plasma. @returns how many pairs it added */
  private addInnerPairs(row: i32, column: i32, most: i32, stride: i32): i32 {
    const grid = this.grid;
    const psi = this.psi;
    const above = grid.stride;
    const radius = grid.radius;
    const edge = f64x2.splat(this.topology.boundary.psi);
    const perFlux = f64x2.splat(INTERVALS / this.topology.depth);
    const area = f64x2.splat(grid.cellArea);
    const perR = f64x2.splat(0.25 / (grid.dr * grid.dr));
    const perZ = f64x2.splat(0.25 / (grid.dz * grid.dz));
    let count = this.count;
    let pairs = 0;
    for (
      let node = row * above + column;
      pairs < most;
      pairs++, count += 2, column += stride, node += stride
    ) {
      const acrossR = f64x2.sub(psi.pair(node + 1), psi.pair(node - 1));
      const acrossZ = f64x2.sub(psi.pair(node + above), psi.pair(node - above));
      const inside = f64x2.sub(psi.pair(node), edge);
      const spread = mulAdd(f64x2.mul(acrossR, acrossR), acrossZ, acrossZ);
      // That is √2 times the width in `addCell`, which leaves room for the curvature.
      const isInner = f64x2.gt(f64x2.mul(inside, f64x2.abs(inside)), f64x2.mul(spread, f64x2.splat(0.25)));
      if (!i64x2.all_true(isInner)) break;
      const position = f64x2.sub(f64x2.splat(INTERVALS), f64x2.mul(inside, perFlux));
      const interval = f64x2.floor(f64x2.pmax(position, f64x2.splat(0)));
      const r = radius.pair(column);
      this.node[count] = node;
      this.node[count + 1] = node + 1;
      this.areaTimesR.setPair(count, f64x2.mul(area, r));
      this.areaOverR.setPair(count, f64x2.div(area, r));
      const whole = i32x4.trunc_sat_f64x2_s_zero(interval);
      this.interval[count] = min(INTERVALS - 1, i32x4.extract_lane(whole, 0));
      this.interval[count + 1] = min(INTERVALS - 1, i32x4.extract_lane(whole, 1));
      this.fraction.setPair(count, f64x2.sub(position, interval));
      const slopeR = f64x2.mul(perR, f64x2.mul(acrossR, acrossR));
      this.gradientSquared.setPair(count, mulAdd(slopeR, perZ, f64x2.mul(acrossZ, acrossZ)));
    }
    this.count = count;
    return pairs;
  }

  /** @returns whether the cell holds any plasma */
  private addCell(row: i32, column: i32): bool {
    const grid = this.grid;
    const psi = this.psi;
    const stride = grid.stride;
    const node = row * stride + column;
    const acrossR = 0.5 * (psi[node + 1] - psi[node - 1]);
    const acrossZ = 0.5 * (psi[node + stride] - psi[node - stride]);
    const r = grid.radius[column];
    let inside = psi[node] - this.topology.boundary.psi;
    let area = grid.cellArea;
    // The cell's flux is taken to spread as a triangle with the variance of a whole cell's. The
    // curvature keeps that spread from vanishing at an X-point.
    const bendR = psi[node + 1] + psi[node - 1] - 2 * psi[node];
    const bendZ = psi[node + stride] + psi[node - stride] - 2 * psi[node];
    const spread = acrossR * acrossR + acrossZ * acrossZ + (bendR * bendR + bendZ * bendZ) / 16;
    if (inside * inside < spread / 2) {
      const width = sqrt(spread / 2);
      const tail = 1 - abs(inside) / width;
      const covered = inside < 0 ? (tail * tail) / 2 : 1 - (tail * tail) / 2;
      // Rounding the corner where j meets zero would add current. This rounding adds none on average,
      // for which the outermost cells read the tables a little past their end.
      inside = ((inside > 0 ? inside : 0) + width * tail * tail * (tail * (1.0 / 3) - 0.25)) / covered;
      area *= covered;
    } else if (inside <= 0) return false;
    if (column < this.firstOpen || column > this.lastOpen) area *= this.unfenced(r, grid.height(row));
    if (!(area > 0)) return false;

    const position = INTERVALS - inside * (INTERVALS / this.topology.depth);
    const interval = max(0, min(INTERVALS - 1, position as i32));
    const count = this.count++;
    this.node[count] = node;
    this.areaTimesR[count] = area * r;
    this.areaOverR[count] = area / r;
    this.interval[count] = interval;
    this.fraction[count] = position - interval;
    this.gradientSquared[count] = square(acrossR / grid.dr) + square(acrossZ / grid.dz);
    return true;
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
    const fraction = this.fraction[cell];
    return f64x2.pmin(f64x2.pmax(f64x2(1 - fraction, fraction), f64x2.splat(0)), f64x2.splat(1));
  }

  /** Two cells' values, from `cell` on. */
  @inline readPair(table: Vector, cell: i32): v128 {
    const first = table.pair(this.interval[cell]);
    const second = table.pair(this.interval[cell + 1]);
    const lower = v128.shuffle<f64>(first, second, 0, 2);
    return mulAdd(lower, this.fraction.pair(cell), f64x2.sub(v128.shuffle<f64>(first, second, 1, 3), lower));
  }

  /** Σ weight·(a flux function) over the cells. */
  private sum(weights: Vector, table: Vector): f64 {
    let sum = f64x2.splat(0);
    for (let i = 0, n = this.count; i < n; i += 2)
      sum = mulAdd(sum, weights.pair(i), this.readPair(table, i));
    return sumOfPair(sum);
  }

  /** ∫ f dV of a flux function. */
  integrate(table: Vector): f64 {
    return 2 * Math.PI * this.sum(this.areaTimesR, table);
  }

  /** ∫ (R p′ + FF′/(μ0 R)) dA */
  current(pprime: Vector | null, ffprime: Vector): f64 {
    return (pprime ? this.sum(this.areaTimesR, pprime) : 0) + this.sum(this.areaOverR, ffprime) / MU0;
  }

  /** Writes that current at each of its nodes. @returns the total */
  deposit(pprime: Vector, ffprime: Vector, nodes: Vector): f64 {
    const perMu = f64x2.splat(1 / MU0);
    let total = f64x2.splat(0);
    for (let i = 0, n = this.count; i < n; i += 2) {
      const ofPressure = f64x2.mul(this.areaTimesR.pair(i), this.readPair(pprime, i));
      const current = mulAdd(ofPressure, f64x2.mul(perMu, this.areaOverR.pair(i)), this.readPair(ffprime, i));
      const first = this.node[i];
      nodes[this.node[i + 1]] = f64x2.extract_lane(current, 1);
      nodes[first] = f64x2.extract_lane(current, 0);
      total = f64x2.add(total, current);
    }
    return sumOfPair(total);
  }

  get volume(): f64 {
    let sum = f64x2.splat(0);
    for (let i = 0, n = this.count; i < n; i += 2) sum = f64x2.add(sum, this.areaTimesR.pair(i));
    return 2 * Math.PI * sumOfPair(sum);
  }
}
