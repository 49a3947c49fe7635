import { closeSync } from 'node:fs';
import type { Remote } from 'comlink';
import type { OpenedFile } from '../../workers/descriptorSource';
import type { ExporterWorker } from '../../workers/exporter';
import { Thread, WorkerTimeout } from '../runner/workerPool';
import { fileError, messageOf, openOrdinaryFile } from './files';

/** A damaged file can make the HDF5 library spin for ever, and only a worker can be stopped from outside. */
const DEADLINE = { seconds: 30, bytesPerSecond: 1e6 };

function openFile(path: string): OpenedFile {
  const file = openOrdinaryFile(path);
  if (file.size > 0) return file;
  closeSync(file.descriptor);
  throw fileError('read', path, 'it is empty');
}

export async function inExporter<Result>(
  script: URL,
  verb: 'export' | 'import',
  path: string,
  work: (api: Remote<ExporterWorker>, file: OpenedFile) => Promise<Result>,
): Promise<Result> {
  const file = openFile(path);
  const seconds = DEADLINE.seconds + Math.floor(file.size / DEADLINE.bytesPerSecond);
  try {
    const thread = new Thread<ExporterWorker>(script, { stderr: true });
    return await thread.lastCall((api) => work(api, file), 1000 * seconds);
  } catch (error) {
    const problem =
      error instanceof WorkerTimeout
        ? `Reading it took over ${seconds} s; it may be damaged.`
        : messageOf(error);
    throw new Error(`Cannot ${verb} from ${path}. ${problem}`, { cause: error });
  } finally {
    closeSync(file.descriptor);
  }
}
