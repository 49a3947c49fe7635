import type { ByteSource } from '../openDataFile';

/** Gives exactly the bytes from `start` up to `end`, or throws. */
export type FetchRange = (start: number, end: number) => Uint8Array;

const BLOCK_BYTES = 2 ** 16;
const CACHE_BLOCKS = 256;
export const MAX_RANGE_BYTES = 2 ** 22;
const MOST_BLOCKS_AHEAD = 16;

/** A remote file through a cache of 17 MB. It fetches ahead only while it is being read from front to back. */
export function rangeSource(size: number, fetchRange: FetchRange): ByteSource {
  const blocks = new Map<number, Uint8Array>();
  const blockCount = Math.ceil(size / BLOCK_BYTES);
  let [lastEnd, ahead] = [-1, 0];

  function fetchFrom(first: number, wantedEnd: number): void {
    ahead = first === lastEnd ? Math.min(MOST_BLOCKS_AHEAD, 2 * ahead || 1) : 0;
    // A small file comes in one request, since its metadata alone would take dozens.
    const goal = size <= MAX_RANGE_BYTES ? blockCount : wantedEnd + ahead;
    let end = first + 1;
    while (end < Math.min(goal, blockCount, first + MAX_RANGE_BYTES / BLOCK_BYTES) && !blocks.has(end)) end++;
    const bytes = fetchRange(first * BLOCK_BYTES, Math.min(size, end * BLOCK_BYTES));
    for (let block = first; block < end; block++) {
      const from = (block - first) * BLOCK_BYTES;
      // A copy, so that one block in use does not hold the whole reply in memory.
      blocks.set(block, bytes.slice(from, from + BLOCK_BYTES));
    }
    lastEnd = end;
    for (const oldest of blocks.keys()) if (blocks.size > CACHE_BLOCKS) blocks.delete(oldest);
  }

  return {
    size,
    read(target, position) {
      const end = Math.min(size, position + target.length);
      for (let at = position; at < end;) {
        const index = Math.floor(at / BLOCK_BYTES);
        if (!blocks.has(index)) fetchFrom(index, Math.ceil(end / BLOCK_BYTES));
        const block = blocks.get(index)!;
        blocks.delete(index);
        blocks.set(index, block);
        const part = block.subarray(at - index * BLOCK_BYTES, end - index * BLOCK_BYTES);
        target.set(part, at - position);
        at += part.length;
      }
      return Math.max(0, end - position);
    },
  };
}
