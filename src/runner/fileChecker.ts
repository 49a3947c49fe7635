import { open } from 'node:fs/promises';
import pLimit from 'p-limit';
import type { IndexerWorker } from '../../workers/indexer';
import type { CheckFile } from '../api/context';
import { Thread, WorkerTimeout } from './workerPool';

const CHECKS_AT_ONCE = 2;
/** A sound file with a great many datasets stops being listed and mapped well before it could pass for a hang. */
const SHARE_FOR_WORK = 0.7;

/** Checks each file in a worker of its own, which is ended at the deadline or when the uploader gives up. */
export function fileChecker(script: URL, deadlineMs: number): CheckFile {
  const inTurn = pLimit(CHECKS_AT_ONCE);
  return (path, signal) =>
    inTurn(async () => {
      const file = await open(path);
      try {
        const opened = { descriptor: file.fd, size: (await file.stat()).size };
        signal.throwIfAborted();
        const endsAt = Date.now() + deadlineMs * SHARE_FOR_WORK;
        const thread = new Thread<IndexerWorker>(script, { resourceLimits: { maxYoungGenerationSizeMb: 4 } });
        return await thread.lastCall((api) => api.check(opened, endsAt), deadlineMs, signal);
      } catch (error) {
        if (!(error instanceof WorkerTimeout)) throw error;
        const detail = `The file could not be read within ${deadlineMs / 1000} s, so it is probably damaged.`;
        return { open: 'check_timed_out', detail };
      } finally {
        await file.close();
      }
    });
}
