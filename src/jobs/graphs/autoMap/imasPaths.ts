import { isIdsName } from '../../../hdf5/read/layouts/imasDictionary';
import type { IndexEntry } from '../../../model/fileIndex';
import { formatSource } from '../../../model/graphs/source';
import type { DataFile } from '../../openDataFile';
import { openIfPresent, type SourceArray } from '../sourceArray';

/** Finds a node of the data dictionary, written like `equilibrium/time_slice[]/profiles_2d[0]/psi`. */
export type ImasFinder = (node: string) => SourceArray | undefined;

/** Takes the first occurrence of each IDS, in either of the two HDF5 forms. Undefined if the file has no IDS. */
export function imasFinder(file: DataFile, entries: readonly IndexEntry[]): ImasFinder | undefined {
  const roots = new Map<string, string>();
  for (const { path, kind } of entries) {
    const ids = path.slice(path.lastIndexOf('/') + 1).replace(/_\d+$/, '');
    // The entries are breadth first, so an IDS comes before any node of the same name inside one.
    const isInside = (): boolean => [...roots.values()].some((root) => path.startsWith(`${root}/`));
    if (kind === 'group' && isIdsName(ids) && !roots.has(ids) && !isInside()) roots.set(ids, path);
  }
  if (roots.size === 0) return undefined;

  return (node) => {
    const [ids, ...names] = node.split('/');
    const root = roots.get(ids);
    if (!root) return undefined;
    const asGroups = names.map((name) => name.replace(/\[(\d*)\]/, (_, index) => `/${index || '*'}`));
    const asOneName = `${root}/${names.map((name) => name.replace(/\[\d+\]/, '[]')).join('&')}`;
    const backend = openIfPresent(file, asOneName);
    if (!backend) return openIfPresent(file, [root, ...asGroups].join('/'));
    const indices = [...node.matchAll(/\[(\d*)\]/g)].map(([, index]) => (index ? Number(index) : null));
    const slice = backend.shape.map((length, axis) =>
      length === 1 && indices[axis] === 0 ? null : (indices[axis] ?? null),
    );
    return openIfPresent(file, formatSource({ path: asOneName, slice }));
  };
}
