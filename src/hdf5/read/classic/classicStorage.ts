import { range } from 'es-toolkit';
import type { Metadata } from 'h5wasm';
import type { IndexEntry } from '../../../model/files/fileIndex';
import { offsetsOf, sizeOf, sliceBox, wholeBox, type Box } from '../../../model/files/box';
import { LIMITS } from '../../../model/platform/limits';
import type { ByteSource } from '../../byteSource';
import { typeName, type Listing, type NameFilter } from '../../listEntries';
import { TypeClass } from '../elementTypes';
import type { Plugin } from '../filters';
import { READ_LIMITS } from '../limits';
import type { HeaderFacts } from '../objectHeader';
import { attributesOf, checkSize, decodeText, type Attributes, type Link, type Storage } from '../storage';
import type { ClassicHeader, ClassicVariable } from './header';

function reverseEach(bytes: Uint8Array, size: number): void {
  for (let at = 0; at < bytes.length; at += size) {
    for (let low = at, high = at + size - 1; low < high; low++, high--) {
      const byte = bytes[low];
      bytes[low] = bytes[high];
      bytes[high] = byte;
    }
  }
}

/** A classic netCDF file as one group of datasets. The last axis of characters runs along a text. */
export class ClassicStorage implements Storage {
  readonly format = 'classic netCDF';
  readonly uncleanClose = false;
  private readonly names: ReadonlySet<string>;

  constructor(
    private readonly source: ByteSource,
    private readonly content: ClassicHeader,
  ) {
    this.names = new Set(content.variables.keys());
  }

  list(_hasTime: () => boolean, filter: NameFilter = (names) => names): Listing {
    const names = filter([...this.names], '');
    const entries = names.slice(0, LIMITS.indexEntries).map((name): IndexEntry => {
      const metadata = this.metadata(`/${name}`);
      return { path: `/${name}`, kind: 'dataset', shape: metadata.shape, type: typeName(metadata) };
    });
    return { entries, complete: entries.length === names.length };
  }

  namesIn(): ReadonlySet<string> {
    return this.names;
  }

  link(): Link {
    return { kind: 'dataset' };
  }

  addressOf(path: string): number {
    return path ? this.variable(path).offset : 0;
  }

  metadata(path: string): Metadata {
    const { type, bytes, shape: stored } = this.variable(path);
    const isText = type === 'char';
    const shape = isText ? stored.slice(0, -1) : stored;
    const isFloat = type === 'float' || type === 'double';
    return {
      type: isText ? TypeClass.string : isFloat ? TypeClass.float : TypeClass.integer,
      size: isText ? (stored.at(-1) ?? 1) : bytes,
      signed: true,
      littleEndian: true,
      vlen: false,
      shape,
      maxshape: shape,
      chunks: null,
      total_size: sizeOf(shape),
    };
  }

  header(): HeaderFacts {
    return { hasExternalStorage: false };
  }

  pluginsOf(): Plugin[] {
    return [];
  }

  attributes(path: string): Attributes {
    const { attributes } = path.length > 1 ? this.variable(path) : this.content;
    return attributesOf([...attributes.keys()], (name) => attributes.get(name)!);
  }

  dimensionsOf(path: string): string[][] {
    return this.variable(path).dimensions.map((name) => [`/${name}`]);
  }

  readBox<Result>(path: string, _metadata: Metadata, box: Box, use: (bytes: Uint8Array) => Result): Result {
    const variable = this.variable(path);
    const bytes = this.bytesOf(variable, box, READ_LIMITS.bytes);
    reverseEach(bytes, variable.bytes);
    return use(bytes);
  }

  readTexts(path: string, { size, total_size }: Metadata): string[] {
    const variable = this.variable(path);
    const bytes = this.bytesOf(variable, wholeBox(variable.shape), READ_LIMITS.textBytes);
    // Fortran pads with blanks.
    return range(total_size).map((i) => decodeText(bytes.subarray(i * size, (i + 1) * size)).trimEnd());
  }

  close(): void {}

  private variable(path: string): ClassicVariable {
    return this.content.variables.get(path.slice(1))!;
  }

  /** One read for each stretch of the box that lies in one piece. */
  private bytesOf({ offset, strides, bytes: size }: ClassicVariable, box: Box, limit: number): Uint8Array {
    checkSize(sizeOf(box.count) * size, limit);
    let [outerRank, stretch, start] = [strides.length, size, offset];
    while (outerRank > 0 && strides[outerRank - 1] === stretch) {
      outerRank--;
      start += box.start[outerRank] * stretch;
      stretch *= box.count[outerRank];
    }
    const bytes = new Uint8Array(sizeOf(box.count) * size);
    offsetsOf(sliceBox(box, 0, outerRank), strides).forEach((at, i) =>
      this.source.read(bytes.subarray(i * stretch, (i + 1) * stretch), start + at),
    );
    return bytes;
  }
}
