import type { Metadata } from 'h5wasm';
import type { FileIndex, IndexEntry } from '../model/files/fileIndex';
import { LIMITS } from '../model/platform/limits';
import type { OpenUpload } from './openUpload';

/** In the order of H5T_class_t. */
const TYPE_CLASSES = 'int float time string bitfield opaque compound reference enum vlen array'.split(' ');
/** The library's stack does not unwind when it throws, and about 2,000 errors exhaust it. */
const MAX_ERRORS = 200;
/** Long names and deep groups multiply: without this, a small file could make a huge index. */
const MAX_CHARACTERS = 4_000_000;

export function typeName({ type, size, signed }: Metadata): string {
  const name = TYPE_CLASSES[type] ?? 'unknown';
  if (name === 'int') return `${signed ? '' : 'u'}int${8 * size}`;
  return name === 'float' ? `float${8 * size}` : name;
}

export type Listing = Pick<FileIndex, 'entries' | 'complete'>;

/** Which of a group's names to list. */
export type NameFilter = (names: string[], group: string) => string[];

/**
 * Lists a file breadth first, so that a listing cut short by `hasTime` or the limits still shows its outline.
 * It reads no data, follows no link out of the file, and enters each group once.
 */
export function listEntries(
  { library, file }: OpenUpload,
  hasTime: () => boolean,
  filter: NameFilter = (names) => names,
): Listing {
  const id = file.file_id;
  const addressOf = (path: string): string => library.create_object_reference(id, path).join();
  const groupPaths = new Map([[addressOf('/'), '']]);
  const pending = [{ path: '', names: library.get_names(id, '/', false) }];
  const entries: IndexEntry[] = [];
  let errors = 0;
  let characters = 0;

  function describeGroup(path: string, linkTarget: string | undefined): IndexEntry {
    const address = addressOf(path);
    const known = groupPaths.get(address);
    if (known !== undefined) {
      return { path, kind: path.startsWith(`${known}/`) ? 'link_cycle' : 'alias', target: known || '/' };
    }
    if (linkTarget) return { path, kind: 'alias', target: linkTarget };
    groupPaths.set(address, path);
    pending.push({ path, names: library.get_names(id, path, false) });
    return { path, kind: 'group' };
  }

  function describeDataset(path: string): IndexEntry {
    const metadata = library.get_dataset_metadata(id, path);
    const outside = metadata.virtual_sources?.find(({ file_name }) => file_name !== '.');
    if (outside) return { path, kind: 'external_link', target: outside.file_name };
    return { path, kind: 'dataset', shape: metadata.shape, type: typeName(metadata) };
  }

  function describe(path: string): IndexEntry | undefined {
    let linkTarget: string | undefined;
    try {
      const { filename } = library.get_external_link(id, path);
      if (filename !== undefined) return { path, kind: 'external_link', target: filename };
      linkTarget = library.get_symbolic_link(id, path) ?? undefined;
      const type = library.get_type(id, path);
      if (type === library.H5G_GROUP) return describeGroup(path, linkTarget);
      if (type === library.H5G_DATASET) return describeDataset(path);
      if (type === library.H5G_TYPE) return undefined;
    } catch (error) {
      errors++;
      if (String(error).includes('too many links')) return { path, kind: 'link_cycle', target: linkTarget };
    }
    return linkTarget ? { path, kind: 'broken_link', target: linkTarget } : { path, kind: 'unreadable' };
  }

  for (const group of pending) {
    for (const name of filter(group.names, group.path)) {
      const isFull = entries.length >= LIMITS.indexEntries || characters >= MAX_CHARACTERS;
      if (isFull || errors >= MAX_ERRORS || !hasTime()) return { entries, complete: false };
      const entry = describe(`${group.path}/${name}`);
      if (!entry) continue;
      entries.push(entry);
      characters += entry.path.length + (entry.target?.length ?? 0);
    }
  }
  return { entries, complete: true };
}
