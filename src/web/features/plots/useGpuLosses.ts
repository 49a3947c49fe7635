import { useSyncExternalStore } from 'react';
import { renderWorker } from './workers';

const listeners = new Set<() => void>();
let losses = 0;
let watching: Promise<void> | undefined;

async function watch(): Promise<void> {
  for (;;) {
    await renderWorker().nextLoss();
    losses++;
    for (const listener of listeners) listener();
  }
}

function subscribe(listener: () => void): () => void {
  // Should the worker have failed, the plots say so.
  watching ??= watch().catch(() => {});
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** How often the render worker has lost its context, as when a driver is reset or a laptop wakes. */
export function useGpuLosses(): number {
  return useSyncExternalStore(subscribe, () => losses);
}
