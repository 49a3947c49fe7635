import { Point, xOf, yOf } from './orientation';

/** A shape's bounding box, along and across the direction of the sweep. */
@final
class Span {
  start: f64 = 0;
  end: f64 = 0;
  low: f64 = 0;
  high: f64 = 0;
  shape: i32 = 0;
}

export abstract class ShapePairs {
  abstract visit(first: i32, second: i32): void;
}

/** Finds the pairs of boxes that share some area. */
@final
export class Sweep {
  private readonly spans: Span[] = [];
  private sizes: Point = f64x2.splat(0);
  private low: Point = f64x2.splat(Infinity);
  private high: Point = f64x2.splat(-Infinity);

  add(shape: i32, low: Point, high: Point): void {
    this.spans.push({ start: xOf(low), end: xOf(high), low: yOf(low), high: yOf(high), shape });
    this.sizes = f64x2.add(this.sizes, f64x2.sub(high, low));
    this.low = f64x2.pmin(this.low, low);
    this.high = f64x2.pmax(this.high, high);
  }

  search(pairs: ShapePairs): void {
    // The turns of a solenoid all share their R, and are best swept along Z.
    const crowding = f64x2.div(this.sizes, f64x2.sub(this.high, this.low));
    if (yOf(crowding) < xOf(crowding)) this.swapAxes();
    const spans = this.spans.sort((a, b) => i32(a.start > b.start) - i32(a.start < b.start));
    for (let i = 0, count = spans.length; i < count; i++) {
      const span = spans[i];
      for (let j = i + 1; j < count && spans[j].start < span.end; j++) {
        const other = spans[j];
        if (other.low < span.high && span.low < other.high)
          pairs.visit(min(span.shape, other.shape), max(span.shape, other.shape));
      }
    }
  }

  private swapAxes(): void {
    for (let i = 0; i < this.spans.length; i++) {
      const span = this.spans[i];
      this.spans[i] = { start: span.low, end: span.high, low: span.start, high: span.end, shape: span.shape };
    }
  }
}
