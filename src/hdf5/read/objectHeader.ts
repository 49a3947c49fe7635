// Reads from a dataset's header the two things that h5wasm does not report and that would otherwise give wrong
// numbers silently. See the HDF5 File Format Specification, sections IV.A.1 and IV.A.2.
import { readBytes, type ByteSource } from '../byteSource';
import type { Addressing } from '../superblock';

export interface FloatLayout {
  signAt: number;
  exponentAt: number;
  exponentBits: number;
  mantissaAt: number;
  mantissaBits: number;
  bias: number;
  hasHiddenBit: boolean;
}

/** Which bits of an element hold its number. */
export interface BitLayout {
  offset: number;
  precision: number;
  float?: FloatLayout;
}

export interface HeaderFacts {
  hasExternalStorage: boolean;
  /** Of a dataset of plain integers or floats. */
  bits?: BitLayout;
}

interface Message {
  type: number;
  isShared: boolean;
  body: Uint8Array;
}

const [DATATYPE, EXTERNAL_FILES, CONTINUATION] = [0x03, 0x07, 0x10];
const MAX_BLOCKS = 10_000;
const MAX_PREFIX_BYTES = 40;

export const littleEndian = (bytes: Uint8Array, at: number, length: number): number =>
  bytes.subarray(at, at + length).reduceRight((value, byte) => value * 256 + byte, 0);

function* messagesAt(source: ByteSource, addressing: Addressing, address: number): Generator<Message> {
  const { base, addressBytes, lengthBytes } = addressing;
  const prefix = readBytes(source, base + address, MAX_PREFIX_BYTES);
  const isOld = prefix[0] === 1;
  const flags = prefix[5];
  const sizeAt = isOld ? 8 : 6 + (flags & 0x20 ? 16 : 0) + (flags & 0x10 ? 4 : 0);
  const sizeBytes = isOld ? 4 : 1 << (flags & 3);
  const typeBytes = isOld ? 2 : 1;
  const headBytes = isOld ? 8 : flags & 0x04 ? 6 : 4;
  // In the newer format, a continuation has a signature before it and a checksum after.
  const frameBytes = isOld ? 0 : 4;

  const blocks = [[address + (isOld ? 16 : sizeAt + sizeBytes), littleEndian(prefix, sizeAt, sizeBytes)]];
  for (const [start, length] of blocks) {
    if (blocks.length > MAX_BLOCKS || base + start + length > source.size)
      throw new Error('Bad object header.');
    const block = readBytes(source, base + start, length);
    for (let at = 0; at + headBytes <= block.length;) {
      const type = littleEndian(block, at, typeBytes);
      const end = at + headBytes + littleEndian(block, at + typeBytes, 2);
      const body = block.subarray(at + headBytes, end);
      if (type === CONTINUATION) {
        const size = littleEndian(body, addressBytes, lengthBytes);
        blocks.push([littleEndian(body, 0, addressBytes) + frameBytes, size - 2 * frameBytes]);
      }
      yield { type, isShared: (block[at + typeBytes + 2] & 0x02) !== 0, body };
      at = end;
    }
  }
}

function bitLayout(body: Uint8Array): BitLayout | undefined {
  const typeClass = body[0] & 0x0f;
  if (typeClass > 1) return undefined;
  const extent = { offset: littleEndian(body, 8, 2), precision: littleEndian(body, 10, 2) };
  if (typeClass === 0) return extent;
  const [exponentAt, exponentBits, mantissaAt, mantissaBits] = body.subarray(12);
  const [signAt, bias, hasHiddenBit] = [body[2], littleEndian(body, 16, 4), (body[1] & 0x30) === 0x20];
  return {
    ...extent,
    float: { signAt, exponentAt, exponentBits, mantissaAt, mantissaBits, bias, hasHiddenBit },
  };
}

export function readHeaderFacts(source: ByteSource, addressing: Addressing, address: number): HeaderFacts {
  const messages = [...messagesAt(source, addressing, address)];
  const isDatatype = ({ type }: Message): boolean => type === DATATYPE;
  let datatype = messages.find(isDatatype);
  if (datatype?.isShared) {
    const [version, place] = datatype.body;
    const isNamedType = version === 2 || (version === 3 && place === 2);
    const named = littleEndian(datatype.body, 2, addressing.addressBytes);
    datatype = isNamedType ? [...messagesAt(source, addressing, named)].find(isDatatype) : undefined;
  }
  return {
    hasExternalStorage: messages.some(({ type }) => type === EXTERNAL_FILES),
    bits: datatype && bitLayout(datatype.body),
  };
}
