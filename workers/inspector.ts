// Node only. Each worker inspects one file, which the host has opened for it, and is then thrown away.
import { readSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { inspectFile, type DatasetQuery } from '../src/jobs/inspectFile';
import { installedPlugins } from './installedPlugins';
import { limitWasmHeap } from './limitWasmHeap';

export interface InspectorTask {
  descriptor: number;
  size: number;
  query?: DatasetQuery;
  listingMs: number;
}

/** Room for the largest read, and for the largest chunk both packed and unpacked. */
const MAX_HEAP_BYTES = 1_200_000_000;

limitWasmHeap(MAX_HEAP_BYTES);
const { descriptor, size, query, listingMs } = workerData as InspectorTask;
const read = (target: Uint8Array, position: number): number =>
  readSync(descriptor, target, 0, target.length, position);
parentPort!.postMessage(await inspectFile({ size, read }, installedPlugins, query, listingMs));
