// What the IMAS data model adds to a dataset, in any of the forms that imasPlace.ts describes.
import { sizeOf, sliceBox, stridesOf, wholeBox, type Box } from '../../../model/files/box';
import { DatasetError } from '../../../model/files/dataset';
import { shapeAt } from '../axes';
import type { Context } from '../context';
import { nameOf, orNothing } from '../resolvePath';
import { columnReader, openStored, textsAt, type StoredDataset } from '../storedDataset';
import { coordinatesOf, isSignal, RECTANGULAR_GRID, unitOf } from './imasDictionary';
import { dictionaryPath, pathOf, placeOf, type Place } from './imasPlace';
import { chooseTimes, sliceTimes } from './imasTimes';
import type { Layout } from './layout';

const EMPTY_FLOAT = -9e40;
const EMPTY_INTEGER = -999999999;
/** What the data dictionary says where the unit depends on something else. */
const NO_UNITS = ['mixed', 'as_parent', 'as_parent_level_2'];

/** The HDF5 backend and netCDF keep the true lengths of a ragged array beside it. */
export const isTableOfLengths = (path: string): boolean => /(_SHAPE|:shape)$/.test(path);

/** The nodes that lead to each array of structures that the backend marks. */
const arraysOf = ({ nodes }: Place): string[][] =>
  nodes.flatMap((node, i) => (node.endsWith('[]') ? [nodes.slice(0, i + 1)] : []));

/** The coordinate of the numbered groups of OMAS in `group`, if they are time slices. `own` are their own times. */
export function omasSeriesAxis(
  context: Context,
  group: string,
  length: number,
  own: string | null,
): string | null {
  const place = placeOf(context.storage, `${group}/0`);
  return place?.separator === '/' ? sliceTimes(context, place, place.nodes.slice(0, -1), length, own) : null;
}

/** The paths of a node in the leaf's own structure and in each that holds it, with the axes that lead to it there. */
function around(place: Place, node: string): { path: string; outerRank: number }[] {
  return place.nodes
    .map((_, depth) => place.nodes.slice(0, depth))
    .reverse()
    .map((nodes) => ({
      path: pathOf(place, [...nodes, ...node.split('/')]),
      outerRank: arraysOf({ ...place, nodes }).length,
    }));
}

function leafAxis(
  stored: StoredDataset,
  place: Place,
  length: number,
  axis: number,
  rank: number,
): string | null {
  const { storage } = stored;
  const leaf = dictionaryPath(place);
  const inSpace = coordinatesOf(leaf, rank, axis)
    .flatMap((node) => around(place, node))
    .find(({ path }) => shapeAt(storage, path)?.at(-1) === length);
  if (inSpace || axis < rank - 1 || !isSignal(leaf)) return inSpace?.path ?? null;
  const own = around(place, 'time')
    .slice(0, -1)
    .find(({ path, outerRank }) => shapeAt(storage, path)?.length === outerRank + 1);
  return chooseTimes(stored, place, length, own?.path ?? null);
}

function axesOf(stored: StoredDataset, place: Place): (string | null)[] {
  const { storage, path, shape } = stored;
  const arrays = arraysOf(place);
  const rank = shape.length - arrays.length;
  return shape
    .map((length, axis) => {
      if (axis >= arrays.length) {
        const inLeaf = place.separator === '&' ? shape.length - 1 - axis : axis;
        return leafAxis(stored, place, length, inLeaf, rank);
      }
      // A slice has one time. An element with many is a channel.
      const own = pathOf(place, [...arrays[axis], 'time']);
      const hasOwn = shapeAt(storage, own)?.length === axis + 1;
      return sliceTimes(stored, place, arrays[axis], length, hasOwn ? own : null);
    })
    .map((axis) => (axis === path ? null : axis));
}

/**
 * A table of lengths has the dataset's first axes, and then one that lists the lengths of its next axes in the
 * order in which they are stored. Everything beyond those lengths is padding.
 */
function blankBeyond(table: StoredDataset, values: Float64Array, box: Box): void {
  const outerRank = table.shape.length - 1;
  const width = table.shape[outerRank];
  if (
    outerRank + width > box.count.length ||
    box.start.some((from, axis) => axis < outerRank && from + box.count[axis] > table.shape[axis])
  ) {
    throw new DatasetError('corrupt_data', `Its table of lengths, ${table.path}, does not fit it.`);
  }
  const outer = sliceBox(box, 0, outerRank);
  const lengths = columnReader(table)({ start: [...outer.start, 0], count: [...outer.count, width] }).values;
  const strides = stridesOf(box.count);
  const rowSize = sizeOf(box.count.slice(outerRank));
  lengths.forEach((length, i) => {
    const [row, axis] = [Math.floor(i / width), outerRank + (i % width)];
    const kept = Math.max(0, length - box.start[axis]) * strides[axis];
    const period = box.count[axis] * strides[axis];
    for (let at = row * rowSize; at < (row + 1) * rowSize; at += period)
      values.fill(NaN, at + kept, at + period);
  });
}

/** The axes of a map are R and Z, unless its grid is said to be of another kind. */
function impliedUnit(stored: StoredDataset, place: Place): string | undefined {
  const path = dictionaryPath(place);
  if (!/\/profiles_2d\/grid\/dim[12]$/.test(path)) return unitOf(path);
  const kindPath = pathOf(place, [...place.nodes.slice(0, -2), 'grid_type', 'index']);
  const kinds = orNothing(() => stored.open(kindPath));
  const values = kinds?.read(wholeBox(kinds.facts.shape)).values ?? new Float64Array();
  return values.every((kind) => kind === RECTANGULAR_GRID || Number.isNaN(kind)) ? 'm' : undefined;
}

/** The dataset's own, and those of the arrays of structures that hold it. */
function tablesOfLengths({ path }: StoredDataset, place: Place): string[] {
  const { nodes, separator } = place;
  if (separator === '.') return nodes.map((_, i) => `${pathOf(place, nodes.slice(0, i + 1))}:shape`);
  if (separator === '/') return [];
  return [`${path}_SHAPE`, ...arraysOf(place).map((array) => pathOf(place, [...array, 'AOS_SHAPE']))];
}

export function imasLayout(stored: StoredDataset): Layout | undefined {
  const { storage, path } = stored;
  const place = placeOf(storage, path.replace('/_nc4_non_coord_', '/'));
  if (!place || isTableOfLengths(path)) return undefined;
  const tables = tablesOfLengths(stored, place)
    .filter((table) => storage.namesIn(place.root).has(nameOf(table)))
    .map((table) => openStored(stored, table));
  return {
    facts: { implied_unit: impliedUnit(stored, place) ?? null },
    markers: [EMPTY_FLOAT, EMPTY_INTEGER],
    noUnits: NO_UNITS,
    blankPadding: (values, box) => tables.forEach((table) => blankBeyond(table, values, box)),
    axes: () => axesOf(stored, place),
    labels: () => textsAt(stored, pathOf(place, [place.nodes[0], 'name'])),
  };
}
