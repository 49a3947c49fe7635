import { Floats, Integers, Vector } from '../math/arrays';
import { mulAddQuad, sumOfQuad } from '../math/simd';
import { Grid } from './grid';

/** Items that one pass keeps in registers. */
const BLOCK = 8;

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
    this.padded = (items + BLOCK - 1) & ~(BLOCK - 1);
    this.table = Floats.of(grid.size * this.padded);
    this.amounts = Floats.of(4 * this.padded);
    this.carrying = Integers.of(grid.size >> 2);
  }

  /** @param node the first of a quad */
  set(node: i32, item: i32, values: v128): void {
    this.table.setQuad(node * this.padded + 4 * item, values);
  }

  /** nodes += table·amounts, on the listed quads. */
  spread(amounts: Vector, quads: Integers, nodes: Floats): void {
    const splats = this.amounts;
    const end = 4 * this.padded;
    for (let i = 0; i < this.items; i++) splats.setQuad(4 * i, f32x4.splat(amounts[i] as f32));
    for (let k = 0, n = quads.length; k < n; k++) {
      const node = quads[k];
      const row = this.table.from(node * this.padded);
      let a = nodes.quad(node);
      let b = f32x4.splat(0);
      let c = b;
      let d = b;
      for (let i = 0; i < end; i += 16) {
        const green = row.from(i);
        const amount = splats.from(i);
        a = mulAddQuad(a, green.quad(0), amount.quad(0));
        b = mulAddQuad(b, green.quad(4), amount.quad(4));
        c = mulAddQuad(c, green.quad(8), amount.quad(8));
        d = mulAddQuad(d, green.quad(12), amount.quad(12));
      }
      nodes.setQuad(node, f32x4.add(f32x4.add(a, b), f32x4.add(c, d)));
    }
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
    for (let item = 0; item < padded; item += BLOCK) {
      const table = this.table.from(4 * item);
      let s0 = f32x4.splat(0), s1 = s0, s2 = s0, s3 = s0, s4 = s0, s5 = s0, s6 = s0, s7 = s0; // prettier-ignore
      for (let k = 0; k < count; k++) {
        const node = carrying[k];
        const amount = nodes.quad(node);
        const green = table.from(node * padded);
        s0 = mulAddQuad(s0, amount, green.quad(0));
        s1 = mulAddQuad(s1, amount, green.quad(4));
        s2 = mulAddQuad(s2, amount, green.quad(8));
        s3 = mulAddQuad(s3, amount, green.quad(12));
        s4 = mulAddQuad(s4, amount, green.quad(16));
        s5 = mulAddQuad(s5, amount, green.quad(20));
        s6 = mulAddQuad(s6, amount, green.quad(24));
        s7 = mulAddQuad(s7, amount, green.quad(28));
      }
      const sum = sums.from(4 * item);
      sum.setQuad(0, s0);
      sum.setQuad(4, s1);
      sum.setQuad(8, s2);
      sum.setQuad(12, s3);
      sum.setQuad(16, s4);
      sum.setQuad(20, s5);
      sum.setQuad(24, s6);
      sum.setQuad(28, s7);
    }
    for (let i = 0; i < this.items; i++) result[i] += factor * sumOfQuad(sums.quad(4 * i));
  }
}
