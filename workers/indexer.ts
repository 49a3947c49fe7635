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
  check: (file: OpenedFile, workMs: number): Promise<FileCheck> =>
    indexFile(descriptorSource(file), workMs, installedPlugins),
};

export type IndexerWorker = typeof api;
exposeToHost(api);
