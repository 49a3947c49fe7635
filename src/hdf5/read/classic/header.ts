// The header of a classic netCDF file (NetCDF User's Guide, "File Format Specifications"). netcdfjs parses it. Its
// reading of values is not used: that takes the whole file into memory, and returns padding as values.
import { sumBy } from 'es-toolkit';
import { NetCDFReader, type Attribute, type Header } from 'netcdfjs';
import type { Refusal } from '../../../model/files/fileIndex';
import { sizeOf, stridesOf } from '../../../model/files/box';
import { readBytes, type ByteSource } from '../../byteSource';
import { truncated } from '../../superblock';
import { READ_LIMITS } from '../limits';
import { decodeText, type AttributeValue } from '../storage';

export type ClassicAttributes = Map<string, AttributeValue[]>;

export interface ClassicVariable {
  type: string;
  /** Of one value. */
  bytes: number;
  dimensions: string[];
  shape: number[];
  /** In bytes, as are the strides. */
  offset: number;
  strides: number[];
  attributes: ClassicAttributes;
}

export interface ClassicHeader {
  attributes: ClassicAttributes;
  variables: Map<string, ClassicVariable>;
}

const TYPE_BYTES: Partial<Record<string, number>> = {
  byte: 1,
  char: 1,
  short: 2,
  int: 4,
  float: 4,
  double: 8,
};
const FIRST_BYTES = 2 ** 15;
/** A writer that could not go back to count its records leaves this. */
const STREAMING = 0xffffffff;

/** The library makes one character of each byte. */
const textOf = (characters: string): string =>
  decodeText(Uint8Array.from(characters, (own) => own.charCodeAt(0)));

function attributesOf(attributes: Attribute[]): ClassicAttributes {
  const valuesOf = ({ type, value }: Attribute): AttributeValue[] => {
    if (typeof value === 'string') return [textOf(value)];
    // The library takes bytes for unsigned.
    return type === 'byte' ? [...Int8Array.from([value].flat())] : [value].flat();
  };
  return new Map(attributes.map((attribute) => [textOf(attribute.name), valuesOf(attribute)]));
}

/** Nothing says how long a header is, so ever longer beginnings are tried. Undefined if the file ends first. */
function parseHeader(source: ByteSource): Header | undefined {
  for (let length = FIRST_BYTES; ; length *= 8) {
    try {
      return new NetCDFReader(readBytes(source, 0, Math.min(length, source.size))).header;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      if (length >= source.size) return undefined;
      if (length >= READ_LIMITS.textBytes) throw new Error('its header does not end', { cause: error });
    }
  }
}

function variablesOf(header: Header, fileSize: number): ClassicHeader['variables'] {
  const { dimensions = [], variables = [], recordDimension } = header;
  // The sizes that the header states are padded, and overflow at 4 GB.
  const sized = variables.map((variable) => {
    const [bytes, own] = [TYPE_BYTES[variable.type], variable.dimensions.map((id) => dimensions[id])];
    if (!bytes || !own.every(Boolean)) throw new Error(`${textOf(variable.name)} is not described properly`);
    const slab = own.slice(variable.record ? 1 : 0).map(({ size }) => size);
    return { ...variable, bytes, own, slab, slabBytes: bytes * sizeOf(slab) };
  });
  const records = sized.filter(({ record }) => record);
  // Each part of a record is padded to four bytes, unless it is the only one.
  const recordBytes = sumBy(records, ({ slabBytes }) =>
    records.length === 1 ? slabBytes : 4 * Math.ceil(slabBytes / 4),
  );
  const recordCount =
    recordDimension.length === STREAMING && recordBytes > 0
      ? Math.max(0, Math.floor((fileSize - records[0].offset) / recordBytes))
      : recordDimension.length;
  return new Map(
    sized.map(({ name, type, bytes, own, slab, record, offset, attributes }) => [
      textOf(name),
      {
        type,
        bytes,
        dimensions: own.map((dimension) => textOf(dimension.name)),
        shape: [...(record ? [recordCount] : []), ...slab],
        offset,
        strides: [...(record ? [recordBytes] : []), ...stridesOf(slab, bytes)],
        attributes: attributesOf(attributes),
      },
    ]),
  );
}

function endOf({ offset, shape, strides, bytes }: ClassicVariable): number {
  if (shape.includes(0)) return 0;
  return shape.reduce((end, length, axis) => end + (length - 1) * strides[axis], offset + bytes);
}

function refusalFor(error: unknown): Refusal {
  const cause = (error as Error).message.replace('Not a valid NetCDF v3.x file: ', '');
  if (!cause.includes('4GB')) {
    return { open: 'damaged', detail: `The file is classic netCDF, but damaged: ${cause}.` };
  }
  const detail =
    'The file is classic netCDF with a variable that begins beyond 4 GB: convert it with "nccopy -k nc4".';
  return { open: 'not_hdf5', detail };
}

export function readClassicHeader(source: ByteSource): ClassicHeader | Refusal {
  try {
    const header = parseHeader(source);
    if (!header) return truncated(source.size);
    const variables = variablesOf(header, source.size);
    const end = [...variables.values()].reduce((last, variable) => Math.max(last, endOf(variable)), 0);
    if (end > source.size) return truncated(source.size, end);
    return { attributes: attributesOf(header.globalAttributes), variables };
  } catch (error) {
    return refusalFor(error);
  }
}
