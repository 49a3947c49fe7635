// What a measurement is given, and the ways of timing that they share.
import { median } from 'd3-array';
import { createElement, type ReactNode } from 'react';
import type { BenchResults } from '../../../model/platform/benchmark';

export interface Bench {
  signal: AbortSignal;
  /** Puts this on the stage, in place of what was there. */
  show(content: ReactNode): void;
  add(results: Partial<BenchResults>): void;
}

/** [px] */
export const STAGE = { width: 1000, height: 600 };

const WARM_UP = 10;
const SAMPLES = 15;
/** A slow peer gets fewer samples [ms]. */
const TIME_LIMIT = 5000;
const LEAST_SAMPLES = 3;

export async function nextFrame(signal: AbortSignal): Promise<void> {
  await new Promise(requestAnimationFrame);
  signal.throwIfAborted();
}

/** The median time that `redraw` takes [ms]. Each picture is given time to reach the screen before the next. */
export async function timeRedraws(
  signal: AbortSignal,
  redraw: (frame: number) => Promise<unknown>,
): Promise<number> {
  const times: number[] = [];
  for (let frame = 0, spent = 0; times.length < (spent > TIME_LIMIT ? LEAST_SAMPLES : SAMPLES); frame++) {
    for (let wait = 0; wait < 3; wait++) await nextFrame(signal);
    // The browser finishes its own frame first.
    await new Promise((resume) => setTimeout(resume));
    const start = performance.now();
    await redraw(frame);
    if (frame >= WARM_UP) spent += times[times.push(performance.now() - start) - 1];
  }
  return median(times)!;
}

/** An empty element on the stage, for a peer to draw in. */
export function emptyElement({ show }: Bench, key: string): Promise<HTMLDivElement> {
  return new Promise((resolve) =>
    show(
      createElement('div', {
        key,
        ref: (element: HTMLDivElement | null) => void (element && resolve(element)),
      }),
    ),
  );
}
