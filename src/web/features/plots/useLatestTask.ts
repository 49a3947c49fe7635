import { useEffect, useRef, useState } from 'react';

/**
 * Runs `task` whenever it changes, one at a time. Tasks that arrive meanwhile are dropped but for the newest,
 * so slow drawing skips frames rather than falling behind. Returns the last task's error, if it had one.
 */
export function useLatestTask(task: (() => Promise<void>) | null): Error | null {
  const queue = useRef<{ next: typeof task; busy: boolean }>({ next: null, busy: false });
  const [error, setError] = useState<Error | null>(null);

  useEffect(() => {
    const state = queue.current;
    const drain = async (): Promise<void> => {
      state.busy = true;
      while (state.next) {
        const current = state.next;
        state.next = null;
        await current().then(() => setError(null), setError);
      }
      state.busy = false;
    };
    state.next = task;
    if (!state.busy) void drain();
    return () => {
      state.next = null;
    };
  }, [task]);
  return error;
}
