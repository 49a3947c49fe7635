// What a run hands to whoever records or shows it. All of it is plain data that can cross to a worker.
import type { Machine } from '../machine';
import type { FailureCause, FluxFrame, FrameLayout } from './frame';
import type { CheckedInput } from './readInput';
import type { GridSize } from './settings';

/** Flux maps that a run keeps unless asked for more. At 65 × 65 they fill 34 MB. */
export const DEFAULT_FLUX_FRAMES = 1000;

export interface RunRequest extends CheckedInput {
  machine: Machine;
  /** 65 if absent. */
  gridSize?: GridSize;
  /** The most evenly spaced flux maps to keep, besides the last. */
  maxFluxFrames?: number;
}

/** What holds for all frames of a run. */
export interface RunStart {
  layout: FrameLayout;
  /** The profiles' points: the root of normalised toroidal flux. */
  rho: Float64Array;
  gridSize: GridSize;
  /** Steps that the run will take if nothing stops it. */
  stepCount: number;
}

export interface StoredFlux extends FluxFrame {
  step: number;
}

/** Consecutive steps. The run's progress is `(firstStep + count) / stepCount`. */
export interface FrameBatch {
  firstStep: number;
  count: number;
  /** `count` frames, end to end. */
  frames: Float64Array;
  /** For each step, one requested signal a coil, in the units of the input. */
  signals: Float64Array;
  fluxFrames: StoredFlux[];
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
}

/** The buffers to transfer when a batch is posted. The batch owns them all. */
export function batchBuffers({ frames, signals, fluxFrames }: FrameBatch): ArrayBuffer[] {
  const arrays = [frames, signals, ...fluxFrames.map(({ psi }) => psi)];
  return arrays.map(({ buffer }) => buffer as ArrayBuffer);
}
