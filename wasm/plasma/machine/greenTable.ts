import { Floats, Integers, Vector } from '../math/arrays';
import { mulAddQuad, sumOfQuad } from '../math/simd';
import { Grid } from './grid';

/** The weight of one of four nodes in Catmull and Rom's cubic, and its derivative. */
function cubic(node: i32, t: f64): f64 {
  const s = node < 2 ? t : 1 - t;
  return node == 0 || node == 3 ? -0.5 * s * (1 - s) * (1 - s) : 1 + s * s * (1.5 * s - 2.5);
}
function cubicSlope(node: i32, t: f64): f64 {
  const s = node < 2 ? t : 1 - t;
  return (node < 2 ? 1 : -1) * (node == 0 || node == 3 ? -0.5 * (1 - s) * (1 - 3 * s) : s * (4.5 * s - 5));
}

/**
 * The coupling of every grid node with each of some items: conductors or sensors. By reciprocity one table
 * serves both ways. It is stored [quad of nodes][item][4], so a pass reads only the quads that it needs.
 */
@final
export class GreenTable {
  private readonly padded: i32;
  private readonly table!: Floats;
  private readonly amounts!: Floats;
  private readonly carrying!: Integers;

  constructor(
    private readonly grid: Grid,
    readonly items: i32,
  ) {
    this.padded = (items + 3) & ~3;
    this.table = Floats.of(grid.size * this.padded);
    this.amounts = Floats.of(4 * this.padded);
    this.carrying = Integers.of(max(grid.size, items) / 4 + 4);
  }

  /** @param node the first of a quad */
  set(node: i32, item: i32, values: v128): void {
    this.table.setQuad(node * this.padded + 4 * item, values);
  }

  /** For each item, a weighted sum of its value and slopes at a place, as a `FluxProbe` would read them. */
  read(r: f64, z: f64, ofValue: f64, ofR: f64, ofZ: f64, result: Vector): void {
    const grid = this.grid;
    const x = (r - grid.rMin) / grid.dr;
    const y = (z - grid.zMin) / grid.dz;
    const column = max(1, min(grid.points - 3, x as i32));
    const row = max(1, min(grid.points - 3, y as i32));
    result.clear();
    for (let j = 0; j < 4; j++) {
      const level = ofValue * cubic(j, y - row) + (ofZ * cubicSlope(j, y - row)) / grid.dz;
      const tilt = (ofR * cubic(j, y - row)) / grid.dr;
      for (let i = 0; i < 4; i++) {
        const weight = level * cubic(i, x - column) + tilt * cubicSlope(i, x - column);
        const node = (row - 1 + j) * grid.stride + column - 1 + i;
        const first = (node & ~3) * this.padded + (node & 3);
        for (let item = 0; item < this.items; item++) result[item] += weight * this.table[first + 4 * item];
      }
    }
  }

  /** nodes += table·amounts, on the listed quads. */
  spread(amounts: Vector, quads: Integers, nodes: Floats): void {
    const splats = this.amounts;
    const groups = this.carrying;
    let count = 0;
    // Items go in fours, and four without an amount are not read: most coils keep their prescribed currents.
    for (let i = 0; i < this.padded; i += 4) {
      let isAny = false;
      for (let j = i; j < i + 4; j++) {
        const amount = j < this.items ? amounts[j] : 0;
        splats.setQuad(4 * j, f32x4.splat(amount as f32));
        isAny = isAny || amount != 0;
      }
      if (isAny) groups[count++] = 4 * i;
    }
    // Three quads at a time share the amounts, and keep three streams of the table on their way.
    for (let k = 0, n = quads.length; k < n; k += 3) {
      const first = quads[k], second = quads[min(k + 1, n - 1)], third = quads[min(k + 2, n - 1)]; // prettier-ignore
      const rowA = this.table.from(first * this.padded);
      const rowB = this.table.from(second * this.padded);
      const rowC = this.table.from(third * this.padded);
      let a = nodes.quad(first), b = nodes.quad(second), c = nodes.quad(third); // prettier-ignore
      for (let group = 0; group < count; group++) {
        const i = groups[group];
        const amount = splats.from(i);
        const w = amount.quad(0), x = amount.quad(4), y = amount.quad(8), z = amount.quad(12); // prettier-ignore
        a = f32x4.add(a, GreenTable.weigh(rowA.from(i), w, x, y, z));
        b = f32x4.add(b, GreenTable.weigh(rowB.from(i), w, x, y, z));
        c = f32x4.add(c, GreenTable.weigh(rowC.from(i), w, x, y, z));
      }
      nodes.setQuad(first, a);
      nodes.setQuad(second, b);
      nodes.setQuad(third, c);
    }
  }

  @inline private static weigh(green: Floats, w: v128, x: v128, y: v128, z: v128): v128 {
    const lower = mulAddQuad(f32x4.mul(w, green.quad(0)), x, green.quad(4));
    return f32x4.add(lower, mulAddQuad(f32x4.mul(y, green.quad(8)), z, green.quad(12)));
  }

  /** result += factor·tableᵀ·nodes, skipping the quads that hold nothing. */
  gather(nodes: Floats, factor: f64, result: Vector): void {
    const quads = this.grid.activeQuads;
    const carrying = this.carrying;
    let count = 0;
    for (let k = 0, n = quads.length; k < n; k++) {
      carrying[count] = quads[k];
      count += v128.any_true(nodes.quad(quads[k])) as i32;
    }
    const padded = this.padded;
    const sums = this.amounts;
    sums.clear();
    // Four quads at a time: the table streams through in order, and each sum is touched a quarter as often.
    for (let k = 0; k < count; k += 4) {
      const a = this.table.from(carrying[k] * padded);
      const b = this.table.from(carrying[k + 1] * padded);
      const c = this.table.from(carrying[k + 2] * padded);
      const d = this.table.from(carrying[k + 3] * padded);
      const zero = f32x4.splat(0);
      const atA = nodes.quad(carrying[k]);
      const atB = k + 1 < count ? nodes.quad(carrying[k + 1]) : zero;
      const atC = k + 2 < count ? nodes.quad(carrying[k + 2]) : zero;
      const atD = k + 3 < count ? nodes.quad(carrying[k + 3]) : zero;
      for (let i = 0; i < 4 * padded; i += 4) {
        const first = mulAddQuad(f32x4.mul(atA, a.quad(i)), atB, b.quad(i));
        const second = mulAddQuad(f32x4.mul(atC, c.quad(i)), atD, d.quad(i));
        sums.setQuad(i, f32x4.add(sums.quad(i), f32x4.add(first, second)));
      }
    }
    for (let i = 0; i < this.items; i++) result[i] += factor * sumOfQuad(sums.quad(4 * i));
  }
}
