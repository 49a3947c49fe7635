// Long work as a generator, which can be run at once or in slices between which a thread stays responsive.
import { nextTask } from '../solver/nextTask';

/** It yields the share that is done. */
export type Work<Result> = Generator<number, Result>;

export interface Slicing {
  signal?: AbortSignal;
  /** Called about every 16 ms, with the share that is done. */
  onProgress?(share: number): void;
}

const SLICE_MS = 16;

/** The same work as a part of a longer one. */
export function* during<Result>(from: number, to: number, work: Work<Result>): Work<Result> {
  let next = work.next();
  for (; !next.done; next = work.next()) yield from + (to - from) * next.value;
  return next.value;
}

export function finish<Result>(work: Work<Result>): Result {
  let next = work.next();
  while (!next.done) next = work.next();
  return next.value;
}

/** Rejects with the signal's reason once it is aborted. */
export async function finishInSlices<Result>(
  work: Work<Result>,
  { signal, onProgress }: Slicing,
): Promise<Result> {
  for (;;) {
    signal?.throwIfAborted();
    const pause = performance.now() + SLICE_MS;
    let next = work.next();
    while (!next.done && performance.now() < pause) next = work.next();
    if (next.done) return next.value;
    onProgress?.(next.value);
    await nextTask();
  }
}
