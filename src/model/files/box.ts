import { DatasetError } from './dataset';

/** A rectangular part of an array. */
export interface Box {
  start: number[];
  count: number[];
}

export const sizeOf = (shape: readonly number[]): number => shape.reduce((size, length) => size * length, 1);

export const wholeBox = (shape: readonly number[]): Box => ({ start: shape.map(() => 0), count: [...shape] });

export const pointBox = (index: readonly number[]): Box => ({ start: [...index], count: index.map(() => 1) });

/** Everything at one index of an axis. */
export function frameBox(shape: readonly number[], frame: number, axis = 0): Box {
  if (axis >= shape.length) throw new DatasetError('bad_index', 'It has no axis to take a frame from.');
  const { start, count } = wholeBox(shape);
  return { start: start.with(axis, frame), count: count.with(axis, 1) };
}

/** The box on some of its axes only. */
export const sliceBox = ({ start, count }: Box, from: number, to?: number): Box => ({
  start: start.slice(from, to),
  count: count.slice(from, to),
});

export function checkBox({ start, count }: Box, shape: readonly number[]): void {
  if (start.length !== shape.length || count.length !== shape.length) {
    throw new DatasetError('bad_index', `Its shape is [${shape.join(', ')}]: give one index for each axis.`);
  }
  shape.forEach((length, axis) => {
    const [from, size] = [start[axis], count[axis]];
    if (Number.isInteger(from) && Number.isInteger(size) && from >= 0 && size > 0 && from + size <= length)
      return;
    const asked = size === 1 ? `Index ${from}` : `The range of ${size} from ${from}`;
    throw new DatasetError(
      'bad_index',
      `${asked} does not fit axis ${axis}, which runs from 0 to ${length - 1}.`,
    );
  });
}

/** How far apart neighbours along each axis lie in C order. */
export const stridesOf = (shape: readonly number[], elementSize = 1): number[] =>
  shape.map((_, axis) => elementSize * sizeOf(shape.slice(axis + 1)));

/** The position of each element of a box, in C order, in an array of these strides. */
export function offsetsOf({ start, count }: Box, strides: readonly number[]): Float64Array {
  let offsets = Float64Array.of(0);
  count.forEach((length, axis) => {
    const outer = offsets;
    offsets = new Float64Array(outer.length * length).map(
      (_, i) => outer[Math.floor(i / length)] + (start[axis] + (i % length)) * strides[axis],
    );
  });
  return offsets;
}

/** The parts into which a grid of cells of this shape, from the array's origin, cuts a box. */
export function* tilesOf(box: Box, cell: readonly number[], axis = 0): Generator<Box> {
  if (axis === cell.length) return yield box;
  const end = box.start[axis] + box.count[axis];
  for (let from = box.start[axis]; from < end;) {
    const to = Math.min(end, (Math.floor(from / cell[axis]) + 1) * cell[axis]);
    yield* tilesOf(
      { start: box.start.with(axis, from), count: box.count.with(axis, to - from) },
      cell,
      axis + 1,
    );
    from = to;
  }
}
