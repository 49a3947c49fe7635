import { closeSync, writeFileSync } from 'node:fs';
import type { OpenedFile } from '../../workers/descriptorSource';
import type { ExporterWorker } from '../../workers/exporter';
import { GEQDSK_COCOS } from '../formats/geqdsk/geqdsk';
import type { GeqdskExport } from '../hdf5/output/exportGeqdsk';
import { Thread, WorkerTimeout } from '../runner/workerPool';
import type { ExportOptions } from './options';
import { fileError, messageOf, openOrdinaryFile, PendingFile } from './files';

/** A damaged file can make the HDF5 library spin for ever, and only a worker can be stopped from outside. */
const DEADLINE_MS = 30_000;

function openFile(path: string): OpenedFile {
  const file = openOrdinaryFile(path);
  if (file.size > 0) return file;
  closeSync(file.descriptor);
  throw fileError('read', path, 'it is empty');
}

async function exportInWorker(script: URL, path: string, time: number): Promise<GeqdskExport> {
  const file = openFile(path);
  try {
    const thread = new Thread<ExporterWorker>(script, { stderr: true });
    return await thread.lastCall((api) => api.geqdsk(file, time), DEADLINE_MS);
  } catch (error) {
    const problem =
      error instanceof WorkerTimeout
        ? `Reading it took over ${DEADLINE_MS / 1000} s; it may be damaged.`
        : messageOf(error);
    throw new Error(`Cannot export from ${path}. ${problem}`, { cause: error });
  } finally {
    closeSync(file.descriptor);
  }
}

export async function exportEquilibrium(
  path: string,
  options: ExportOptions,
  workerScript: URL,
): Promise<void> {
  const { text, time, stored } = await exportInWorker(workerScript, path, options.time);
  const file = new PendingFile(options.geqdsk, [path]);
  try {
    await file.write(() => writeFileSync(file.temporaryPath, text));
    await file.commit();
  } finally {
    file.discard();
  }
  const seconds = (value: number): number => Number(value.toPrecision(10));
  if (seconds(options.time) > seconds(stored.last)) {
    console.error(`warning: ${options.time} s is after the last stored equilibrium. --time is in seconds.`);
  }
  console.log(
    `Wrote ${options.geqdsk} (COCOS ${GEQDSK_COCOS}) at t = ${seconds(time)} s, the nearest of ` +
      `${stored.count} stored equilibria from ${seconds(stored.first)} to ${seconds(stored.last)} s.`,
  );
}
