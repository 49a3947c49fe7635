// The IMAS data model in its two HDF5 forms. OMAS makes a group of every node, with numbered groups for an array
// of structures. The IMAS backend joins the nodes with & into one name, marks such an array with [], gives it an
// axis, and reverses the axes of the leaf.
import { sizeOf, sliceBox, stridesOf, wholeBox, type Box } from '../../../model/box';
import { DatasetError } from '../../../model/dataset';
import { lengthAt, shapeAt } from '../axes';
import { nameOf, orNothing, partsOf, resolvePath } from '../resolvePath';
import type { Storage } from '../storage';
import { columnReader, openStored, textsAt, type StoredDataset } from '../storedDataset';
import { coordinatesOf, isIdsName, isTimeArray, unitOf } from './imasDictionary';
import type { Layout } from './layout';

const EMPTY_FLOAT = -9e40;
const EMPTY_INTEGER = -999999999;
const MAX_IDS_CHILDREN = 50;
const RECTANGULAR_GRID = 1;

interface Place {
  /** The IDS's group, and its name without the number of an occurrence. */
  root: string;
  ids: string;
  /** Below the IDS, as the file spells them. */
  nodes: string[];
  separator: '/' | '&';
}

const withoutOccurrence = (name: string): string => name.replace(/_\d+$/, '');

/** Any laboratory may call a group "magnetics", so the name alone must not give its datasets units. */
function hasIdsStructure(storage: Storage, root: string): boolean {
  return [...storage.namesIn(root)].slice(0, MAX_IDS_CHILDREN).some((name) => {
    if (name === 'ids_properties' || name === 'global_quantities') return true;
    const child = orNothing(() => resolvePath(storage, `${root}/${name}`));
    return child?.kind === 'group' && storage.namesIn(child.path).has('0');
  });
}

function placeOf(storage: Storage, path: string): Place | undefined {
  const parts = partsOf(path);
  const depth = parts.slice(0, -1).findIndex((name) => isIdsName(withoutOccurrence(name)));
  const isBackend =
    parts.length === 2 &&
    (parts[1].includes('[]&') ||
      (depth === 0 && storage.namesIn(`/${parts[0]}`).has('ids_properties&homogeneous_time')) ||
      storage.attributes('').names.includes('HDF5_BACKEND_VERSION'));
  if (isBackend) {
    return {
      root: `/${parts[0]}`,
      ids: withoutOccurrence(parts[0]),
      nodes: parts[1].split('&'),
      separator: '&',
    };
  }
  const root = `/${parts.slice(0, depth + 1).join('/')}`;
  const nodes = parts.slice(depth + 1);
  if (depth < 0 || !(/^\d+$/.test(nodes[1] ?? '') || hasIdsStructure(storage, root))) return undefined;
  return { root, ids: withoutOccurrence(parts[depth]), nodes, separator: '/' };
}

const pathOf = ({ root, separator }: Place, nodes: readonly string[]): string =>
  `${root}/${nodes.join(separator)}`;

/** As the data dictionary spells it, without indices. */
const dictionaryPath = ({ ids, nodes }: Place): string =>
  [ids, ...nodes.filter((node) => !/^\d+$/.test(node)).map((node) => node.replace('[]', ''))].join('/');

/** The nodes that lead to each array of structures that has an axis. */
const arraysOf = ({ nodes }: Place): string[][] =>
  nodes.flatMap((node, i) => (node.endsWith('[]') ? [nodes.slice(0, i + 1)] : []));

/** The times of an array of structures: the IDS's own, unless each element brings one that may differ. */
function timesOf(storage: Storage, place: Place, length: number, own: string[]): string | null {
  const shared = `${place.root}/time`;
  const ownPath = pathOf(place, own);
  const hasOwn = shapeAt(storage, ownPath.replace('*', '0')) !== undefined;
  if (
    lengthAt(storage, shared) === length &&
    (hasOwn || isTimeArray(`${place.ids}/${own[0].replace('[]', '')}`))
  ) {
    return shared;
  }
  return hasOwn ? ownPath : null;
}

/** The coordinate of the numbered groups of OMAS in `group`, if they are time slices. */
export function omasSeriesAxis(storage: Storage, group: string, length: number): string | null {
  const place = placeOf(storage, `${group}/0`);
  return place?.nodes.length === 2 ? timesOf(storage, place, length, [place.nodes[0], '*', 'time']) : null;
}

function axesOf({ storage, path, shape }: StoredDataset, place: Place): (string | null)[] {
  const arrays = arraysOf(place);
  const outerAxes = arrays.map((nodes, axis) =>
    nodes.length === 1 ? timesOf(storage, place, shape[axis], [...nodes, 'time']) : null,
  );
  const rank = shape.length - arrays.length;
  const leafAxes = shape.slice(arrays.length).map((length, axis) => {
    const names = coordinatesOf(
      dictionaryPath(place),
      rank,
      place.separator === '&' ? rank - 1 - axis : axis,
    );
    for (const name of names) {
      for (let depth = place.nodes.length - 1; depth >= 0; depth--) {
        const candidate = pathOf(place, [...place.nodes.slice(0, depth), ...name.split('/')]);
        if (shapeAt(storage, candidate)?.at(-1) === length) return candidate === path ? null : candidate;
      }
    }
    return null;
  });
  return shape.map((_, axis) => [...outerAxes, ...leafAxes][axis] ?? null);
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
  const kinds = orNothing(() => openStored(stored, kindPath));
  const values = kinds ? columnReader(kinds)(wholeBox(kinds.shape)).values : [];
  return [...values].every((kind) => kind === RECTANGULAR_GRID || kind === EMPTY_INTEGER) ? 'm' : undefined;
}

export function imasLayout(stored: StoredDataset): Layout | undefined {
  const { storage, path } = stored;
  const place = placeOf(storage, path);
  if (!place || path.endsWith('_SHAPE')) return undefined;
  const tablePaths = [
    `${path}_SHAPE`,
    ...arraysOf(place).map((nodes) => pathOf(place, [...nodes, 'AOS_SHAPE'])),
  ];
  const tables = (place.separator === '&' ? tablePaths : [])
    .filter((table) => storage.namesIn(place.root).has(nameOf(table)))
    .map((table) => openStored(stored, table));
  return {
    facts: { implied_unit: impliedUnit(stored, place) ?? null },
    markers: [EMPTY_FLOAT, EMPTY_INTEGER],
    blankPadding: (values, box) => tables.forEach((table) => blankBeyond(table, values, box)),
    axes: () => axesOf(stored, place),
    labels: () => textsAt(stored, pathOf(place, [place.nodes[0], 'name'])),
  };
}
