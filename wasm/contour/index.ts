// The caller reserves the input, writes its 32-bit floats there, calls a kernel and copies the result out.
import { Tracer } from './isolines';
import { refine, refineWorkSize } from './refine';
import { Scratch } from './scratch';

const input = new Scratch();
const work = new Scratch();
const refined = new Scratch();
const tracer = new Tracer();

/** Returns the address of room for this many floats. */
export function reserveInput(floats: i32): usize {
  // Rows are classified sixteen values at a time.
  input.reserve(4 * (floats + 16));
  return input.view<f32>().address(0);
}

/** Input: the values by rows, x, y, and at most 254 rising levels. Returns the number of lines. */
export function traceIsolines(columns: i32, rows: i32, levelCount: i32): i32 {
  const values = input.view<f32>();
  const x = values.from(columns * rows);
  const y = x.from(columns);
  tracer.trace(values, x, y, columns, rows, y.from(rows), levelCount);
  return tracer.lineCount;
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

/** Input: the values by rows. Returns the address of the refined values. */
export function refineGrid(columns: i32, rows: i32, factor: i32): usize {
  work.reserve(4 * refineWorkSize(columns, rows, factor));
  refined.reserve(4 * ((columns - 1) * factor + 1) * ((rows - 1) * factor + 1));
  refine(input.view<f32>(), columns, rows, factor, work.view<f32>(), refined.view<f32>());
  return refined.view<f32>().address(0);
}
