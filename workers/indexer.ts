// Node only. Each worker checks one file, which the host has opened for it, and is then thrown away.
import { readSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { indexFile, type ByteSource } from '../src/jobs/indexFile';

export interface IndexerTask {
  descriptor: number;
  size: number;
  listingMs: number;
}

const MAX_HEAP_BYTES = 256_000_000;
const WASM_PAGE_BYTES = 65_536;

/**
 * A loop in a damaged file can make the library allocate until it has 2 GB. Neither h5wasm nor a worker has an
 * option against that, so growing fails here, in this worker only, and the library reports the file as damaged.
 */
function limitWasmHeap(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages: number): number {
    if (this.buffer.byteLength + pages * WASM_PAGE_BYTES > MAX_HEAP_BYTES)
      throw new RangeError('The heap is full.');
    return grow.call(this, pages);
  };
}

limitWasmHeap();
const { descriptor, size, listingMs } = workerData as IndexerTask;
const source: ByteSource = {
  size,
  read: (target, position) => readSync(descriptor, target, 0, target.length, position),
};
parentPort!.postMessage(await indexFile(source, listingMs));
