import type { Refusal } from '../model/files/fileIndex';
import { formatBytes } from '../model/text/bytes';
import { readBytes, type ByteSource } from './byteSource';

const SIGNATURE = '\x89HDF\r\n\x1a\n';
/** Enough for the end-of-file address in every superblock version. */
const SUPERBLOCK_BYTES = 128;

const OTHER_FORMATS: [start: string, description: string][] = [
  ['MATLAB 5.0', "It is in MATLAB's default format: save it again with save(…, '-v7.3')."],
  ['CDF\x05', 'It is netCDF with 64-bit data (CDF-5): convert it with "nccopy -k nc4".'],
  ['\xcd\xf3\x00\x01', "It is NASA's Common Data Format, which is not netCDF."],
  ['\x0e\x03\x13\x01', 'It is HDF4: convert it with h4toh5.'],
  ['PK\x03\x04', 'It is a ZIP archive: unpack it first.'],
  ['\x1f\x8b', 'It is compressed with gzip: unpack it first.'],
  ['\x93NUMPY', 'It is a NumPy array: write it with h5py instead.'],
  ['version https://git-lfs', 'It is a Git LFS pointer: fetch the real file with "git lfs pull".'],
];

const asText = (bytes: Uint8Array): string => String.fromCharCode(...bytes);

/** With offsets of 32 or of 64 bits. It is the one format here that is not HDF5 inside. */
export const isClassicNetcdf = (source: ByteSource): boolean =>
  ['CDF\x01', 'CDF\x02'].includes(asText(readBytes(source, 0, 4)));

/** The signature may follow a user block, whose size is a power of two from 512 on. */
function findSuperblock(source: ByteSource): number | undefined {
  for (let position = 0; position < source.size; position = Math.max(512, 2 * position)) {
    if (asText(readBytes(source, position, SIGNATURE.length)) === SIGNATURE) return position;
  }
  return undefined;
}

/** Where the file's addresses count from, and how many bytes an address and a length take. */
export interface Addressing {
  base: number;
  addressBytes: number;
  lengthBytes: number;
}

/** Meaningless for a file that `checkSuperblock` refuses. */
export function readAddressing(source: ByteSource): Addressing {
  const base = findSuperblock(source) ?? 0;
  const block = readBytes(source, base, SUPERBLOCK_BYTES);
  const [addressBytes = 8, lengthBytes = 8] = block.subarray(block[8] < 2 ? 13 : 9);
  return { base, addressBytes, lengthBytes };
}

function describeOtherFormat(start: string): string {
  const known = OTHER_FORMATS.find(([prefix]) => start.startsWith(prefix));
  if (known) return known[1];
  const isText = !/[^\t\n\r -\xff]/.test(start);
  return isText ? 'It holds plain text.' : 'It has no HDF5 signature.';
}

/**
 * The size that the superblock promises (HDF5 File Format Specification, section II.A): Infinity when the
 * superblock itself is cut short, and undefined when it is of a kind that only the library can judge.
 */
function promisedSize(block: Uint8Array, position: number): number | undefined {
  if (block.length < 14) return Infinity;
  const version = block[8];
  const addressBytes = block[version < 2 ? 13 : 9];
  if (version > 3 || ![2, 4, 8].includes(addressBytes)) return undefined;
  const firstAddress = [24, 28, 12, 12][version];
  if (block.length < firstAddress + 3 * addressBytes) return Infinity;

  const address = (index: number): number =>
    block
      .subarray(firstAddress + index * addressBytes, firstAddress + (index + 1) * addressBytes)
      .reduceRight((value, byte) => value * 256 + byte, 0);
  // A user block that was put in front later moves everything, but leaves the stored base address behind.
  return address(2) - address(0) + position;
}

export function truncated(size: number, promised = Infinity): Refusal {
  const extent = Number.isFinite(promised)
    ? `its last ${formatBytes(promised - size)} of ${formatBytes(promised)} are missing`
    : 'it ends inside its header';
  return {
    open: 'truncated',
    detail: `The file is incomplete (truncated): ${extent}. Copy it again from its source.`,
  };
}

/** What the first bytes reveal against a file, found without loading the HDF5 library. */
export function checkSuperblock(source: ByteSource): Refusal | undefined {
  if (source.size === 0) return { open: 'empty_file', detail: 'The file is empty: it has zero bytes.' };

  const position = findSuperblock(source);
  if (position === undefined) {
    const start = asText(readBytes(source, 0, 512));
    if (SIGNATURE.startsWith(start) || start.startsWith('MATLAB 7.3')) return truncated(source.size);
    return { open: 'not_hdf5', detail: `The file is not HDF5. ${describeOtherFormat(start)}` };
  }

  const promised = promisedSize(readBytes(source, position, SUPERBLOCK_BYTES), position);
  return promised !== undefined && promised > source.size ? truncated(source.size, promised) : undefined;
}
