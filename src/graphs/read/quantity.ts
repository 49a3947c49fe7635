import { mapValues } from 'es-toolkit';
import type { DataFile } from '../../hdf5/openDataFile';
import { pointBox, sizeOf, stridesOf, tilesOf, type Box } from '../../model/files/box';
import { DatasetError, valuesRelativeTo } from '../../model/files/dataset';
import { GraphError } from '../data';
import { GRAPH_LIMITS } from '../limits';
import { lengthOf, ROLES, type Role, type View } from './assignAxes';
import type { FrameCache } from './frameCache';
import { openAxes, withShape, type SourceArray } from './sourceArray';

export interface Reader {
  file: DataFile;
  cache: FrameCache;
}

/** Numbers along some of the roles, wherever they come from. What it returns is the caller's own. */
export interface Quantity {
  unit: string | null;
  lengths: Record<Role, number>;
  /** Indexed [trace][y][x]. A quantity without frames is the same in all. */
  frame(index: number): Float64Array;
  /** Indexed [frame][trace][y][x]. */
  whole(): Float64Array;
  /** What was taken off 64-bit counts that a double cannot tell apart. */
  origin?: bigint;
  /** The file holds the edges of intervals, and these are their middles. */
  isMidpoints?: true;
  /** Each frame is a member of a series, and lies somewhere else in the file. */
  isScattered?: boolean;
}

/** Small frames are read several at a time. */
const LEAST_BLOCK_VALUES = 2 ** 14;
const MOST_BLOCK_VALUES = 2 ** 23;
const MOST_KEPT_WHOLE = 2 ** 20;

export const frameSize = ({ lengths }: Pick<Quantity, 'lengths'>): number =>
  lengths.trace * lengths.y * lengths.x;

/** Copies values that are in C order to where `strides` puts them. */
function scatter(
  values: Float64Array,
  count: number[],
  target: Float64Array,
  start: number,
  strides: number[],
): void {
  const axes = count.flatMap((length, axis) => (length > 1 ? [axis] : []));
  let from = 0;
  function copy(depth: number, to: number): void {
    const [length, stride] = depth < axes.length ? [count[axes[depth]], strides[axes[depth]]] : [1, 1];
    if (depth < axes.length - 1) for (let i = 0; i < length; i++) copy(depth + 1, to + i * stride);
    else if (stride === 1) target.set(values.subarray(from, (from += length)), to);
    else for (let i = 0; i < length; i++) target[to + i * stride] = values[from++];
  }
  copy(0, start);
}

/** Says whose fault it is if a read fails. */
export function naming<Result>(array: SourceArray, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof DatasetError ? new GraphError(`${array.source}: ${error.message}`) : error;
  }
}

function readFrames(
  file: DataFile,
  view: View,
  first: number,
  frames: number,
  origin?: bigint,
): Float64Array {
  const { address, fixed } = view.array;
  const lengths = ROLES.map((role) => (role === 'frame' ? frames : lengthOf(view, role)));
  if (sizeOf(lengths) > GRAPH_LIMITS.values) {
    const limit = GRAPH_LIMITS.values.toLocaleString('en');
    throw new GraphError(
      `${withShape(view.array)} has more than the ${limit} values that one picture may hold.`,
    );
  }
  const box: Box = pointBox(fixed.map((index) => index ?? 0));
  const strides = fixed.map(() => 0);
  ROLES.forEach((role, i) => {
    const axis = view.axes[role];
    if (axis === undefined) return;
    [box.start[axis], box.count[axis]] = [role === 'frame' ? first : 0, lengths[i]];
    strides[axis] = stridesOf(lengths)[i];
  });
  const values = new Float64Array(sizeOf(lengths));
  for (const tile of tilesOf(box, file.partsOf(address).tile)) {
    const block = file.read(address, tile);
    const start = tile.start.reduce((sum, from, axis) => sum + (from - box.start[axis]) * strides[axis], 0);
    scatter(
      origin === undefined ? block.values : valuesRelativeTo(block, origin),
      tile.count,
      values,
      start,
      strides,
    );
  }
  return values;
}

/** Whole chunks' worth, since the library unpacks a chunk anew for every read that touches it. */
function framesInBlock(file: DataFile, view: View, size: number): number {
  const axis = view.axes.frame!;
  // With the time last, every frame is spread over all of an unchunked dataset.
  const unchunked = axis === openAxes(view.array)[0] ? 1 : view.array.shape[axis];
  const chunk = file.partsOf(view.array.address).chunk?.[axis] ?? unchunked;
  const aligned = chunk * Math.ceil(LEAST_BLOCK_VALUES / size / chunk);
  return Math.ceil(aligned / Math.ceil((aligned * size) / MOST_BLOCK_VALUES));
}

function originOf(file: DataFile, { array }: View): bigint | undefined {
  if (!array.info.type?.endsWith('int64')) return undefined;
  const { values, integers } = file.read(array.address, pointBox(array.fixed.map((index) => index ?? 0)));
  return Math.abs(values[0]) > Number.MAX_SAFE_INTEGER ? integers?.[0] : undefined;
}

/** Of a quantity along one role. */
function midpoints(edges: Quantity): Quantity {
  function whole(): Float64Array {
    const values = edges.whole();
    return values.subarray(1).map((upper, i) => (values[i] + upper) / 2);
  }
  const lengths = mapValues(edges.lengths, (length) => Math.max(1, length - 1));
  return { ...edges, lengths, whole, frame: whole, isMidpoints: true };
}

export function storedQuantity(
  reader: Reader,
  view: View,
  unit: string | null,
  isCoordinate = false,
): Quantity {
  if (view.isEdges)
    return midpoints(storedQuantity(reader, { ...view, isEdges: undefined }, unit, isCoordinate));
  const { file, cache } = reader;
  const [frame, trace, y, x] = ROLES.map((role) => lengthOf(view, role));
  const size = trace * y * x;
  const origin = isCoordinate ? naming(view.array, () => originOf(file, view)) : undefined;
  const isScattered = view.axes.frame === 0 && view.array.info.series;
  const key = JSON.stringify([view.array.address, view.array.fixed, view.axes, view.cutTo, isCoordinate]);
  const read = (first: number, count: number): Float64Array =>
    naming(view.array, () => readFrames(file, view, first, count, origin));
  const whole = (): Float64Array =>
    frame * size > MOST_KEPT_WHOLE
      ? read(0, frame)
      : cache.memo(key, { context: () => read(0, frame) }).slice();
  return {
    unit,
    lengths: { frame, trace, y, x },
    origin,
    isScattered,
    whole,
    frame(index) {
      if (frame === 1) return whole();
      const count = isScattered ? 1 : naming(view.array, () => framesInBlock(file, view, size));
      const first = index - (index % count);
      const block = cache.memo(key + first, { context: () => read(first, Math.min(count, frame - first)) });
      return block.slice((index - first) * size, (index - first + 1) * size);
    },
  };
}

/** start + i·step along one role. */
export function evenQuantity(role: Role, length: number, unit: string | null, start = 0, step = 1): Quantity {
  function whole(): Float64Array {
    if (length > GRAPH_LIMITS.values)
      throw new GraphError(`An axis of ${length} values is too long to plot.`);
    const values = new Float64Array(length);
    for (let i = 0; i < length; i++) values[i] = start + i * step;
    return values;
  }
  return { unit, lengths: { frame: 1, trace: 1, y: 1, x: 1, [role]: length }, whole, frame: whole };
}

/** Values that are the same in every frame. */
export function listQuantity(values: readonly number[], unit: string | null): Quantity {
  const whole = (): Float64Array => Float64Array.from(values);
  return { unit, lengths: { frame: 1, trace: 1, y: 1, x: values.length }, whole, frame: whole };
}
