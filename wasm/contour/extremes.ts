// Least and greatest values, leaving out those that are not finite. Adding v − v turns ±∞ into NaN, and the
// pseudo-minimum keeps its first operand when the second is NaN.
import { View } from './scratch';

/** Writes a pair for each run, which is ∞ and −∞ if it has no finite value. */
export function extremesOfRuns(values: View<f64>, ends: View<i32>, runs: i32, pairs: View<f64>): void {
  let i = 0;
  for (let run = 0; run < runs; run++) {
    const end = ends[run];
    let low = f64x2.splat(Infinity);
    let high = f64x2.splat(-Infinity);
    for (; i < end; i += 2) {
      const two = i + 1 < end ? values.vector(i) : f64x2.splat(values[i]);
      const finite = f64x2.add(two, f64x2.sub(two, two));
      low = f64x2.pmin(low, finite);
      high = f64x2.pmax(high, finite);
    }
    i = end;
    pairs[2 * run] = min(f64x2.extract_lane(low, 0), f64x2.extract_lane(low, 1));
    pairs[2 * run + 1] = max(f64x2.extract_lane(high, 0), f64x2.extract_lane(high, 1));
  }
}

/** It overwrites four values past `count`. */
export function rangeOfFloats(values: View<f32>, count: i32, pair: View<f32>): void {
  values.setVector(count, f32x4.splat(NaN));
  let low = f32x4.splat(Infinity);
  let high = f32x4.splat(-Infinity);
  for (let i = 0; i < count; i += 4) {
    const four = values.vector(i);
    const finite = f32x4.add(four, f32x4.sub(four, four));
    low = f32x4.pmin(low, finite);
    high = f32x4.pmax(high, finite);
  }
  low = f32x4.min(low, v128.shuffle<f32>(low, low, 2, 3, 0, 1));
  high = f32x4.max(high, v128.shuffle<f32>(high, high, 2, 3, 0, 1));
  pair[0] = min(f32x4.extract_lane(low, 0), f32x4.extract_lane(low, 1));
  pair[1] = max(f32x4.extract_lane(high, 0), f32x4.extract_lane(high, 1));
}
