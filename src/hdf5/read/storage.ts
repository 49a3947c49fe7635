import type { Metadata } from 'h5wasm';
import { sizeOf, wholeBox, type Box } from '../../model/box';
import { formatBytes } from '../../model/bytes';
import { DatasetError } from '../../model/dataset';
import type { ByteSource } from '../byteSource';
import type { Library, OpenUpload } from '../openUpload';
import { readAddressing, type Addressing } from '../superblock';
import { decoderOf } from './decodeNumbers';
import { columnsOf, isNumeric, TypeClass } from './elementTypes';
import { READ_LIMITS } from './limits';
import { littleEndian, readHeaderFacts, type HeaderFacts } from './objectHeader';

export type AttributeValue = string | number | bigint;

export interface Attributes {
  names: string[];
  /** Empty if the attribute is absent, or neither text nor numbers. */
  values(name: string): AttributeValue[];
  text(name: string): string | undefined;
}

/** What a name in a group stands for. */
export type Link = { kind: 'group' | 'dataset' | 'datatype' } | { kind: 'soft' | 'external'; target: string };

const MAX_REMEMBERED = 1000;
const POINTER_BYTES = 4;
const UTF8 = new TextDecoder('utf-8', { fatal: true });

/** Files often misstate their character set, so the bytes decide. */
function decodeText(bytes: Uint8Array): string {
  const end = bytes.indexOf(0);
  const text = end < 0 ? bytes : bytes.subarray(0, end);
  try {
    return UTF8.decode(text);
  } catch {
    return new TextDecoder('latin1').decode(text);
  }
}

/** The library walks a path from the root on every call, and the members of a series share most of theirs. */
function remembered<Value>(cache: Map<string, Value>, path: string, lookUp: () => Value): Value {
  const value = cache.get(path) ?? lookUp();
  if (cache.size >= MAX_REMEMBERED) cache.clear();
  cache.set(path, value);
  return value;
}

const holdsPointers = (metadata: Metadata): boolean =>
  columnsOf(metadata).some(({ type }) => type.vlen || type.vlen_type);

/** The bytes, names and attributes of an open file, with no meaning attached. Paths must be free of links. */
export class Storage {
  readonly library: Library;
  readonly id: bigint;
  private readonly addressing: Addressing;
  private readonly groups = new Map<string, ReadonlySet<string>>();
  private readonly links = new Map<string, Link>();

  constructor(
    { library, file }: OpenUpload,
    private readonly source: ByteSource,
  ) {
    this.library = library;
    this.id = file.file_id;
    this.addressing = readAddressing(source);
  }

  /** The root's path is empty. */
  namesIn(group: string): ReadonlySet<string> {
    return remembered(
      this.groups,
      group,
      () => new Set(this.library.get_names(this.id, group || '/', false)),
    );
  }

  /** Of a name that exists. */
  link(path: string): Link {
    const { library, id } = this;
    return remembered(this.links, path, (): Link => {
      const { filename } = library.get_external_link(id, path);
      if (filename !== undefined) return { kind: 'external', target: filename };
      const target = library.get_symbolic_link(id, path) as string | null;
      if (target !== null) return { kind: 'soft', target };
      const type = library.get_type(id, path);
      if (type === library.H5G_GROUP) return { kind: 'group' };
      return { kind: type === library.H5G_DATASET ? 'dataset' : 'datatype' };
    });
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

  attributes(path: string): Attributes {
    const names = this.library.get_attribute_names(this.id, path || '/');
    const values = (name: string): AttributeValue[] =>
      names.includes(name) ? this.readAttribute(path || '/', name) : [];
    return { names, values, text: (name) => values(name).at(0)?.toString().trim() };
  }

  /** The bytes given to `use` lie in the library's heap and last only as long as the call. */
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

  /** All of a dataset of strings. */
  readTexts(path: string, metadata: Metadata): string[] {
    checkSize(metadata.total_size * metadata.size, READ_LIMITS.textBytes);
    return this.readBox(path, metadata, wholeBox(metadata.shape ?? []), (bytes) =>
      this.texts(bytes, metadata),
    );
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

export function checkSize(bytes: number, limit: number): void {
  if (bytes <= limit) return;
  const detail = `It needs ${formatBytes(bytes)} at once, and the limit is ${formatBytes(limit)}.`;
  throw new DatasetError('too_large', detail);
}
