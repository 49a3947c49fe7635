import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import { Unavailable } from '../store/failures';

const RETRY_MS = 1000;

/** Resolves early, and without an error, once `signal` is aborted. */
export function pause(signal: AbortSignal): Promise<void> {
  return sleep(RETRY_MS, undefined, { signal }).catch(() => {});
}

/** Repeats `work` while the database or the file store is away, until `signal` is aborted. */
export function patiently<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
  // Given the signal, p-retry would skip the one try that a stopping process still has to make.
  return pRetry(work, {
    retries: Infinity,
    minTimeout: RETRY_MS,
    factor: 1,
    shouldRetry: ({ error }) => error instanceof Unavailable && !signal.aborted,
  });
}
