import { coincide, dot, isAtMost, Point, side, xOf, yOf } from './orientation';

/** The least 1 + cos of a corner's turn. It keeps the tip of a needle within 1,400 depths of its place. */
const SHARPEST: f64 = 1e-6;

/** Of an edge of a ring that runs anticlockwise, and of length 1. */
export function inwardNormal(from: Point, to: Point): Point {
  const dx = xOf(to) - xOf(from);
  const dy = yOf(to) - yOf(from);
  return f64x2.div(f64x2(-dy, dx), f64x2.splat(sqrt(dx * dx + dy * dy)));
}

/** A closed chain of points. Two make a segment that is run along there and back, and one makes a point. */
@final
export class Ring {
  count: i32 = 0;
  /** The corners of its bounding box. */
  low: Point = f64x2.splat(Infinity);
  high: Point = f64x2.splat(-Infinity);
  /** A triangle or quadrilateral that turns the same way at every corner. */
  isConvex: bool = false;

  /** Drops repeated points, and makes a simple ring run anticlockwise. Both happen in place. */
  constructor(
    private readonly address: usize,
    length: i32,
  ) {
    for (let i = 0; i < length; i++) {
      const point = this.at(i);
      if (this.count > 0 && coincide(point, this.at(this.count - 1))) continue;
      this.put(this.count++, point);
      this.low = f64x2.pmin(this.low, point);
      this.high = f64x2.pmax(this.high, point);
    }
    if (this.count > 1 && coincide(this.at(0), this.at(this.count - 1))) this.count--;
    if (this.count >= 3) this.orient();
  }

  private orient(): void {
    if (this.turnAt(this.outermostCorner()) < 0) this.reverse();
    this.isConvex = this.count <= 4;
    for (let i = 0; this.isConvex && i < this.count; i++) this.isConvex = this.turnAt(i) > 0;
  }

  @inline at(i: i32): Point {
    return v128.load(this.address + (i << 4));
  }
  @inline before(i: i32): Point {
    return this.at((i == 0 ? this.count : i) - 1);
  }
  @inline after(i: i32): Point {
    return this.at(i + 1 == this.count ? 0 : i + 1);
  }

  /** 1 for a left turn, -1 for a right turn, and 0 straight on or straight back. */
  turnAt(i: i32): i32 {
    return side(this.before(i), this.at(i), this.after(i));
  }

  /** A copy of a simple ring, with each edge moved inwards by `depth`. */
  inset(depth: f64): Ring {
    const address = heap.alloc(this.count << 4);
    for (let i = 0; i < this.count; i++) {
      const arriving = inwardNormal(this.before(i), this.at(i));
      const leaving = inwardNormal(this.at(i), this.after(i));
      const cosine = dot(arriving, leaving);
      const mitre = f64x2.mul(f64x2.add(arriving, leaving), f64x2.splat(depth / max(1 + cosine, SHARPEST)));
      v128.store(address + (i << 4), f64x2.add(this.at(i), mitre));
    }
    return new Ring(address, this.count);
  }

  boxHolds(other: Ring): bool {
    return isAtMost(this.low, other.low) && isAtMost(other.high, this.high);
  }

  @inline private put(i: i32, point: Point): void {
    v128.store(this.address + (i << 4), point);
  }

  /** The lowest of the leftmost corners, where a simple ring turns the way that it runs. */
  private outermostCorner(): i32 {
    let best = -1;
    for (let i = 0; i < this.count; i++) {
      const point = this.at(i);
      if (xOf(point) == xOf(this.low) && (best < 0 || yOf(point) < yOf(this.at(best)))) best = i;
    }
    return best;
  }

  private reverse(): void {
    for (let i = 0, j = this.count - 1; i < j; i++, j--) {
      const point = this.at(i);
      this.put(i, this.at(j));
      this.put(j, point);
    }
  }
}
