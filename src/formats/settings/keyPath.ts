// A key names a place in a JSON document, as in `steps[2].ech1[0]` or `coils.F7A.resistance`.
import { InputError, quote } from '../../model/text/problems';
import { isJsonObject } from '../nsfsim/normalise';

/** Stands for every item of a list, or every field of an object. */
const EVERY = '*';
const MOST_PARTS = 16;

export interface KeyPath {
  key: string;
  parts: string[];
  /** The key ends in a star, and its value multiplies what is there. */
  isFactor: boolean;
}

export function refuseKey({ key }: Pick<KeyPath, 'key'>, problem: string): never {
  throw new InputError([{ path: key, message: `${key} ${problem}` }]);
}

export function readKey(key: string): KeyPath {
  const isFactor = /(^|[^.])\*$/.test(key);
  const place = isFactor ? key.slice(0, -1) : key;
  // Square brackets keep a name whole that holds points.
  const parts = Array.from(
    place.matchAll(/\[([^\]]*)\]|(?:^|\.)([^.[]*)/g),
    ([, inBrackets, plain]) => inBrackets ?? plain,
  );
  if (parts.length > MOST_PARTS || parts.some((part) => part === '' || part in Object.prototype))
    throw new InputError([
      { path: '', message: `${quote(key)} is no key. Write one like steps[0].ech1[0].` },
    ]);
  return { key, parts, isFactor };
}

/** A list's items go by number or by name. A name may hold points, so it can span several parts. */
function itemsAt(list: unknown[], parts: string[], path: KeyPath): [indices: number[], used: number] {
  const all = [...list.keys()];
  if (parts[0] === EVERY && list.length > 0) return [all, 1];
  if (/^\d+$/.test(parts[0]) && Number(parts[0]) < list.length) return [[Number(parts[0])], 1];
  for (let used = parts.length; used > 0; used--) {
    const name = parts.slice(0, used).join('.');
    const named = all.filter((i) => isJsonObject(list[i]) && list[i].name === name);
    if (named.length > 0) return [named, used];
  }
  return refuseKey(
    path,
    `names ${quote(parts[0])}, which is not in that list of ${list.length}, counted from 0`,
  );
}

/** A copy with each value at `parts` changed. It shares all else, and makes the objects that are missing. */
export function changedAt(
  value: unknown,
  parts: string[],
  path: KeyPath,
  change: (old: unknown) => unknown,
): unknown {
  if (parts.length === 0) return change(value);
  if (Array.isArray(value)) {
    const [indices, used] = itemsAt(value, parts, path);
    const copy = [...value];
    for (const i of indices) copy[i] = changedAt(value[i], parts.slice(used), path, change);
    return copy;
  }
  const object = value ?? {};
  if (!isJsonObject(object)) refuseKey(path, `goes on to ${quote(parts[0])} inside a single value`);
  const spanned = parts.findLastIndex((_, i) => Object.hasOwn(object, parts.slice(0, i + 1).join('.'))) + 1;
  const isEvery = parts[0] === EVERY && spanned === 0 && Object.keys(object).length > 0;
  const used = Math.max(1, spanned);
  const copy = { ...object };
  for (const name of isEvery ? Object.keys(object) : [parts.slice(0, used).join('.')])
    copy[name] = changedAt(object[name], parts.slice(used), path, change);
  return copy;
}
