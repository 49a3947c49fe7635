// Raw arrays behind small accessors. Only these classes touch addresses. Each keeps its length in front of
// its data and is padded with zeros to whole SIMD vectors.
import { checkAccess, HEADER, markArray } from './bounds';
import { mulAdd, mulAddQuad, narrow, sumOfPair, sumOfQuad } from './simd';

function allocate(length: i32, bytesEach: i32): usize {
  const bytes = HEADER + ((((length * bytesEach) as usize) + 15) / 16) * 16;
  const block = heap.alloc(bytes);
  memory.fill(block, 0, bytes);
  store<i32>(block, length);
  markArray(block + HEADER, bytesEach);
  return block + HEADER;
}

function address<T>(array: T, offset: i32, size: usize): usize {
  if (!ASC_NO_ASSERT) checkAccess(changetype<usize>(array), offset, size);
  return changetype<usize>(array) + offset;
}

@final
@unmanaged
export class Vector {
  static of(length: i32): Vector {
    return changetype<Vector>(allocate(length, 8));
  }
  @inline get length(): i32 {
    return load<i32>(changetype<usize>(this) - HEADER);
  }
  @inline @operator('[]') at(i: i32): f64 {
    return load<f64>(address(this, i << 3, 8));
  }
  @inline @operator('[]=') put(i: i32, value: f64): void {
    store<f64>(address(this, i << 3, 8), value);
  }
  @inline pair(i: i32): v128 {
    return v128.load(address(this, i << 3, 16));
  }
  @inline setPair(i: i32, value: v128): void {
    v128.store(address(this, i << 3, 16), value);
  }
  clear(): void {
    memory.fill(changetype<usize>(this), 0, this.length << 3);
  }
  fill(value: f64): void {
    for (let i = 0, n = this.length; i < n; i++) this[i] = value;
  }
  copyFrom(source: Vector): void {
    assert(source.length >= this.length);
    memory.copy(changetype<usize>(this), changetype<usize>(source), this.length << 3);
  }
  clone(): Vector {
    const copy = Vector.of(this.length);
    copy.copyFrom(this);
    return copy;
  }
  dot(other: Vector): f64 {
    const n = this.length;
    let even = f64x2.splat(0);
    let odd = even;
    let i = 0;
    for (; i + 2 < n; i += 4) {
      even = mulAdd(even, this.pair(i), other.pair(i));
      odd = mulAdd(odd, this.pair(i + 2), other.pair(i + 2));
    }
    if (i < n) even = mulAdd(even, this.pair(i), other.pair(i));
    return sumOfPair(f64x2.add(even, odd));
  }
  /** this += factor · other */
  addScaled(factor: f64, other: Vector): void {
    const scale = f64x2.splat(factor);
    for (let i = 0, n = this.length; i < n; i += 2)
      this.setPair(i, mulAdd(this.pair(i), scale, other.pair(i)));
  }
  /** this = a·x + b·y */
  combine(a: f64, x: Vector, b: f64, y: Vector): void {
    const scaleX = f64x2.splat(a);
    const scaleY = f64x2.splat(b);
    for (let i = 0, n = this.length; i < n; i += 2) {
      this.setPair(i, mulAdd(f64x2.mul(scaleX, x.pair(i)), scaleY, y.pair(i)));
    }
  }
  scale(factor: f64): void {
    for (let i = 0, n = this.length; i < n; i++) this[i] *= factor;
  }
  /** Four numbers from `i` on, in single precision. */
  @inline narrowed(i: i32): v128 {
    return narrow(this.pair(i), this.pair(i + 2));
  }
  /** @param quads the first index of each */
  addQuads(quads: Integers, other: Floats): void {
    for (let k = 0, n = quads.length; k < n; k++) {
      const i = quads[k];
      this.addQuad(i, other.quad(i));
    }
  }
  @inline addQuad(i: i32, quad: v128): void {
    this.setPair(i, f64x2.add(this.pair(i), f64x2.promote_low_f32x4(quad)));
    const upper = v128.shuffle<f64>(quad, quad, 1, 1);
    this.setPair(i + 2, f64x2.add(this.pair(i + 2), f64x2.promote_low_f32x4(upper)));
  }
}

/** Single precision, for increments and for the linear operators that act on them. */
@final
@unmanaged
export class Floats {
  static of(length: i32): Floats {
    return changetype<Floats>(allocate(length, 4));
  }
  @inline get length(): i32 {
    return load<i32>(changetype<usize>(this) - HEADER);
  }
  @inline @operator('[]') at(i: i32): f32 {
    return load<f32>(address(this, i << 2, 4));
  }
  @inline @operator('[]=') put(i: i32, value: f32): void {
    store<f32>(address(this, i << 2, 4), value);
  }
  @inline quad(i: i32): v128 {
    return v128.load(address(this, i << 2, 16));
  }
  @inline setQuad(i: i32, value: v128): void {
    v128.store(address(this, i << 2, 16), value);
  }
  @inline splat(i: i32): v128 {
    return v128.load32_splat(address(this, i << 2, 4));
  }
  /** The numbers from `i` on. Such a view has no length. */
  @inline from(i: i32): Floats {
    return changetype<Floats>(changetype<usize>(this) + (i << 2));
  }
  clear(): void {
    memory.fill(changetype<usize>(this), 0, this.length << 2);
  }
  copyFrom(source: Floats): void {
    checkAccess(changetype<usize>(source), (this.length - 1) << 2, 4);
    memory.copy(changetype<usize>(this), changetype<usize>(source), this.length << 2);
  }
  /** The length must be a multiple of 8. */
  dot(other: Floats): f64 {
    let even = f32x4.splat(0);
    let odd = even;
    for (let i = 0, n = this.length; i < n; i += 8) {
      even = mulAddQuad(even, this.quad(i), other.quad(i));
      odd = mulAddQuad(odd, this.quad(i + 4), other.quad(i + 4));
    }
    return sumOfQuad(f32x4.add(even, odd));
  }
  /** this = a·x + b·y, over the length of `y`. */
  combine(a: f64, x: Floats, b: f64, y: Floats): void {
    const scaleX = f32x4.splat(a as f32);
    const scaleY = f32x4.splat(b as f32);
    for (let i = 0, n = y.length; i < n; i += 4) {
      this.setQuad(i, mulAddQuad(f32x4.mul(scaleX, x.quad(i)), scaleY, y.quad(i)));
    }
  }
  addScaled(factor: f64, other: Floats): void {
    this.combine(1, this, factor, other);
  }
  /** this = base + (to − from) */
  setStepped(base: Floats, to: Floats, from: Floats): void {
    for (let i = 0, n = this.length; i < n; i += 4)
      this.setQuad(i, f32x4.add(base.quad(i), f32x4.sub(to.quad(i), from.quad(i))));
  }
  /** this += Σ weights[k]·rows[k] for the first `count`, over the rows' length. */
  addCombination(weights: Vector, rows: List<Floats>, count: i32): void {
    let k = 0;
    for (; k + 4 <= count; k += 4) {
      const a = rows[k], b = rows[k + 1], c = rows[k + 2], d = rows[k + 3]; // prettier-ignore
      const ofA = f32x4.splat(weights[k] as f32);
      const ofB = f32x4.splat(weights[k + 1] as f32);
      const ofC = f32x4.splat(weights[k + 2] as f32);
      const ofD = f32x4.splat(weights[k + 3] as f32);
      for (let i = 0, n = a.length; i < n; i += 4) {
        const first = mulAddQuad(f32x4.mul(ofA, a.quad(i)), ofB, b.quad(i));
        const second = mulAddQuad(f32x4.mul(ofC, c.quad(i)), ofD, d.quad(i));
        this.setQuad(i, f32x4.add(this.quad(i), f32x4.add(first, second)));
      }
    }
    for (; k < count; k++) this.addScaled(weights[k], rows[k]);
  }
  largestMagnitude(): f64 {
    let largest = f32x4.splat(0);
    // As integers, magnitudes keep their order and NaN comes out on top.
    for (let i = 0, n = this.length; i < n; i += 4) largest = i32x4.max_s(largest, f32x4.abs(this.quad(i)));
    largest = i32x4.max_s(largest, v128.shuffle<f32>(largest, largest, 2, 3, 0, 1));
    return f32x4.extract_lane(i32x4.max_s(largest, v128.shuffle<f32>(largest, largest, 1, 0, 3, 2)), 0);
  }
}

@final
@unmanaged
export class Integers {
  static of(length: i32): Integers {
    return changetype<Integers>(allocate(length, 4));
  }
  @inline get length(): i32 {
    return load<i32>(changetype<usize>(this) - HEADER);
  }
  @inline @operator('[]') at(i: i32): i32 {
    return load<i32>(address(this, i << 2, 4));
  }
  @inline @operator('[]=') put(i: i32, value: i32): void {
    store<i32>(address(this, i << 2, 4), value);
  }
}

/** A fixed list of objects. */
@final
@unmanaged
export class List<T> {
  static of<T>(length: i32): List<T> {
    return changetype<List<T>>(allocate(length, 4));
  }
  @inline get length(): i32 {
    return load<i32>(changetype<usize>(this) - HEADER);
  }
  @inline @operator('[]') at(i: i32): T {
    return load<T>(address(this, i << 2, 4));
  }
  @inline @operator('[]=') put(i: i32, value: T): void {
    store<T>(address(this, i << 2, 4), value);
  }
}

/** A matrix, as its rows. */
export type Matrix = List<Vector>;

export function newMatrix(rows: i32, columns: i32): Matrix {
  const matrix = List.of<Vector>(rows);
  for (let i = 0; i < rows; i++) matrix[i] = Vector.of(columns);
  return matrix;
}

export function newFloatRows(rows: i32, columns: i32): List<Floats> {
  const matrix = List.of<Floats>(rows);
  for (let i = 0; i < rows; i++) matrix[i] = Floats.of(columns);
  return matrix;
}
