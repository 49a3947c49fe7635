import { once } from 'node:events';
import { closeSync, writeFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import type { ExporterTask } from '../../workers/exporter';
import type { GeqdskExport } from '../jobs/exportGeqdsk';
import { GEQDSK_COCOS } from '../model/equilibrium/geqdsk';
import type { ExportOptions } from './export';
import { fileError, messageOf, openOrdinaryFile, PendingFile } from './files';

/** A damaged file can make the HDF5 library spin for ever, and only a worker can be stopped from outside. */
const DEADLINE_MS = 30_000;

function openFile(path: string): Omit<ExporterTask, 'time'> {
  const file = openOrdinaryFile(path);
  if (file.size > 0) return file;
  closeSync(file.descriptor);
  throw fileError('read', path, 'it is empty');
}

async function exportInWorker(script: URL, path: string, time: number): Promise<GeqdskExport> {
  const task: ExporterTask = { ...openFile(path), time };
  const worker = new Worker(script, {
    workerData: task,
    stderr: true,
  });
  const deadline = AbortSignal.timeout(DEADLINE_MS);
  try {
    const [result] = await once(worker, 'message', { signal: deadline });
    return result as GeqdskExport;
  } catch (error) {
    const problem = deadline.aborted
      ? `Reading it took over ${DEADLINE_MS / 1000} s; it may be damaged.`
      : messageOf(error);
    throw new Error(`Cannot export from ${path}. ${problem}`, { cause: error });
  } finally {
    await worker.terminate();
    closeSync(task.descriptor);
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
