// Node only. Each worker exports from one file, and is then thrown away.
import { FileGraphs } from '../src/graphs/read/fileGraphs';
import { imasGeqdsk } from '../src/graphs/read/imasGeqdsk';
import { imasMachine } from '../src/graphs/read/imasMachine';
import { exportGeqdsk, exportGeqdskSeries, exportImas, type GeqdskExport } from '../src/hdf5/output/exports';
import type { ByteSource } from '../src/hdf5/byteSource';
import type { ImasForm } from '../src/hdf5/output/imas';
import { NO_SURVEYS } from '../src/model/files/surveys';
import { descriptorSource, type OpenedFile } from './descriptorSource';
import { exposeToHost } from './exposeToHost';
import { installedPlugins } from './installedPlugins';

const graphsOf = (source: ByteSource): Promise<FileGraphs> =>
  FileGraphs.open(source, installedPlugins, () => NO_SURVEYS);

const api = {
  machine: async (file: OpenedFile, name: string): Promise<{ notes: string }> =>
    imasMachine(await graphsOf(descriptorSource(file)), name),

  geqdsk: (file: OpenedFile, time: number, cocos: number): ReturnType<typeof exportGeqdsk> =>
    exportGeqdsk(descriptorSource(file), time, cocos),

  series: (file: OpenedFile, cocos: number): ReturnType<typeof exportGeqdskSeries> =>
    exportGeqdskSeries(descriptorSource(file), cocos),

  imas: (file: OpenedFile, form: ImasForm): Promise<Uint8Array> => exportImas(descriptorSource(file), form),

  /** Of an IMAS, OMAS or output file. */
  async equilibrium(file: OpenedFile, time: number): Promise<GeqdskExport> {
    const source = descriptorSource(file);
    return imasGeqdsk(await graphsOf(source), time) ?? exportGeqdsk(source, time);
  },
};

export type ExporterWorker = typeof api;
exposeToHost(api);
