import type { Metadata } from 'h5wasm';
import { offsetsOf, sizeOf, sliceBox, type Box } from '../../model/files/box';
import { DatasetError, type Block } from '../../model/files/dataset';
import type { Context } from './context';
import { decoderOf } from './decodeNumbers';
import { columnsOf, TypeClass, type Column } from './elementTypes';
import { withPlugins, type Plugin } from './filters';
import { READ_LIMITS } from './limits';
import type { BitLayout } from './objectHeader';
import {
  brokenLink,
  externalLink,
  linkCycle,
  nameOf,
  orNothing,
  parentOf,
  partsOf,
  resolveDataset,
  resolvePath,
} from './resolvePath';
import { checkSize, type Attributes, type Storage } from './storage';

/** A dataset whose bytes are all in this file, behind filters that we have. */
export interface StoredDataset extends Context {
  /** Free of soft links. */
  path: string;
  /** Where it was asked for, which may be a link to it. */
  group: string;
  name: string;
  metadata: Metadata;
  shape: number[];
  columns: Column[];
  attributes: Attributes;
  plugins: Plugin[];
  bits?: BitLayout;
}

const MAX_VIRTUAL_DEPTH = 8;
const TILE_BYTES = 2 ** 23;
/** The library keeps several kB for each chunk that a read touches. */
const TILE_CHUNKS = 1024;

function resolveVirtualSource(storage: Storage, name: string): string {
  try {
    return resolveDataset(storage, name);
  } catch (error) {
    throw error instanceof DatasetError && error.code === 'not_found' ? brokenLink(name) : error;
  }
}

/**
 * The plugins that reading takes. It also checks every source of a virtual dataset, since the library puts
 * fill values in the place of one that it cannot reach.
 */
function checkReadable(storage: Storage, path: string, checked: Set<string>, users: string[] = []): Plugin[] {
  if (users.includes(path) || users.length > MAX_VIRTUAL_DEPTH) throw linkCycle(path);
  if (checked.has(path)) return [];
  checked.add(path);
  if (storage.header(path).hasExternalStorage) {
    throw new DatasetError('external_link', 'Its data is in a separate raw file, which is never followed.');
  }
  const metadata = storage.metadata(path);
  const { virtual_sources, chunks, size } = metadata;
  if (virtual_sources) {
    return virtual_sources.flatMap(({ file_name, dset_name }) => {
      if (file_name !== '.') throw externalLink(file_name);
      return checkReadable(storage, resolveVirtualSource(storage, dset_name), checked, [...users, path]);
    });
  }
  if (chunks) checkSize(sizeOf(chunks) * size, READ_LIMITS.bytes);
  return storage.pluginsOf(path, metadata);
}

export function openStored(context: Context, givenPath: string): StoredDataset {
  const { storage, open } = context;
  const path = resolveDataset(storage, givenPath);
  const plugins = checkReadable(storage, path, new Set());
  const metadata = storage.metadata(path);
  const { shape } = metadata;
  if (!shape || shape.includes(0)) throw new DatasetError('no_data', 'It is empty.', shape ? { shape } : {});
  const [columns, attributes, { bits }] = [
    columnsOf(metadata),
    storage.attributes(path),
    storage.header(path),
  ];
  const names = partsOf(givenPath);
  const [name, group] = [names.pop()!, resolvePath(storage, names.join('/')).path];
  return { storage, open, path, group, name, metadata, shape, columns, attributes, plugins, bits };
}

/**
 * The dataset that holds the values of a name. netCDF-4 makes a dataset without values of a mere dimension, and a
 * variable that has a dimension's name without being its coordinate gets another.
 */
export function valuesPathOf(storage: Storage, path: string): string | undefined {
  const name = storage.attributes(path).text('NAME');
  if (!name?.startsWith('This is a netCDF dimension but not a netCDF variable')) return path;
  const [group, renamed] = [parentOf(path), `_nc4_non_coord_${nameOf(path)}`];
  return storage.namesIn(group).has(renamed) ? `${group}/${renamed}` : undefined;
}

export function readTexts(stored: StoredDataset): string[] {
  return withPlugins(stored, () => stored.storage.readTexts(stored.path, stored.metadata));
}

/** The texts at a path, if it has any. */
export function textsAt(context: Context, path: string): string[] | undefined {
  return orNothing(() => {
    const stored = openStored(context, path);
    return stored.metadata.type === TypeClass.string ? readTexts(stored) : undefined;
  });
}

/** Reads a column's numbers as they are stored. A box has the dataset's axes, then the column's. */
export function columnReader(
  stored: StoredDataset,
  column = stored.columns[0],
  signed = column.type.signed,
): (box: Box) => Block {
  const { storage, path, metadata, shape, bits } = stored;
  // h5wasm swaps the bytes of a type that is big-endian throughout, and leaves one of mixed order as stored.
  const isSwapped = stored.columns.every(({ type }) => !type.littleEndian);
  if (isSwapped && stored.columns.some(({ type }) => type.type === TypeClass.enum)) {
    throw new DatasetError('unsupported_type', 'It holds a big-endian enumeration, which cannot be read.');
  }
  const littleEndian = isSwapped || column.type.littleEndian;
  const decode = decoderOf({ ...column.type, signed, littleEndian, bits });
  return (box) => {
    const offsets = offsetsOf(sliceBox(box, shape.length), column.strides).map((at) => at + column.offset);
    const rows = sliceBox(box, 0, shape.length);
    return withPlugins(stored, () =>
      storage.readBox(path, metadata, rows, (bytes) => decode(bytes, metadata.size, offsets)),
    );
  };
}

/** A few megabytes of whole chunks: the library unpacks a chunk again for every read that touches it. */
export function tileShape({ shape, metadata }: StoredDataset, column: Column): number[] {
  const chunk = metadata.chunks ?? shape.map(() => 1);
  const rowBytes = Math.max(metadata.size, Float64Array.BYTES_PER_ELEMENT * sizeOf(column.shape));
  let room = Math.min(TILE_BYTES / (rowBytes * sizeOf(chunk)), metadata.chunks ? TILE_CHUNKS : Infinity);
  const tile = [...chunk];
  for (let axis = shape.length - 1; axis >= 0; axis--) {
    const cells = Math.max(1, Math.min(Math.floor(room), Math.ceil(shape[axis] / chunk[axis])));
    tile[axis] = Math.min(shape[axis], chunk[axis] * cells);
    room /= cells;
  }
  tile.push(...column.shape);
  // A chunk of small numbers can hold more values than one read returns.
  while (sizeOf(tile) > READ_LIMITS.values) {
    const longest = tile.indexOf(Math.max(...tile));
    tile[longest] = Math.ceil(tile[longest] / 2);
  }
  return tile;
}
