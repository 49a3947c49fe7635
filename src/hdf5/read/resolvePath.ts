import { DatasetError } from '../../model/files/dataset';
import type { Storage } from './storage';

export interface Resolved {
  /** Free of soft links. The root's is empty. */
  path: string;
  kind: 'group' | 'dataset' | 'datatype';
}

/** The library's own limit. */
const MAX_LINKS = 16;

export const partsOf = (path: string): string[] =>
  path.split('/').filter((name) => name !== '' && name !== '.');
export const parentOf = (path: string): string => path.slice(0, path.lastIndexOf('/'));
export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** A dataset's group, then each that holds it. */
export function groupsAround(path: string): string[] {
  const group = parentOf(path);
  return group === '' ? [group] : [group, ...groupsAround(group)];
}

export function externalLink(target: string): DatasetError {
  const detail = `Its data is in another file, ${target}, which is never followed. Open that file itself.`;
  return new DatasetError('external_link', detail, { target });
}

export function brokenLink(target: string): DatasetError {
  return new DatasetError('broken_link', `It points to ${target}, which is not in the file.`, { target });
}

export function linkCycle(target: string): DatasetError {
  return new DatasetError('link_cycle', `It leads round in a circle, through ${target}.`, { target });
}

/** Follows soft links a name at a time, so that the library is never asked to cross an external one. */
export function resolvePath(storage: Storage, path: string): Resolved {
  const root: Resolved = { path: '', kind: 'group' };
  let links = 0;

  function step(from: Resolved, name: string, missing: () => DatasetError): Resolved {
    if (from.kind !== 'group' || !storage.namesIn(from.path).has(name)) throw missing();
    const child = `${from.path}/${name}`;
    const link = storage.link(child);
    if (!('target' in link)) return { path: child, kind: link.kind };
    const { kind, target } = link;
    if (kind === 'external') throw externalLink(target);
    if (++links > MAX_LINKS) throw linkCycle(target);
    return walk(target.startsWith('/') ? root : from, target, () => brokenLink(target));
  }

  const walk = (from: Resolved, names: string, missing: () => DatasetError): Resolved =>
    partsOf(names).reduce((place, name) => step(place, name, missing), from);

  return walk(root, path, () => new DatasetError('not_found', `The file has nothing at ${path}.`));
}

/** The path of a dataset, free of soft links. */
export function resolveDataset(storage: Storage, path: string): string {
  const resolved = resolvePath(storage, path);
  if (resolved.kind === 'dataset') return resolved.path;
  const names = partsOf(path);
  const address = storage.addressOf(resolved.path);
  const itself = names
    .map((_, depth) => `/${names.slice(0, depth).join('/')}`)
    .find((ancestor) => storage.addressOf(resolvePath(storage, ancestor).path) === address);
  if (itself) throw linkCycle(itself);
  throw new DatasetError('not_numeric', `It is a ${resolved.kind}, not a dataset.`);
}

/** The result of a look-up that is free to find nothing usable. */
export function orNothing<Result>(lookUp: () => Result): Result | undefined {
  try {
    return lookUp();
  } catch (error) {
    if (error instanceof DatasetError) return undefined;
    throw error;
  }
}
