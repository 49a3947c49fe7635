import type { Band, Grid, Isolines, PixelBox } from '../model/geometry/polylines';
import type { Range } from './description';

/** The heavy arithmetic, which the worker supplies from WebAssembly and, for large frames' isolines, from WebGPU. */
export interface Kernels {
  isolines(grid: Grid, levels: ArrayLike<number>): Isolines | Promise<Isolines>;
  range(values: Float32Array): Range;
  regions(grid: Grid, levels: ArrayLike<number>): Isolines;
  bandPixels(bands: readonly Band[], box: PixelBox): Uint8ClampedArray<ArrayBuffer> | null;
  extremes(pieces: readonly ArrayLike<number>[], ends: readonly number[]): Float64Array;
}
