// The caller reserves the input, fills it, calls `findBreaches` and copies the result out.
import { Figure } from './figure';
import { side } from './orientation';
import { Ring } from './ring';
import { ShapePairs, Sweep } from './sweep';

/** What each shape is to be checked as. `src/engine/polygon.ts` has the same numbers. */
enum Role {
  Solid = 1,
  MustBeSimple = 2,
  Limiter = 4,
}
enum Rule {
  Overlap,
  InsideLimiter,
  SelfIntersection,
}

/** A pile of n shapes has n²/2 overlaps. Past this many, only those that name a further shape are listed. */
const MOST_OVERLAPS = 10_000;

let input: usize = 0;
let output: usize = 0;

@final
class Breaches extends ShapePairs {
  /** A rule and two shapes each. */
  readonly list: i32[] = [];
  private readonly isOverlapped: StaticArray<bool>;

  constructor(private readonly figures: StaticArray<Figure>) {
    super();
    this.isOverlapped = new StaticArray<bool>(figures.length);
  }

  add(rule: Rule, first: i32, second: i32): void {
    this.list.push(rule);
    this.list.push(first);
    this.list.push(second);
  }

  visit(first: i32, second: i32): void {
    const isFull = this.list.length >= 3 * MOST_OVERLAPS;
    if (isFull && this.isOverlapped[first] && this.isOverlapped[second]) return;
    if (!this.figures[first].overlaps(this.figures[second])) return;
    this.isOverlapped[first] = true;
    this.isOverlapped[second] = true;
    this.add(Rule.Overlap, first, second);
  }
}

/** Frees all memory. Returns the address of room for x and y of every point, then each shape's count and role. */
export function reserveInput(shapeCount: i32, pointCount: i32): usize {
  heap.reset();
  input = heap.alloc(16 * pointCount + 8 * shapeCount);
  return input;
}

/** Returns the number of breaches. */
export function findBreaches(shapeCount: i32, pointCount: i32): i32 {
  const headers = input + 16 * pointCount;
  const figures = new StaticArray<Figure>(shapeCount);
  const breaches = new Breaches(figures);
  const sweep = new Sweep();
  let limiter = -1;
  let points = input;
  for (let shape = 0; shape < shapeCount; shape++) {
    const count = load<i32>(headers + 8 * shape);
    const role = load<i32>(headers + 8 * shape, 4);
    const figure = new Figure(new Ring(points, count));
    figures[shape] = figure;
    points += 16 * count;
    if (role & Role.Solid) sweep.add(shape, figure.ring.low, figure.ring.high);
    if (role & Role.MustBeSimple && !figure.isSimple) breaches.add(Rule.SelfIntersection, shape, shape);
    if (role & Role.Limiter) limiter = shape;
  }
  for (let shape = 0; limiter >= 0 && shape < shapeCount; shape++) {
    if (shape != limiter && figures[limiter].contains(figures[shape]))
      breaches.add(Rule.InsideLimiter, shape, limiter);
  }
  sweep.search(breaches);
  output = breaches.list.dataStart;
  return breaches.list.length / 3;
}

export function breachesAddress(): usize {
  return output;
}

/** The predicate on which every check rests. */
export function orientation(ax: f64, ay: f64, bx: f64, by: f64, cx: f64, cy: f64): i32 {
  return side(f64x2(ax, ay), f64x2(bx, by), f64x2(cx, cy));
}
