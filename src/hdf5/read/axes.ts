import { wholeBox } from '../../model/files/box';
import { columnsOf, isNumeric } from './elementTypes';
import { groupsAround, nameOf, orNothing, parentOf, resolveDataset } from './resolvePath';
import type { Storage } from './storage';
import { columnReader, openStored, type StoredDataset } from './storedDataset';

const TIME_NAME = /^(t|times?|timebase|timestamps?|время)([\W_\d]|$)|[\W_]time$/i;
/** T_e and t_i are temperatures. */
const TEMPERATURE_NAME = /^t_?[ei]([\W_\d]|$)/i;
const SPACE_NAME =
  /^(r|z|x|y|radius|theta|freq(uency)?|wavelength|channels?|psi_?n(orm)?|rho\w*|[rzxy]_?(grid|m|cm|mm)|grid_?[rzxy])$/i;
/** Where writers that use no dimension scales name the coordinates. */
const AXIS_ATTRIBUTES = ['DIMENSION_LABELS', 'axes', 'dims', 'dimensions', 'coordinates'];
const MAX_CANDIDATES = 200;
const MAX_TESTED_LENGTH = 100_000;

export const isTimeName = (name: string): boolean => TIME_NAME.test(name) && !TEMPERATURE_NAME.test(name);
const isCoordinateName = (name: string): boolean => isTimeName(name) || SPACE_NAME.test(name);
const longAxes = (shape: readonly number[]): number[] => shape.filter((length) => length !== 1);

/** The shape of the dataset of plain numbers at a path, if there is one. */
export function shapeAt(storage: Storage, path: string): number[] | undefined {
  const metadata = orNothing(() => storage.metadata(resolveDataset(storage, path)));
  const columns = metadata ? columnsOf(metadata) : [];
  return (columns.length === 1 && isNumeric(columns[0]) && metadata?.shape) || undefined;
}

/** The length of the vector at a path, be it stored as a row or a column. */
export function lengthAt(storage: Storage, path: string): number | undefined {
  const shape = shapeAt(storage, path);
  return shape?.length && longAxes(shape).length < 2 ? Math.max(...shape) : undefined;
}

function namedByAttribute({ storage, path, shape, attributes }: StoredDataset): (string | null)[] {
  for (const attribute of AXIS_ATTRIBUTES) {
    const names = attributes.values(attribute).flatMap((value) =>
      String(value)
        .trim()
        .split(/[\s,:]+/),
    );
    if (names.length !== shape.length) continue;
    const axes = names.map((name, axis) => {
      const paths = name.startsWith('/') ? [name] : groupsAround(path).map((group) => `${group}/${name}`);
      return paths.find((candidate) => lengthAt(storage, candidate) === shape[axis]) ?? null;
    });
    // CF lists coordinates in any order, so they cannot tell two axes of one length apart.
    if (attribute !== 'coordinates' || new Set(shape).size === shape.length) return axes;
  }
  return [];
}

function isMonotonic(stored: StoredDataset, path: string): boolean {
  const values = orNothing(() => {
    const vector = openStored(stored, path);
    // A filter's plugin is not worth fetching for a guess.
    const isCheap = vector.plugins.length === 0 && vector.metadata.total_size <= MAX_TESTED_LENGTH;
    return isCheap ? columnReader(vector)(wholeBox(vector.shape)).values : undefined;
  });
  if (!values) return false;
  const direction = Math.sign(values[values.length - 1] - values[0]);
  return direction !== 0 && values.every((value, i) => i === 0 || (value - values[i - 1]) * direction >= 0);
}

/** The one vector nearby that has an axis's length and is named, or failing that behaves, like a coordinate. */
function matchByLength(stored: StoredDataset, length: number): string | null {
  const { storage, path, shape } = stored;
  const isVector = longAxes(shape).length === 1;
  if (length === 1 || shape.indexOf(length) !== shape.lastIndexOf(length)) return null;
  if (isVector && isCoordinateName(nameOf(path))) return null;
  const vectorsIn = (group: string, isWanted: (name: string) => boolean): string[] =>
    [...storage.namesIn(group)]
      .filter(isWanted)
      .slice(0, MAX_CANDIDATES)
      .map((name) => `${group}/${name}`)
      .filter((candidate) => lengthAt(storage, candidate) === length);

  for (const group of groupsAround(path)) {
    const named = vectorsIn(group, isCoordinateName);
    if (named.length === 0) continue;
    const [own, plain] = [`${nameOf(path)}_time`, /^(t|time)$/i];
    const preferred =
      named.find((candidate) => nameOf(candidate) === own) ??
      named.find((candidate) => plain.test(nameOf(candidate)));
    if (named.length === 1) return named[0];
    // Beside a map, a time and a radius of one length could each belong to either axis.
    return isVector || named.every((candidate) => isTimeName(nameOf(candidate))) ? (preferred ?? null) : null;
  }
  if (isVector || storage.namesIn(parentOf(path)).size > MAX_CANDIDATES) return null;
  const sorted = vectorsIn(parentOf(path), () => true).filter((candidate) => isMonotonic(stored, candidate));
  return sorted.length === 1 ? sorted[0] : null;
}

/** The coordinate of each axis of a dataset that names no dimensions and follows no known layout. */
export function findAxes(stored: StoredDataset): (string | null)[] {
  const isScale = stored.attributes.text('CLASS') === 'DIMENSION_SCALE';
  const named = namedByAttribute(stored);
  return stored.shape.map((length, axis) => named[axis] ?? (isScale ? null : matchByLength(stored, length)));
}
