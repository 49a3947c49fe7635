import { Vector } from './arrays';

export const TWO_PI: f64 = 2 * Math.PI;
/** [H/m] */
export const MU0: f64 = 4e-7 * Math.PI;
/** [J/eV] */
export const ELECTRON_VOLT: f64 = 1.602176634e-19;

export function clamp(value: f64, low: f64, high: f64): f64 {
  return value < low ? low : value > high ? high : value;
}

export function mix(from: f64, to: f64, fraction: f64): f64 {
  return from + fraction * (to - from);
}

export function square(x: f64): f64 {
  return x * x;
}

/** (1 + growth/pieces)^pieces − 1 */
export function compounded(growth: f64, pieces: i32): f64 {
  const each = growth / pieces;
  let total = each;
  for (let i = 1; i < pieces; i++) total += each * (1 + total);
  return total;
}

export function distance(dr: f64, dz: f64): f64 {
  return sqrt(dr * dr + dz * dz);
}

/** The interval of rising `xs` that holds `x`, or the nearest one. */
export function intervalOf(xs: Vector, x: f64): i32 {
  let low = 0;
  let high = xs.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (xs[middle] <= x) low = middle;
    else high = middle;
  }
  return low;
}

/** Linear between the points and constant beyond them. */
export function interpolate(xs: Vector, ys: Vector, x: f64): f64 {
  if (x <= xs[0]) return ys[0];
  if (x >= xs[xs.length - 1]) return ys[xs.length - 1];
  const i = intervalOf(xs, x);
  return mix(ys[i], ys[i + 1], (x - xs[i]) / (xs[i + 1] - xs[i]));
}

/** `interpolate` at each of the rising `targets`. */
export function resample(xs: Vector, ys: Vector, targets: Vector, result: Vector): void {
  const last = xs.length - 1;
  for (let t = 0, i = 0, n = targets.length; t < n; t++) {
    const x = targets[t];
    while (i < last && xs[i + 1] <= x) i++;
    result[t] = i == last || x <= xs[0] ? ys[i] : mix(ys[i], ys[i + 1], (x - xs[i]) / (xs[i + 1] - xs[i]));
  }
}
