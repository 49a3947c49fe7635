import { setTimeout as sleep } from 'node:timers/promises';
import { Unavailable } from '../store/failures';

const RETRY_MS = 1000;

/** Resolves early, and without an error, once `signal` is aborted. */
export function pause(signal: AbortSignal): Promise<void> {
  return sleep(RETRY_MS, undefined, { signal }).catch(() => {});
}

/** Repeats `work` while the database or the file store is away, until `signal` is aborted. */
export async function patiently<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Unavailable) || signal.aborted) throw error;
      await pause(signal);
    }
  }
}
