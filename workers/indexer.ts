// Node only. Each worker checks one file, and is then thrown away.
import { indexFile } from '../src/jobs/indexFile';
import type { FileCheck } from '../src/model/fileIndex';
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
