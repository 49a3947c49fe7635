import { debounce } from 'es-toolkit/compat';

const QUIET_MS = 1000;
const MAX_WAIT_MS = 15_000;

export interface DebouncedSave {
  (): void;
  /** Sends what is waiting now, and resolves once the last save has ended. */
  flush(): Promise<void>;
}

/** Saves the first edit at once, then the latest after a quiet second, and at least every 15 seconds. */
export function debouncedSave(save: () => Promise<void>): DebouncedSave {
  let lastSave = Promise.resolve();
  const debounced = debounce(() => void (lastSave = save()), QUIET_MS, {
    leading: true,
    trailing: true,
    maxWait: MAX_WAIT_MS,
  });
  return Object.assign(() => debounced(), {
    flush() {
      debounced.flush();
      return lastSave;
    },
  });
}
