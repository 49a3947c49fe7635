import {
  eachLine,
  evenlySpaced,
  MAX_LEVELS,
  type Band,
  type Grid,
  type Isolines,
  type PixelBox,
} from '../model/geometry/polylines';

/** The exports of `wasm/contour`. */
export interface ContourModule {
  memory: WebAssembly.Memory;
  reserveInput(floats: number): number;
  traceIsolines(columns: number, rows: number, levelCount: number): number;
  traceRegions(columns: number, rows: number, levelCount: number): number;
  beginBands(width: number, height: number): void;
  addBandRing(points: number, scale: number, left: number, top: number): void;
  colourBands(bands: number): number;
  findExtremes(count: number, runs: number): number;
  findRange(count: number): number;
  positionsAddress(): number;
  startsAddress(): number;
  lineLevelsAddress(): number;
  refineGrid(columns: number, rows: number, factor: number): number;
}

/** Keeps the kernel's byte counts within 32 bits. */
const MAX_NODES = 2 ** 26;

export class Contourer {
  constructor(private readonly wasm: ContourModule) {}

  /**
   * Joined isolines, ordered by level. With rising axes, higher values lie to a line's left. A line ends at
   * the grid's rim or at a cell with a missing corner.
   */
  isolines(grid: Grid, levels: ArrayLike<number>): Isolines {
    return this.trace('traceIsolines', grid, levels);
  }

  /**
   * For each level, the closed rings that bound the values at or above it, without the cells that have a missing
   * corner. A hole runs the other way round. Filled one level over another, they make bands that have no seams.
   */
  regions(grid: Grid, levels: ArrayLike<number>): Isolines {
    return this.trace('traceRegions', grid, levels);
  }

  /** The bands' RGBA pixels, with hard edges, until the next call. Null unless the first band covers the box. */
  bandPixels(
    bands: readonly Band[],
    { left, top, width, height, scale }: PixelBox,
  ): Uint8ClampedArray<ArrayBuffer> | null {
    const { wasm } = this;
    if (width * height > MAX_NODES) return null;
    wasm.beginBands(width, height);
    for (const ring of bands.flatMap(({ rings }) => eachLine(rings))) {
      this.load(ring);
      wasm.addBandRing(ring.length / 2, scale, left, top);
    }
    const colours = wasm.reserveInput(bands.length);
    new Uint8Array(wasm.memory.buffer, colours).set(bands.flatMap(({ colour }) => [...colour, 255]));
    const address = wasm.colourBands(bands.length);
    return address === 0
      ? null
      : new Uint8ClampedArray(wasm.memory.buffer as ArrayBuffer, address, 4 * width * height);
  }

  /** The least and the greatest finite value; ∞ and −∞ if there is none. */
  range(values: Float32Array): [low: number, high: number] {
    this.load(values);
    const address = this.wasm.findRange(values.length);
    const [low, high] = new Float32Array(this.wasm.memory.buffer, address, 2);
    return [low, high];
  }

  /** Likewise for runs of values, as pairs. The pieces lie end to end, and `ends` says where each run stops. */
  extremes(pieces: readonly ArrayLike<number>[], ends: readonly number[]): Float64Array {
    const { wasm } = this;
    const count = ends.at(-1) ?? 0;
    const address = wasm.reserveInput(2 * count + ends.length);
    setEndToEnd(new Float64Array(wasm.memory.buffer, address, count), pieces);
    new Int32Array(wasm.memory.buffer, address + 8 * count, ends.length).set(ends);
    const result = wasm.findExtremes(count, ends.length);
    return new Float64Array(wasm.memory.buffer, result, 2 * ends.length).slice();
  }

  /** Divides each cell of an evenly spaced grid into `factor`² cells, bicubically. */
  refine(grid: Grid, factor: number): Grid {
    checkGrid(grid, 3);
    if (!Number.isInteger(factor) || factor < 1) {
      throw new RangeError(`The refinement factor must be a whole number from 1, but is ${factor}.`);
    }
    const [x, y] = [grid.x, grid.y].map((axis) =>
      evenlySpaced(axis[0], axis[axis.length - 1], (axis.length - 1) * factor + 1),
    );
    checkSize(x.length, y.length);
    this.load(grid.values);
    const address = this.wasm.refineGrid(grid.x.length, grid.y.length, factor);
    return { x, y, values: new Float32Array(this.wasm.memory.buffer, address, x.length * y.length).slice() };
  }

  private trace(kernel: 'traceIsolines' | 'traceRegions', grid: Grid, levels: ArrayLike<number>): Isolines {
    checkGrid(grid, 2);
    checkLevels(levels);
    const { wasm } = this;
    this.load(grid.values, grid.x, grid.y, levels);
    const lineCount = wasm[kernel](grid.x.length, grid.y.length, levels.length);
    const { buffer } = wasm.memory;
    const starts = new Uint32Array(buffer, wasm.startsAddress(), lineCount + 1).slice();
    return {
      starts,
      positions: new Float32Array(buffer, wasm.positionsAddress(), 2 * starts[lineCount]).slice(),
      levelIndices: new Uint32Array(buffer, wasm.lineLevelsAddress(), lineCount).slice(),
    };
  }

  private load(...arrays: ArrayLike<number>[]): void {
    const floats = arrays.reduce((sum, array) => sum + array.length, 0);
    // Reserving may grow the memory, which detaches its old buffer.
    const address = this.wasm.reserveInput(floats);
    setEndToEnd(new Float32Array(this.wasm.memory.buffer, address, floats), arrays);
  }
}

function setEndToEnd(target: Float32Array | Float64Array, arrays: readonly ArrayLike<number>[]): void {
  let offset = 0;
  for (const array of arrays) {
    target.set(array, offset);
    offset += array.length;
  }
}

function checkSize(columns: number, rows: number): void {
  if (columns * rows > MAX_NODES) {
    throw new RangeError(`A grid of ${columns} × ${rows} exceeds the limit of ${MAX_NODES} nodes.`);
  }
}

function checkGrid({ values, x, y }: Grid, fewestNodes: number): void {
  if (x.length < fewestNodes || y.length < fewestNodes) {
    throw new RangeError(`The grid needs ${fewestNodes} nodes each way, but is ${x.length} × ${y.length}.`);
  }
  checkSize(x.length, y.length);
  if (values.length !== x.length * y.length) {
    throw new RangeError(`A grid of ${x.length} × ${y.length} cannot hold ${values.length} values.`);
  }
}

function checkLevels(levels: ArrayLike<number>): void {
  if (levels.length > MAX_LEVELS) {
    throw new RangeError(`At most ${MAX_LEVELS} levels can be traced at once, not ${levels.length}.`);
  }
  for (let i = 0; i < levels.length; i++) {
    if (!Number.isFinite(levels[i]) || (i > 0 && levels[i] < levels[i - 1])) {
      throw new RangeError(`Levels must be finite and rising, but level ${i} is ${levels[i]}.`);
    }
  }
}
