// Node only. Each worker inspects one file, and is then thrown away.
import { inspectFile, type DatasetQuery, type Inspection } from '../src/hdf5/inspectFile';
import { descriptorSource, type OpenedFile } from './descriptorSource';
import { exposeToHost } from './exposeToHost';
import { installedPlugins } from './installedPlugins';
import { limitWasmHeap } from './limitWasmHeap';

/** Room for the largest read, and for the largest chunk both packed and unpacked. */
const MAX_HEAP_BYTES = 1_200_000_000;

limitWasmHeap(MAX_HEAP_BYTES);

const api = {
  inspect: (file: OpenedFile, query: DatasetQuery | undefined, listingMs: number): Promise<Inspection> =>
    inspectFile(descriptorSource(file), installedPlugins, query, listingMs),
};

export type InspectorWorker = typeof api;
exposeToHost(api);
