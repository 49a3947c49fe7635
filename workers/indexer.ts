// Node only. Each worker checks one file, which the host has opened for it, and is then thrown away.
import { readSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { indexFile, type ByteSource } from '../src/jobs/indexFile';
import { installedPlugins } from './installedPlugins';
import { limitWasmHeap } from './limitWasmHeap';

export interface IndexerTask {
  descriptor: number;
  size: number;
  listingMs: number;
}

const MAX_HEAP_BYTES = 256_000_000;

limitWasmHeap(MAX_HEAP_BYTES);
const { descriptor, size, listingMs } = workerData as IndexerTask;
const source: ByteSource = {
  size,
  read: (target, position) => readSync(descriptor, target, 0, target.length, position),
};
parentPort!.postMessage(await indexFile(source, listingMs, installedPlugins));
