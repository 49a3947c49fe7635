import { Floats, Integers } from '../math/arrays';

/**
 * The fast sine transform yₖ = Σ xⱼ sin(πjk/m) across the rows 1 … m−1 of an array, in place, for m a power
 * of two. The recursion runs once, at set-up, and leaves a list of operations on whole rows.
 */
@final
export class SineTransform {
  /** The row that holds each yₖ afterwards. */
  readonly outputRow: Integers;
  private readonly first: Array<i32> = [];
  private readonly second: Array<i32> = [];
  /** Operation i sets (a, b) to (a + factor·b, factor·b − a); with factor 0 it adds b to a. */
  private readonly factor: Array<f32> = [];

  constructor(
    m: i32,
    private readonly stride: i32,
  ) {
    this.outputRow = Integers.of(m);
    const rows: Array<i32> = [];
    for (let j = 1; j < m; j++) rows.push(j);
    const result = this.planWhole(rows);
    for (let k = 1; k < m; k++) this.outputRow[k] = result[k - 1];
  }

  apply(array: Floats): void {
    const stride = this.stride;
    for (let op = 0, count = this.factor.length; op < count; op++) {
      const a = array.from(unchecked(this.first[op]) * stride);
      const b = array.from(unchecked(this.second[op]) * stride);
      const factor = unchecked(this.factor[op]);
      const scale = f32x4.splat(factor);
      // A row is some blocks of four quads, and one more quad.
      const end = stride - 4;
      if (factor == 0) {
        for (let i = 0; i < end; i += 16) {
          const to = a.from(i), from = b.from(i); // prettier-ignore
          SineTransform.add(to, from, 0);
          SineTransform.add(to, from, 4);
          SineTransform.add(to, from, 8);
          SineTransform.add(to, from, 12);
        }
        SineTransform.add(a, b, end);
        continue;
      }
      for (let i = 0; i < end; i += 16) {
        const to = a.from(i), from = b.from(i); // prettier-ignore
        SineTransform.cross(to, from, 0, scale);
        SineTransform.cross(to, from, 4, scale);
        SineTransform.cross(to, from, 8, scale);
        SineTransform.cross(to, from, 12, scale);
      }
      SineTransform.cross(a, b, end, scale);
    }
  }

  @inline private static add(a: Floats, b: Floats, i: i32): void {
    a.setQuad(i, f32x4.add(a.quad(i), b.quad(i)));
  }

  @inline private static cross(a: Floats, b: Floats, i: i32, scale: v128): void {
    const kept = a.quad(i);
    const scaled = f32x4.mul(scale, b.quad(i));
    a.setQuad(i, f32x4.add(kept, scaled));
    b.setQuad(i, f32x4.sub(scaled, kept));
  }

  private emit(first: i32, second: i32, factor: f64): void {
    this.first.push(first);
    this.second.push(second);
    this.factor.push(factor as f32);
  }

  /** Mirrored sums give the odd modes and mirrored differences the even ones. */
  private planWhole(rows: Array<i32>): Array<i32> {
    if (rows.length == 1) return rows;
    const half = rows.length >> 1;
    const sums: Array<i32> = [];
    for (let j = 0; j < half; j++) {
      this.emit(rows[rows.length - 1 - j], rows[j], 1);
      sums.push(rows[rows.length - 1 - j]);
    }
    sums.push(rows[half]);
    const odd = this.planOdd(sums);
    const even = this.planWhole(rows.slice(0, half));
    const result: Array<i32> = [];
    for (let k = 0; k < rows.length; k++) result.push(k & 1 ? even[k >> 1] : odd[k >> 1]);
    return result;
  }

  /**
   * yₖ = Σ uⱼ sin(jθₖ) with θₖ = π(2k+1)/2n. The even j form a transform of half the size, and so do the
   * sums of neighbouring odd j once divided by 2 cos θₖ.
   */
  private planOdd(rows: Array<i32>): Array<i32> {
    const n = rows.length;
    if (n == 1) return rows;
    const oddRows: Array<i32> = [];
    const evenRows: Array<i32> = [];
    for (let j = 0; j < n; j += 2) {
      if (j + 2 < n) this.emit(rows[j], rows[j + 2], 0);
      oddRows.push(rows[j]);
      evenRows.push(rows[j + 1]);
    }
    const odd = this.planOdd(oddRows);
    const even = this.planOdd(evenRows);
    const result = new Array<i32>(n);
    for (let k = 0; k < n >> 1; k++) {
      this.emit(even[k], odd[k], 0.5 / Math.cos((Math.PI * (2 * k + 1)) / (2 * n)));
      result[k] = even[k];
      result[n - 1 - k] = odd[k];
    }
    return result;
  }
}
