import { escapeRegExp, once } from 'es-toolkit';
import type { DataFile } from '../../hdf5/openDataFile';
import type { DatasetAddress, DatasetInfo } from '../../model/files/dataset';
import { formatSource, parseSource, SAMPLING_SOURCE, type SourceDetails } from '../../model/files/source';
import { GraphError, MissingSourceError } from '../data';

/** A source that has been found in a file. */
export interface SourceArray {
  source: string;
  address: DatasetAddress;
  info: DatasetInfo;
  /** As stored. */
  shape: number[];
  /** The index taken of each axis that the source fixes or that has length 1; null for the others. */
  fixed: (number | null)[];
  unit: string | null;
  /** The source that the file gives each axis as its coordinate. */
  coordinates(): (string | null)[];
}

export function openSource(file: DataFile, source: string): SourceArray {
  const { slice, ...address } = parseSource(source);
  const info = file.describe(address, { withAxes: false });
  const { shape } = info;
  if (!shape || info.message || info.text !== undefined) {
    const detail = info.detail ?? 'It is text.';
    if (info.message !== 'not_found') throw new GraphError(`${source}: ${detail}`);
    throw new MissingSourceError(address.field ? `${source}: ${detail}` : detail);
  }
  if (slice && (slice.length !== shape.length || slice.some((index, axis) => (index ?? 0) >= shape[axis]))) {
    throw new GraphError(`${source}: The slice does not fit its shape, ${shape.join(' × ') || 'a scalar'}.`);
  }
  const coordinates = once(() => {
    const { axes = [], axis_field } = file.describe(address);
    const timeColumn = axis_field ? formatSource({ path: address.path, field: axis_field }) : null;
    return shape.map((_, axis) => axes[axis] ?? (axis === 0 ? timeColumn : null));
  });
  const fixed = shape.map((length, axis) => slice?.[axis] ?? (length === 1 ? 0 : null));
  return { source, address, info, shape, fixed, unit: info.unit ?? info.implied_unit ?? null, coordinates };
}

export function openIfPresent(file: DataFile, source: string | null | undefined): SourceArray | undefined {
  try {
    return source ? openSource(file, source) : undefined;
  } catch (error) {
    if (error instanceof GraphError) return undefined;
    throw error;
  }
}

/** An array with these indices taken of its first axes. */
export function sliced(
  file: DataFile,
  array: SourceArray,
  indices: readonly (number | null)[],
): SourceArray | undefined {
  const slice = array.shape.map((length, axis) =>
    length === 1 && indices[axis] === 0 ? null : (indices[axis] ?? null),
  );
  return openIfPresent(file, formatSource({ ...array.address, slice }));
}

/** The coordinate that the file gives an axis. One that differs from channel to channel is taken at the array's own. */
export function coordinateAt(file: DataFile, array: SourceArray, axis: number): SourceArray | undefined {
  const coordinate = openIfPresent(file, array.coordinates()[axis]);
  const outer = coordinate?.shape.slice(0, -1) ?? [];
  const isPerChannel = outer.length <= axis && outer.every((length, i) => length === array.shape[i]);
  return coordinate && isPerChannel
    ? sliced(file, coordinate, array.fixed.slice(0, outer.length))
    : coordinate;
}

/** The axes along which it varies. */
export const openAxes = ({ fixed }: SourceArray): number[] =>
  fixed.flatMap((index, axis) => (index === null ? [axis] : []));

export const openShape = (array: SourceArray): number[] => openAxes(array).map((axis) => array.shape[axis]);

export function withShape(array: SourceArray): string {
  const shape = openShape(array);
  return `${array.source} (${shape.length > 1 ? shape.join(' × ') : shape.length ? `${shape[0]} values` : 'one value'})`;
}

/** Whether the file itself gives `coordinate`, or a series of which it is a member, to an axis of `array`. */
export function isCoordinateOf(array: SourceArray, axis: number, { address }: SourceArray): boolean {
  const known = array.coordinates()[axis];
  if (!known) return false;
  const own = formatSource(address);
  return own === known || new RegExp(`^${known.split('*').map(escapeRegExp).join('\\d+')}$`).test(own);
}

export function detailsOf(file: DataFile, source: string): SourceDetails {
  const array = openSource(file, source);
  const { shape, unit, info, fixed } = array;
  const sampled =
    info.sampling && openAxes(array).length === 1 ? { source: SAMPLING_SOURCE, unit: null } : null;
  const axes = shape.map((_, axis) => {
    const coordinate = coordinateAt(file, array, axis);
    if (!coordinate) return fixed[axis] === null ? sampled : null;
    return { source: coordinate.source, unit: coordinate.unit };
  });
  return { shape, unit, axes };
}
