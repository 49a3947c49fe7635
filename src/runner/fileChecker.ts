import { once } from 'node:events';
import { open } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import type { IndexerTask } from '../../workers/indexer';
import type { CheckFile } from '../api/context';
import type { FileCheck } from '../model/fileIndex';

const CHECKS_AT_ONCE = 2;
/** A sound file with a great many datasets stops being listed, and then mapped, well before it could pass for a hang. */
const SHARE_FOR_LISTING = 0.25;

async function runWorker(
  script: URL,
  task: IndexerTask,
  deadlineMs: number,
  signal: AbortSignal,
): Promise<FileCheck> {
  const worker = new Worker(script, { workerData: task, resourceLimits: { maxYoungGenerationSizeMb: 4 } });
  const overdue = new AbortController();
  const stop = (): void => overdue.abort();
  const timer = setTimeout(stop, deadlineMs);
  signal.addEventListener('abort', stop);
  try {
    const [check] = await once(worker, 'message', { signal: overdue.signal });
    return check as FileCheck;
  } catch (error) {
    signal.throwIfAborted();
    if (!overdue.signal.aborted) throw error;
    const detail = `The file could not be read within ${deadlineMs / 1000} s, so it is probably damaged.`;
    return { open: 'check_timed_out', detail };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', stop);
    // An error while it is being ended no longer matters, but unheard it would end the server.
    await worker.on('error', () => {}).terminate();
  }
}

/** Checks each file in a worker of its own, which is ended at the deadline or when the uploader gives up. */
export function fileChecker(script: URL, deadlineMs: number): CheckFile {
  const inTurn = pLimit(CHECKS_AT_ONCE);
  return (path, signal) =>
    inTurn(async () => {
      const file = await open(path);
      try {
        const { size } = await file.stat();
        signal.throwIfAborted();
        const task = { descriptor: file.fd, size, listingMs: deadlineMs * SHARE_FOR_LISTING };
        return await runWorker(script, task, deadlineMs, signal);
      } finally {
        await file.close();
      }
    });
}
