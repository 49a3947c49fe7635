// The exact side of a line on which a point lies, after Shewchuk, "Adaptive Precision Floating-Point Arithmetic
// and Fast Robust Geometric Predicates" (1997). It holds unless a product underflows, below 1e-290.

/** x and y. */
export type Point = v128;

export function xOf(point: Point): f64 {
  return f64x2.extract_lane(point, 0);
}

export function yOf(point: Point): f64 {
  return f64x2.extract_lane(point, 1);
}

export function dot(a: Point, b: Point): f64 {
  return xOf(a) * xOf(b) + yOf(a) * yOf(b);
}

const EPSILON: f64 = 1.1102230246251565e-16;
/** Of the rounded determinant, relative to the sizes of its two products. */
const ERROR_BOUND: f64 = (3 + 16 * EPSILON) * EPSILON;
/** 2²⁷ + 1, which cuts a double into two halves whose products are exact. */
const SPLITTER: f64 = 134217729;

/** An exact sum, as non-zero terms of rising size whose bits do not overlap. */
const terms = memory.data(12 * sizeof<f64>(), 8);
let termCount = 0;

function addTerm(term: f64): void {
  let kept = 0;
  for (let i = 0; i < termCount; i++) {
    const other = load<f64>(terms + (i << 3));
    const sum = term + other;
    const share = sum - term;
    const error = term - (sum - share) + (other - share);
    if (error != 0) store<f64>(terms + (kept++ << 3), error);
    term = sum;
  }
  if (term != 0) store<f64>(terms + (kept++ << 3), term);
  termCount = kept;
}

function highHalf(value: f64): f64 {
  const spread = SPLITTER * value;
  return spread - (spread - value);
}

function addProduct(a: f64, b: f64): void {
  const product = a * b;
  const aHigh = highHalf(a);
  const bHigh = highHalf(b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  addTerm(aLow * bLow - (product - aHigh * bHigh - aLow * bHigh - aHigh * bLow));
  addTerm(product);
}

function addCross(a: Point, b: Point): void {
  addProduct(xOf(a), yOf(b));
  addProduct(-yOf(a), xOf(b));
}

function exactSide(a: Point, b: Point, c: Point): i32 {
  termCount = 0;
  addCross(a, b);
  addCross(b, c);
  addCross(c, a);
  if (termCount == 0) return 0;
  return load<f64>(terms + ((termCount - 1) << 3)) > 0 ? 1 : -1;
}

/** 1 if c lies to the left of the line from a to b, -1 if to the right, and 0 if on it. */
export function side(a: Point, b: Point, c: Point): i32 {
  const toA = f64x2.sub(a, c);
  const toB = f64x2.sub(b, c);
  const left = xOf(toA) * yOf(toB);
  const right = yOf(toA) * xOf(toB);
  const determinant = left - right;
  const doubt = ERROR_BOUND * (abs(left) + abs(right));
  if (determinant > doubt) return 1;
  if (determinant < -doubt) return -1;
  // A difference is zero only if it is exactly so, which settles shared corners and level or upright edges.
  return doubt == 0 ? 0 : exactSide(a, b, c);
}

export function coincide(a: Point, b: Point): bool {
  return i64x2.all_true(f64x2.eq(a, b));
}

/** Whether neither coordinate of a exceeds b's. */
export function isAtMost(a: Point, b: Point): bool {
  return i64x2.all_true(f64x2.le(a, b));
}

/** For a point on the line through a and b: whether it lies on the closed segment between them. */
export function isBetween(point: Point, a: Point, b: Point): bool {
  return isAtMost(f64x2.pmin(a, b), point) && isAtMost(point, f64x2.pmax(a, b));
}
