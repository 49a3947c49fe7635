// Takes a run's steps, and hands them in batches to whoever records or shows them.
import { rounded } from '../model/text/digits';
import type { FrameLayout } from './frame';
import { FrameBatcher, type FrameBatch } from './frameBatcher';
import type { FailureCause } from './messages';
import { nextTask } from './nextTask';
import type { Run } from './run';
import type { GridSize } from './runSpec';

/** Flux maps that a run keeps unless asked for more. At 65 × 65 they fill 34 MB. */
export const DEFAULT_FLUX_FRAMES = 1000;
/** Time between batches, and so the longest wait for a cancellation: about one screen refresh. */
const SLICE_MS = 16;

/** What holds for all frames of a run. */
export interface RunStart {
  layout: FrameLayout;
  /** The profiles' points: the root of normalised toroidal flux. */
  rho: Float64Array;
  gridSize: GridSize;
  /** Steps that the run will take if nothing stops it. */
  stepCount: number;
}

export interface RunResult {
  status: 'done' | 'failed' | 'cancelled';
  /** Steps completed, counting step 0. */
  steps: number;
  /** Why the run stopped early; null when it is done. */
  reason: string | null;
  /** Set where the plasma or the solver failed. */
  cause?: FailureCause;
  /** The input's, then the solver's. */
  warnings: string[];
  /** See `Run.derivedDensity`. */
  derivedDensity?: number;
}

/** The run waits for a promise that either method returns. A run that fails at step 0 calls neither. */
export interface RunSink {
  start(start: RunStart): void | Promise<void>;
  /** The first batch is one step alone. The sink may keep a batch or transfer it. */
  batch(batch: FrameBatch): void | Promise<void>;
}

export interface RecordOptions {
  /** The most evenly spaced flux maps to keep, besides the last. With 0 there are none. */
  maxFluxFrames?: number;
  signal?: AbortSignal;
}

export function startOf({ layout, rho, gridSize, spec }: Run): RunStart {
  return { layout, rho: rho.slice(), gridSize, stepCount: spec.steps };
}

function resultOf({ steps, spec, failure, warnings, derivedDensity }: Run): RunResult {
  if (failure) return { status: 'failed', steps, ...failure, warnings, derivedDensity };
  if (steps >= spec.steps) return { status: 'done', steps, reason: null, warnings, derivedDensity };
  return {
    status: 'cancelled',
    steps,
    reason: `The run was cancelled after ${steps} of ${spec.steps} steps.`,
    warnings,
  };
}

/** Takes the steps up to the one nearest a time [s]. It rejects if the run fails or ends first, or is cancelled. */
export async function stepTo(
  run: Run,
  time: number,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?(share: number): void } = {},
): Promise<void> {
  const { timeStep, steps } = run.spec;
  const last = Math.round(time / timeStep);
  if (!(last < steps))
    throw new RangeError(`The run ends at ${rounded((steps - 1) * timeStep)} s, before ${time} s.`);
  while (run.steps <= last) {
    const sliceEnd = performance.now() + SLICE_MS;
    while (run.steps <= last && performance.now() < sliceEnd)
      if (!run.step()) throw new Error(run.failure!.reason);
    onProgress?.(run.steps / (last + 1));
    await nextTask();
    signal?.throwIfAborted();
  }
}

/** A cancelled run can be recorded again, and goes on. It rejects only where the sink or the host fails. */
export async function recordRun(run: Run, sink: RunSink, options: RecordOptions = {}): Promise<RunResult> {
  const { maxFluxFrames = DEFAULT_FLUX_FRAMES, signal } = options;
  if (signal?.aborted) return resultOf(run);
  const batcher = new FrameBatcher(run.layout.size, run.machine.coils.length, run.steps);
  const fluxStride = Math.ceil(run.spec.steps / maxFluxFrames);
  const take = (): FrameBatch => ({ ...batcher.take(), limits: structuredClone(run.limits) });
  let sliceEnd = 0;
  for (const step of run) {
    if (step === 0) await sink.start(startOf(run));
    const isLast = step === run.spec.steps - 1;
    const keepsFlux = maxFluxFrames > 0 && (isLast || step % fluxStride === 0);
    batcher.add(run.frame, run.signals, keepsFlux ? run.fluxFrame() : undefined);
    if (isLast || (!batcher.isFull && performance.now() < sliceEnd)) continue;
    await sink.batch(take());
    await nextTask();
    if (signal?.aborted) break;
    sliceEnd = performance.now() + SLICE_MS;
  }
  if (!batcher.isEmpty) await sink.batch(take());
  return resultOf(run);
}
