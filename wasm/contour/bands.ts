// A node's band is the number of levels at or below its value. With a byte a node, one SIMD comparison
// finds the crossings of sixteen edges, for all levels at once.
import { View } from './scratch';

/** The band of a node that is not finite, or lies outside the grid. */
export const GAP: u8 = 255;

/** Bands of four values, as 32-bit lanes, given that they lie in bands `lowest` to `highest`. */
function bandsOfFour(values: v128, levels: View<f32>, lowest: i32, highest: i32): v128 {
  let bands = i32x4.splat(lowest);
  for (let level = lowest; level < highest; level++) {
    bands = i32x4.sub(bands, f32x4.ge(values, f32x4.splat(levels[level])));
  }
  const finite = f32x4.lt(f32x4.abs(values), f32x4.splat(Infinity));
  return v128.bitselect(bands, i32x4.splat(GAP), finite);
}

/** The band of `value`, searched from a neighbour's. */
function bandNear(band: i32, value: f32, levels: View<f32>, levelCount: i32): i32 {
  while (band > 0 && value < levels[band - 1]) band--;
  while (band < levelCount && value >= levels[band]) band++;
  return band;
}

/** Classifies one row. It reads and writes up to fifteen elements past `count`. */
export function classifyRow(
  values: View<f32>,
  count: i32,
  levels: View<f32>,
  levelCount: i32,
  bands: View<u8>,
): void {
  let lowest = 0;
  for (let i = 0; i < count; i += 16) {
    const a = values.vector(i);
    const b = values.vector(i + 4);
    const c = values.vector(i + 8);
    const d = values.vector(i + 12);
    // The pseudo-minimum keeps its first operand when the second is NaN, so gaps do not spoil the bounds.
    let low = f32x4.pmin(f32x4.pmin(f32x4.pmin(f32x4.pmin(f32x4.splat(Infinity), a), b), c), d);
    let high = f32x4.pmax(f32x4.pmax(f32x4.pmax(f32x4.pmax(f32x4.splat(-Infinity), a), b), c), d);
    low = f32x4.pmin(low, v128.shuffle<f32>(low, low, 2, 3, 0, 1));
    low = f32x4.pmin(low, v128.shuffle<f32>(low, low, 1, 0, 3, 2));
    high = f32x4.pmax(high, v128.shuffle<f32>(high, high, 2, 3, 0, 1));
    high = f32x4.pmax(high, v128.shuffle<f32>(high, high, 1, 0, 3, 2));
    lowest = bandNear(lowest, f32x4.extract_lane(low, 0), levels, levelCount);
    const highest = bandNear(lowest, f32x4.extract_lane(high, 0), levels, levelCount);

    const first = i16x8.narrow_i32x4_u(
      inline.always(bandsOfFour(a, levels, lowest, highest)),
      inline.always(bandsOfFour(b, levels, lowest, highest)),
    );
    const second = i16x8.narrow_i32x4_u(
      inline.always(bandsOfFour(c, levels, lowest, highest)),
      inline.always(bandsOfFour(d, levels, lowest, highest)),
    );
    bands.setVector(i, i8x16.narrow_i16x8_u(first, second));
  }
}

/** Marks each cell, by its lower left node, with 255 if a corner is a gap and otherwise 0. */
export function markHoles(bands: View<u8>, stride: i32, cells: i32, holes: View<u8>): void {
  for (let cell = 0; cell < cells; cell += 16) {
    const below = i8x16.max_u(bands.vector(cell), bands.vector(cell + 1));
    const above = i8x16.max_u(bands.vector(cell + stride), bands.vector(cell + stride + 1));
    holes.setVector(cell, i8x16.eq(i8x16.max_u(below, above), i8x16.splat(<i8>GAP)));
  }
}
