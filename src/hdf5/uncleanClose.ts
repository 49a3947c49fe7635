// A writer marks the superblock (version 3) when it opens a file, and one that dies leaves the mark behind.
import { readBytes, type ByteSource } from './byteSource';
import { readAddressing } from './superblock';

const VERSION_AT = 8;
const FLAGS_AT = 11;
const [WRITING, WRITING_SWMR] = [0x01, 0x04];

const rotate = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));

/** HDF5's checksum of metadata: Bob Jenkins's lookup3, of at least one byte. */
function lookup3(bytes: Uint8Array): number {
  const padded = new Uint8Array(12 * Math.ceil(bytes.length / 12));
  padded.set(bytes);
  const words = new DataView(padded.buffer);
  const state = new Int32Array(3).fill(0xdeadbeef + bytes.length);
  for (let at = 0; at < padded.length; at += 12) {
    for (let i = 0; i < 3; i++) state[i] += words.getInt32(at + 4 * i, true);
    if (at + 12 === padded.length) break;
    [4, 6, 8, 16, 19, 4].forEach((bits, round) => {
      const [own, next, last] = [round % 3, (round + 1) % 3, (round + 2) % 3];
      state[own] = (state[own] - state[last]) ^ rotate(state[last], bits);
      state[last] += state[next];
    });
  }
  [14, 11, 25, 16, 4, 14, 24].forEach((bits, round) => {
    const [own, last] = [(round + 2) % 3, (round + 1) % 3];
    state[own] = (state[own] ^ state[last]) - rotate(state[last], bits);
  });
  return state[2];
}

/** How to open a file so that what its writer flushed can be read, whether or not it was closed. */
export function planOpening(source: ByteSource): {
  source: ByteSource;
  mode: 'r' | 'Sr';
  uncleanClose: boolean;
} {
  const { base, addressBytes } = readAddressing(source);
  const checksumAt = FLAGS_AT + 1 + 4 * addressBytes;
  const block = readBytes(source, base, checksumAt + 4);
  const flags = block[VERSION_AT] === 3 && block.length === checksumAt + 4 ? block[FLAGS_AT] : 0;
  if (flags & WRITING_SWMR) return { source, mode: 'Sr', uncleanClose: true };

  const view = new DataView(block.buffer);
  const checksum = (): number => lookup3(block.subarray(0, checksumAt));
  // A new checksum must not vouch for a damaged superblock.
  if (!(flags & WRITING) || view.getInt32(checksumAt, true) !== checksum()) {
    return { source, mode: 'r', uncleanClose: false };
  }

  // The library refuses such a file, so it is shown the superblock that `h5clear -s` would write.
  block[FLAGS_AT] = 0;
  view.setInt32(checksumAt, checksum(), true);
  const read = (target: Uint8Array, position: number): number => {
    const count = source.read(target, position);
    const [from, to] = [Math.max(position, base), Math.min(position + count, base + block.length)];
    if (from < to) target.set(block.subarray(from - base, to - base), from - position);
    return count;
  };
  return { source: { size: source.size, read }, mode: 'r', uncleanClose: true };
}
