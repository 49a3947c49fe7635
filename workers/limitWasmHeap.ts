const WASM_PAGE_BYTES = 65_536;

/**
 * A loop in a damaged file can make the library allocate until it has 2 GB. Neither h5wasm nor a worker has an
 * option against that, so growing fails here, in this worker only, and the library reports the file as damaged.
 */
export function limitWasmHeap(maxBytes: number): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages: number): number {
    if (this.buffer.byteLength + pages * WASM_PAGE_BYTES > maxBytes)
      throw new RangeError('The heap is full.');
    return grow.call(this, pages);
  };
}
