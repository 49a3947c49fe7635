import type { Metadata } from 'h5wasm';
import { LRUCache } from 'lru-cache';
import { sizeOf, wholeBox, type Box } from '../../model/files/box';
import { DatasetError } from '../../model/files/dataset';
import type { ByteSource } from '../byteSource';
import { listEntries, type Listing, type NameFilter } from '../listEntries';
import type { Library, OpenUpload } from '../openUpload';
import { readAddressing, type Addressing } from '../superblock';
import { decoderOf } from './decodeNumbers';
import { columnsOf, isNumeric, TypeClass } from './elementTypes';
import { pluginsOf, type Plugin, type PluginSource } from './filters';
import { READ_LIMITS } from './limits';
import { littleEndian, readHeaderFacts, type HeaderFacts } from './objectHeader';
import {
  attributesOf,
  checkSize,
  decodeText,
  type Attributes,
  type AttributeValue,
  type Link,
  type Storage,
} from './storage';

/** Enough for the groups that the graphs of several thousand OMAS slices lead through. */
const MAX_REMEMBERED_NAMES = 400_000;
const MAX_REMEMBERED_PATHS = 1000;
const POINTER_BYTES = 4;

const holdsPointers = (metadata: Metadata): boolean =>
  columnsOf(metadata).some(({ type }) => type.vlen || type.vlen_type);

/** Names and links are remembered, since the library walks a path from the root on every call. */
export class Hdf5Storage implements Storage {
  readonly format = 'HDF5';
  readonly uncleanClose: boolean;
  private readonly library: Library;
  private readonly id: bigint;
  private readonly addressing: Addressing;
  private readonly groups = new LRUCache<string, ReadonlySet<string>>({
    maxSize: MAX_REMEMBERED_NAMES,
    // The group of a long series must fit, however long it is.
    sizeCalculation: ({ size }) => Math.min(size + 1, MAX_REMEMBERED_NAMES / 2),
    memoMethod: (group) => new Set(this.library.get_names(this.id, group || '/', false)),
  });
  private readonly links = new LRUCache<string, Link>({
    max: MAX_REMEMBERED_PATHS,
    memoMethod: (path) => this.readLink(path),
  });
  private readonly attributeNames = new LRUCache<string, string[]>({
    max: MAX_REMEMBERED_PATHS,
    memoMethod: (path) => this.library.get_attribute_names(this.id, path),
  });

  constructor(
    private readonly upload: OpenUpload,
    private readonly source: ByteSource,
    private readonly pluginSource: PluginSource,
  ) {
    this.library = upload.library;
    this.id = upload.file.file_id;
    this.uncleanClose = upload.uncleanClose;
    this.addressing = readAddressing(source);
  }

  list(hasTime: () => boolean, filter?: NameFilter): Listing {
    return listEntries(this.upload, hasTime, filter);
  }

  namesIn(group: string): ReadonlySet<string> {
    return this.groups.memo(group);
  }

  rememberNames(group: string, names: readonly string[]): void {
    this.groups.set(group, new Set(names));
  }

  link(path: string): Link {
    return this.links.memo(path);
  }

  addressOf(path: string): number {
    return littleEndian(Uint8Array.from(this.library.create_object_reference(this.id, path || '/')), 0, 8);
  }

  metadata(path: string): Metadata {
    return this.library.get_dataset_metadata(this.id, path);
  }

  header(path: string): HeaderFacts {
    return readHeaderFacts(this.source, this.addressing, this.addressOf(path));
  }

  pluginsOf(path: string, metadata: Metadata): Plugin[] {
    return pluginsOf(this.upload, path, metadata, this.pluginSource);
  }

  attributes(given: string): Attributes {
    const path = given || '/';
    return attributesOf(this.attributeNames.memo(path), (name) => this.readAttribute(path, name));
  }

  dimensionsOf(path: string): string[][] | undefined {
    if (!this.attributes(path).names.includes('DIMENSION_LIST')) return undefined;
    return this.metadata(path).shape?.map((_, axis) => this.library.get_attached_scales(this.id, path, axis));
  }

  readBox<Result>(path: string, metadata: Metadata, box: Box, use: (bytes: Uint8Array) => Result): Result {
    const { library, id } = this;
    const [count, start] = [box.count.map(BigInt), box.start.map(BigInt)];
    const isScalar = count.length === 0;
    return this.withBuffer(sizeOf(box.count) * metadata.size, READ_LIMITS.bytes, (pointer, bytes) => {
      const status = isScalar
        ? library.get_dataset_data(id, path, null, null, null, pointer)
        : library.get_dataset_data(
            id,
            path,
            count,
            start,
            count.map(() => 1n),
            pointer,
          );
      if (status < 0) throw new Error('The read failed.');
      try {
        return use(bytes());
      } finally {
        if (holdsPointers(metadata)) library.reclaim_vlen_memory_count(id, path, '', pointer, count);
      }
    });
  }

  readTexts(path: string, metadata: Metadata): string[] {
    checkSize(metadata.total_size * metadata.size, READ_LIMITS.textBytes);
    return this.readBox(path, metadata, wholeBox(metadata.shape ?? []), (bytes) =>
      this.texts(bytes, metadata),
    );
  }

  close(): void {
    this.upload.close();
  }

  private readLink(path: string): Link {
    const { library, id } = this;
    const { filename } = library.get_external_link(id, path);
    if (filename !== undefined) return { kind: 'external', target: filename };
    const target = library.get_symbolic_link(id, path) as string | null;
    if (target !== null) return { kind: 'soft', target };
    const type = library.get_type(id, path);
    if (type === library.H5G_GROUP) return { kind: 'group' };
    return { kind: type === library.H5G_DATASET ? 'dataset' : 'datatype' };
  }

  private readAttribute(path: string, name: string): AttributeValue[] {
    const { library, id } = this;
    const metadata = library.get_attribute_metadata(id, path, name);
    const isText = metadata.type === TypeClass.string;
    const [column] = columnsOf(metadata);
    if (metadata.total_size === 0 || !(isText || (column.type === metadata && isNumeric(column)))) return [];
    return this.withBuffer(metadata.total_size * metadata.size, READ_LIMITS.textBytes, (pointer, bytes) => {
      library.get_attribute_data(id, path, name, pointer);
      if (isText) {
        const texts = this.texts(bytes(), metadata);
        if (metadata.vlen) library.reclaim_vlen_memory(id, path, name, pointer);
        return texts;
      }
      const { values, integers } = decoderOf({ ...metadata, littleEndian: true })(
        bytes(),
        metadata.size,
        [0],
      );
      return [...(integers ?? values)];
    });
  }

  private texts(bytes: Uint8Array, { size, vlen }: Metadata): string[] {
    return Array.from({ length: bytes.length / size }, (_, i) => {
      if (!vlen) return decodeText(bytes.subarray(i * size, (i + 1) * size));
      const pointer = littleEndian(bytes, i * size, POINTER_BYTES);
      return pointer ? decodeText(this.library.HEAPU8.subarray(pointer)) : '';
    });
  }

  /** `bytes` is a function because the heap moves when it grows. */
  private withBuffer<Result>(
    length: number,
    limit: number,
    use: (pointer: bigint, bytes: () => Uint8Array) => Result,
  ): Result {
    checkSize(length, limit);
    const pointer = this.library._malloc(length);
    if (!pointer) throw new DatasetError('too_large', 'There is not enough memory to read it.');
    const bytes = (): Uint8Array => this.library.HEAPU8.subarray(pointer, pointer + length);
    try {
      // The library leaves unwritten parts untouched if the dataset asks never to be filled.
      bytes().fill(0);
      return use(BigInt(pointer), bytes);
    } finally {
      this.library._free(pointer);
    }
  }
}
