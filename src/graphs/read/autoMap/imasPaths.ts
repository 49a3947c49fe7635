import { minBy } from 'es-toolkit';
import type { DataFile } from '../../../hdf5/openDataFile';
import { isIdsName } from '../../../hdf5/read/layouts/imasDictionary';
import { withoutOccurrence } from '../../../hdf5/read/layouts/imasPlace';
import { nameOf, parentOf } from '../../../hdf5/read/resolvePath';
import { formatSource } from '../../../model/files/source';
import type { IndexEntry } from '../../../model/files/fileIndex';
import { openIfPresent, sliced, type SourceArray } from '../sourceArray';

/** Finds a node of the data dictionary, written like `equilibrium/time_slice[]/profiles_2d[0]/psi`. */
export type ImasFinder = (node: string, field?: string) => SourceArray | undefined;

interface Root {
  path: string;
  isNetcdf: boolean;
}

/** The group of each IDS's first occurrence. */
function rootsOf(entries: readonly IndexEntry[]): Map<string, Root> {
  const groups = entries.filter(({ kind }) => kind === 'group').map(({ path }) => path);
  const roots = new Map<string, Root>();
  for (const path of groups) {
    const ids = withoutOccurrence(nameOf(path));
    // The entries are breadth first, so an IDS comes before any node of the same name inside one.
    const isInside = (): boolean => [...roots.values()].some((root) => path.startsWith(`${root.path}/`));
    if (!isIdsName(ids) || roots.has(ids) || isInside()) continue;
    const numbered = groups.filter((own) => parentOf(own) === path && /^\d+$/.test(nameOf(own)));
    const occurrence = minBy(numbered, (own) => Number(nameOf(own)));
    roots.set(ids, { path: occurrence ?? path, isNetcdf: occurrence !== undefined });
  }
  return roots;
}

/** For any of the three forms of IMAS. Undefined if the file has no IDS. */
export function imasFinder(file: DataFile, entries: readonly IndexEntry[]): ImasFinder | undefined {
  const roots = rootsOf(entries);
  if (roots.size === 0) return undefined;

  return (node, field) => {
    const [ids, ...names] = node.split('/');
    const root = roots.get(ids);
    if (!root) return undefined;
    const open = (below: string): SourceArray | undefined =>
      openIfPresent(file, formatSource({ path: `${root.path}/${below}`, field }));
    const spelled = (index: (digits: string) => string, separator: string): string =>
      names.map((name) => name.replace(/\[(\d*)\]/, (_, digits: string) => index(digits))).join(separator);
    const whole = open(root.isNetcdf ? spelled(() => '', '.') : spelled(() => '[]', '&'));
    if (!whole) return open(spelled((digits) => `/${digits || '*'}`, '/'));
    const indices = [...node.matchAll(/\[(\d*)\]/g)].map(([, index]) => (index ? Number(index) : null));
    return sliced(file, whole, indices);
  };
}
