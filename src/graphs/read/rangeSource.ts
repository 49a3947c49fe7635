import { LRUCache } from 'lru-cache';
import type { ByteSource } from '../../hdf5/openDataFile';

/** Gives exactly the bytes from `start` up to `end`, or throws. */
export type FetchRange = (start: number, end: number) => Uint8Array;

export const MAX_RANGE_BYTES = 2 ** 22;
const BLOCK_BYTES = 2 ** 15;
const MOST_BLOCKS_AHEAD = 32;
/** 8 MB for the blocks of long reads. These are frames, which are cached again once they are decoded. */
const PASSING_BLOCKS = 256;
/** For those of short reads, which are metadata. */
const LASTING_BYTES = 2 ** 26;

/** A remote file through a bounded cache. It fetches ahead only while it is being read from front to back. */
export function rangeSource(size: number, fetchRange: FetchRange, lastingBytes = LASTING_BYTES): ByteSource {
  const [passing, lasting] = [PASSING_BLOCKS, Math.ceil(lastingBytes / BLOCK_BYTES)].map(
    (max) => new LRUCache<number, Uint8Array>({ max }),
  );
  const cached = (index: number): Uint8Array | undefined => lasting.peek(index) ?? passing.peek(index);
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
      passing.set(index, bytes.slice(from, from + BLOCK_BYTES));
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
        if (target.length < BLOCK_BYTES) lasting.set(index, block);
        const part = block.subarray(at - index * BLOCK_BYTES, end - index * BLOCK_BYTES);
        target.set(part, at - position);
        at += part.length;
      }
      return Math.max(0, end - position);
    },
  };
}
