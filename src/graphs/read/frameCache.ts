import { LRUCache } from 'lru-cache';

const MAX_BYTES = 32_000_000;
/** Arrays that are played together must not push each other out, however large their chunks are. */
const MIN_BLOCKS = 4;
/** Of a key and an array, which outweigh the values of a small frame. */
const OVERHEAD_BYTES = 500;

/** Blocks of decoded frames, which must not be changed. The context of `memo` reads one that is missing. */
export type FrameCache = LRUCache<string, Float64Array, () => Float64Array>;

export const frameCache = (): FrameCache =>
  new LRUCache({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ byteLength }) => Math.min(byteLength + OVERHEAD_BYTES, MAX_BYTES / MIN_BLOCKS),
    memoMethod: (_key, _stale, { context: read }) => read(),
  });
