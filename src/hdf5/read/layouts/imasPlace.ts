// The three forms of the IMAS data model:
// - OMAS makes a group of every node, with numbered groups for an array of structures.
// - The HDF5 backend joins the nodes with & into one name, marks such an array with [], gives it an axis, and
//   reverses the axes of the leaf.
// - IMAS netCDF has a group for each occurrence of an IDS, joins the nodes with dots, and names every dimension.
import { orNothing, partsOf, resolvePath } from '../resolvePath';
import type { Storage } from '../storage';
import { isIdsName } from './imasDictionary';

const MAX_IDS_CHILDREN = 50;

export interface Place {
  /** The IDS's group, and its name without the number of an occurrence. */
  root: string;
  ids: string;
  /** Below the IDS, as the file spells them. */
  nodes: string[];
  separator: '/' | '&' | '.';
}

export const withoutOccurrence = (name: string): string => name.replace(/_\d+$/, '');
const isNumber = (name = ''): boolean => /^\d+$/.test(name);

/** Any laboratory may call a group "magnetics", so the name alone must not give its datasets units. */
function hasIdsStructure(storage: Storage, root: string): boolean {
  const names = storage.namesIn(root);
  if (names.has('ids_properties') || names.has('global_quantities')) return true;
  return [...names].slice(0, MAX_IDS_CHILDREN).some((name) => {
    const child = orNothing(() => resolvePath(storage, `${root}/${name}`));
    return child?.kind === 'group' && storage.namesIn(child.path).has('0');
  });
}

/** Where a path lies in an IDS, if it does. All but its last name must be groups. */
export function placeOf(storage: Storage, path: string): Place | undefined {
  const parts = partsOf(path);
  const groupAt = (depth: number): string => `/${parts.slice(0, depth + 1).join('/')}`;
  const has = (depth: number, name: string): boolean => storage.namesIn(groupAt(depth)).has(name);
  const place = (
    depth: number,
    nodes: string[],
    separator: Place['separator'],
    ids = parts[depth],
  ): Place => ({
    root: groupAt(depth),
    ids: withoutOccurrence(ids),
    nodes,
    separator,
  });
  const isBackend =
    parts.length === 2 &&
    (parts[1].includes('[]&') ||
      has(0, 'ids_properties&homogeneous_time') ||
      storage.attributes('').names.includes('HDF5_BACKEND_VERSION'));
  if (isBackend) return place(0, parts[1].split('&'), '&');
  const isNetcdf =
    parts.length === 3 &&
    isNumber(parts[1]) &&
    (has(1, 'ids_properties.homogeneous_time') || storage.attributes('').text('Conventions') === 'IMAS');
  if (isNetcdf) return place(1, parts[2].split('.'), '.', parts[0]);

  const depth = parts
    .slice(0, -1)
    .findIndex((name, i) => isIdsName(withoutOccurrence(name)) || has(i, 'ids_properties'));
  const nodes = parts.slice(depth + 1);
  const isOmas = depth >= 0 && (isNumber(nodes[1]) || hasIdsStructure(storage, groupAt(depth)));
  return isOmas ? place(depth, nodes, '/') : undefined;
}

export const pathOf = ({ root, separator }: Place, nodes: readonly string[]): string =>
  `${root}/${nodes.join(separator)}`;

/** As the data dictionary spells it, without indices. */
export const dictionaryPath = ({ ids, nodes }: Pick<Place, 'ids' | 'nodes'>): string =>
  [ids, ...nodes.filter((node) => !isNumber(node)).map((node) => node.replace('[]', ''))].join('/');
