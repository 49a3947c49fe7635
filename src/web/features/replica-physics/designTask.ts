import type { Remote } from 'comlink';
import { useEffect, useMemo, useRef } from 'react';
import type { DesignWorker } from '../../../../workers/design';
import { guarded } from '../../ui/guardedWorker';

/** Gives the work a worker of its own, and ends that when the work is done or the signal aborts. */
export async function inDesignWorker<Result>(
  signal: AbortSignal,
  work: (worker: Remote<DesignWorker>) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const worker = new Worker(new URL('../../../../workers/design.ts', import.meta.url), { type: 'module' });
  const aborted = new Promise<never>((_, reject) =>
    signal.addEventListener('abort', () => reject(signal.reason)),
  );
  try {
    return await Promise.race([work(guarded<DesignWorker>(worker, 'fitting')), aborted]);
  } finally {
    worker.terminate();
  }
}

export const isCancellation = (error: Error): boolean => error.name === 'AbortError';

/** One task at a time: starting the next cancels the last, and so does leaving the page. */
export function useCancellation(): { start(): AbortSignal; cancel(): void } {
  const running = useRef<AbortController>(undefined);
  const controls = useMemo(
    () => ({
      start(): AbortSignal {
        running.current?.abort();
        return (running.current = new AbortController()).signal;
      },
      cancel: (): void => running.current?.abort(),
    }),
    [],
  );
  useEffect(() => controls.cancel, [controls]);
  return controls;
}
