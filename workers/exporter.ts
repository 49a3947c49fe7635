// Node only. Each worker exports from one file, and is then thrown away.
import { exportGeqdsk, type GeqdskExport } from '../src/hdf5/output/exportGeqdsk';
import { descriptorSource, type OpenedFile } from './descriptorSource';
import { exposeToHost } from './exposeToHost';

const api = {
  geqdsk: (file: OpenedFile, time: number): Promise<GeqdskExport> =>
    exportGeqdsk(descriptorSource(file), time),
};

export type ExporterWorker = typeof api;
exposeToHost(api);
