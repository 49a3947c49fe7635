// Node only. Each worker checks one file, and is then thrown away.
import type { FileCheck } from '../src/graphs/fileCheck';
import { indexFile } from '../src/graphs/read/indexFile';
import { descriptorSource, type OpenedFile } from './descriptorSource';
import { exposeToHost } from './exposeToHost';
import { installedPlugins } from './installedPlugins';
import { limitWasmHeap } from './limitWasmHeap';

const MAX_HEAP_BYTES = 256_000_000;

limitWasmHeap(MAX_HEAP_BYTES);

const api = {
  /** `endsAt` is by `Date.now`, so that a slow start of the worker counts too. */
  check: (file: OpenedFile, endsAt: number): Promise<FileCheck> =>
    indexFile(descriptorSource(file), endsAt - Date.now(), installedPlugins),
};

export type IndexerWorker = typeof api;
exposeToHost(api);
