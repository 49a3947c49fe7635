// The caller reserves the input, writes its numbers there, calls a kernel and copies the result out.
import { extremesOfRuns, rangeOfFloats } from './extremes';
import { Tracer } from './isolines';
import { Raster } from './raster';
import { refine, refineWorkSize } from './refine';
import { RimWalker } from './regions';
import { Scratch } from './scratch';

const input = new Scratch();
const work = new Scratch();
const refined = new Scratch();
const tracer = new Tracer();
const rimWalker = new RimWalker(tracer);
const raster = new Raster();

/** Returns the address of room for this many 32-bit floats. */
export function reserveInput(floats: i32): usize {
  // Rows are classified sixteen values at a time.
  input.reserve(4 * (floats + 16));
  return input.view<f32>().address(0);
}

/** Input: the values by rows, x, y, and at most 254 rising levels. Returns the number of lines. */
export function traceIsolines(columns: i32, rows: i32, levelCount: i32): i32 {
  tracer.begin(input.view<f32>(), columns, rows, levelCount);
  for (let level = 0; level < levelCount; level++) {
    tracer.traceOpenLines(level);
    tracer.traceLoops(level);
  }
  return tracer.finish();
}

/** Likewise, but every line is a ring round values at or above its level. */
export function traceRegions(columns: i32, rows: i32, levelCount: i32): i32 {
  tracer.begin(input.view<f32>(), columns, rows, levelCount);
  rimWalker.begin(rows);
  for (let level = 0; level < levelCount; level++) {
    rimWalker.traceRings(level);
    tracer.traceLoops(level);
  }
  return tracer.finish();
}

export function positionsAddress(): usize {
  return tracer.positions.view<f32>().address(0);
}

export function startsAddress(): usize {
  return tracer.starts.view<i32>().address(0);
}

export function lineLevelsAddress(): usize {
  return tracer.lineLevels.view<i32>().address(0);
}

export function beginBands(width: i32, height: i32): void {
  raster.begin(width, height);
}

/** Input: a ring's points. */
export function addBandRing(points: i32, scale: f32, left: f32, top: f32): void {
  raster.addRing(input.view<f32>(), points, scale, left, top);
}

/** Input: each band's colour, as four bytes. Returns the address of the pixels, or 0 if some lie in no band. */
export function colourBands(bands: i32): usize {
  return raster.colour(input.view<u32>(), bands) ? raster.pixels.view<u32>().address(0) : 0;
}

/** Input: the values by rows. Returns the address of the refined values. */
export function refineGrid(columns: i32, rows: i32, factor: i32): usize {
  work.reserve(4 * refineWorkSize(columns, rows, factor));
  refined.reserve(4 * ((columns - 1) * factor + 1) * ((rows - 1) * factor + 1));
  refine(input.view<f32>(), columns, rows, factor, work.view<f32>(), refined.view<f32>());
  return refined.view<f32>().address(0);
}

/** Input: 64-bit values, then the index at which each run ends. Returns the address of each run's least and greatest. */
export function findExtremes(count: i32, runs: i32): usize {
  work.reserve(16 * runs);
  extremesOfRuns(input.view<f64>(), input.view<i32>().from(2 * count), runs, work.view<f64>());
  return work.view<f64>().address(0);
}

/** Input: the values. Returns the address of the least and the greatest. */
export function findRange(count: i32): usize {
  work.reserve(8);
  rangeOfFloats(input.view<f32>(), count, work.view<f32>());
  return work.view<f32>().address(0);
}
