import type { ByteSource } from '../openDataFile';

/** Gives exactly the bytes from `start` up to `end`, or throws. */
export type FetchRange = (start: number, end: number) => Uint8Array;

export const MAX_RANGE_BYTES = 2 ** 22;
const BLOCK_BYTES = 2 ** 15;
const MOST_BLOCKS_AHEAD = 32;
/** 8 MB for the blocks of long reads. These are frames, which are cached again once they are decoded. */
const PASSING_BLOCKS = 256;
/** 67 MB for those of short reads. OMAS scatters its metadata over the file, and every graph goes through all of it. */
const LASTING_BLOCKS = 2048;

/** A map keeps the order of insertion, so its first key is the one used longest ago. */
function keep(blocks: Map<number, Uint8Array>, most: number, index: number, block: Uint8Array): void {
  blocks.delete(index);
  blocks.set(index, block);
  if (blocks.size > most) blocks.delete(blocks.keys().next().value!);
}

/** A remote file through a bounded cache. It fetches ahead only while it is being read from front to back. */
export function rangeSource(size: number, fetchRange: FetchRange): ByteSource {
  const [passing, lasting] = [new Map<number, Uint8Array>(), new Map<number, Uint8Array>()];
  const cached = (index: number): Uint8Array | undefined => lasting.get(index) ?? passing.get(index);
  const blockCount = Math.ceil(size / BLOCK_BYTES);
  let [lastEnd, ahead] = [-1, 0];

  function fetchFrom(first: number, wantedEnd: number): Uint8Array {
    ahead = first === lastEnd ? Math.min(MOST_BLOCKS_AHEAD, 2 * ahead || 1) : 0;
    // A small file comes in one request, since its metadata alone would take dozens.
    const goal = size <= MAX_RANGE_BYTES ? blockCount : wantedEnd + ahead;
    let end = first + 1;
    while (end < Math.min(goal, blockCount, first + MAX_RANGE_BYTES / BLOCK_BYTES) && !cached(end)) end++;
    const bytes = fetchRange(first * BLOCK_BYTES, Math.min(size, end * BLOCK_BYTES));
    for (let index = first; index < end; index++) {
      const from = (index - first) * BLOCK_BYTES;
      // A copy, so that one block in use does not hold the whole reply in memory.
      keep(passing, PASSING_BLOCKS, index, bytes.slice(from, from + BLOCK_BYTES));
    }
    lastEnd = end;
    return passing.get(first)!;
  }

  return {
    size,
    read(target, position) {
      const end = Math.min(size, position + target.length);
      for (let at = position; at < end;) {
        const index = Math.floor(at / BLOCK_BYTES);
        const block = cached(index) ?? fetchFrom(index, Math.ceil(end / BLOCK_BYTES));
        if (target.length < BLOCK_BYTES) keep(lasting, LASTING_BLOCKS, index, block);
        const part = block.subarray(at - index * BLOCK_BYTES, end - index * BLOCK_BYTES);
        target.set(part, at - position);
        at += part.length;
      }
      return Math.max(0, end - position);
    },
  };
}
