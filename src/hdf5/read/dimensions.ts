// The coordinates of a dataset whose axes have named dimensions: HDF5's dimension scales, and netCDF.
import { groupsAround, nameOf, orNothing, parentOf, resolveDataset } from './resolvePath';
import { lengthAt, shapeAt } from './axes';
import type { Storage } from './storage';
import { openStored, valuesPathOf, type StoredDataset } from './storedDataset';

/** Where a name's values are, if they can be read. */
function readablePath(stored: StoredDataset, path: string): string | undefined {
  return orNothing(() => {
    const own = valuesPathOf(stored.storage, resolveDataset(stored.storage, path));
    return own && openStored(stored, own).path;
  });
}

const dimensionsAt = (storage: Storage, path: string): string[] => storage.dimensionsOf(path)?.flat() ?? [];

function coordinateOf(stored: StoredDataset, dimension: string, length: number): string | undefined {
  const { storage, attributes } = stored;
  const [group, name] = [parentOf(dimension), nameOf(dimension)];
  const ownDimensions = dimensionsAt(storage, stored.path);

  /** It may vary along other axes of the dataset too, as TRANSP's X(TIME3, X) does. */
  function runsAlong(path: string, mostAxes = Infinity): boolean {
    const values = readablePath(stored, path);
    if (!values || values === stored.path) return false;
    const dimensions = dimensionsAt(storage, values);
    // A netCDF variable may end before its unlimited dimension does.
    if (dimensions.length === 0) return path === dimension && (lengthAt(storage, values) ?? 0) >= length;
    const fits = dimensions.includes(dimension) && dimensions.every((own) => ownDimensions.includes(own));
    return fits && dimensions.length <= mostAxes && shapeAt(storage, values) !== undefined;
  }

  // IMAS calls a dimension NAME:i where the variable NAME has other axes as well.
  const named = [...new Set([dimension, dimension.replace(/:[i-n]$/, '')])].find((path) => runsAlong(path));
  if (named) return named;
  const auxiliary = (attributes.text('coordinates')?.split(/\s+/) ?? [])
    .map((own) => `${parentOf(stored.path)}/${own}`)
    .filter((path) => runsAlong(path, 1));
  if (auxiliary.length === 1) return auxiliary[0];
  // A writer of groups may repeat the dimensions of the root, without their values.
  return groupsAround(group || '/')
    .map((above) => `${above}/${name}`)
    .find((path) => {
      const values = path === dimension ? undefined : readablePath(stored, path);
      return values !== undefined && lengthAt(storage, values) === length;
    });
}

/** Undefined if the dataset names no dimensions. */
export function dimensionAxes(stored: StoredDataset): (string | null)[] | undefined {
  const dimensions = stored.storage.dimensionsOf(stored.path);
  return (
    dimensions &&
    stored.shape.map(
      (length, axis) =>
        dimensions[axis].map((own) => coordinateOf(stored, own, length)).find(Boolean) ?? null,
    )
  );
}
