import type { FluxFrame } from './equilibrium';
import type { PassedLimit } from './limits';

export interface StoredFlux extends FluxFrame {
  step: number;
}

/** Consecutive steps. It is plain data, and owns its memory. */
export interface FrameBatch {
  /** That the run had passed by its end. */
  limits?: readonly PassedLimit[];
  firstStep: number;
  count: number;
  /** `count` frames, end to end. */
  frames: Float64Array;
  /** For each step, one requested signal a coil. */
  signals: Float64Array;
  fluxFrames: StoredFlux[];
}

/** The buffers to transfer when a batch is posted. */
export function batchBuffers({ frames, signals, fluxFrames }: FrameBatch): ArrayBuffer[] {
  const arrays = [frames, signals, ...fluxFrames.map(({ psi }) => psi)];
  return arrays.map(({ buffer }) => buffer as ArrayBuffer);
}

const BATCH_STEPS = 256;

/** Gathers consecutive steps into batches. */
export class FrameBatcher {
  private readonly frames: Float64Array;
  private readonly signals: Float64Array;
  private fluxFrames: StoredFlux[] = [];
  private count = 0;

  constructor(
    private readonly frameSize: number,
    private readonly coils: number,
    private firstStep = 0,
  ) {
    this.frames = new Float64Array(BATCH_STEPS * frameSize);
    this.signals = new Float64Array(BATCH_STEPS * coils);
  }

  get isFull(): boolean {
    return this.count === BATCH_STEPS;
  }

  get isEmpty(): boolean {
    return this.count === 0;
  }

  add(frame: Float64Array, signals: ArrayLike<number>, flux?: FluxFrame): void {
    this.frames.set(frame, this.count * this.frameSize);
    this.signals.set(signals, this.count * this.coils);
    if (flux) this.fluxFrames.push({ ...flux, step: this.firstStep + this.count });
    this.count++;
  }

  take(): FrameBatch {
    const { firstStep, count, fluxFrames } = this;
    this.firstStep += count;
    this.count = 0;
    this.fluxFrames = [];
    const frames = this.frames.slice(0, count * this.frameSize);
    return { firstStep, count, frames, signals: this.signals.slice(0, count * this.coils), fluxFrames };
  }
}
