import type { Band, Grid, Isolines, PixelBox } from '../model/geometry/polylines';
import type { Range } from './description';

/** The heavy arithmetic, which the worker supplies from WebAssembly. */
export interface Kernels {
  isolines(grid: Grid, levels: ArrayLike<number>): Isolines;
  range(values: Float32Array): Range;
  regions(grid: Grid, levels: ArrayLike<number>): Isolines;
  bandPixels(bands: readonly Band[], box: PixelBox): Uint8ClampedArray<ArrayBuffer> | null;
  extremes(pieces: readonly ArrayLike<number>[], ends: readonly number[]): Float64Array;
}
