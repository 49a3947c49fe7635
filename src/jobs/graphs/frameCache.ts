const MAX_BYTES = 32_000_000;
/** Arrays that are played together must not push each other out, however large their chunks are. */
const MIN_BLOCKS = 4;

/** Blocks of decoded frames. Those used longest ago go first. */
export class FrameCache {
  private readonly blocks = new Map<string, Float64Array>();
  private bytes = 0;

  /** The block belongs to the cache, and must not be changed. */
  get(key: string, read: () => Float64Array): Float64Array {
    const known = this.blocks.get(key);
    const block = known ?? read();
    this.blocks.delete(key);
    this.blocks.set(key, block);
    if (!known) this.bytes += block.byteLength;
    for (const [oldKey, old] of this.blocks) {
      if (this.bytes <= MAX_BYTES || this.blocks.size <= MIN_BLOCKS) break;
      this.blocks.delete(oldKey);
      this.bytes -= old.byteLength;
    }
    return block;
  }
}
