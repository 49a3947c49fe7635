import type { FluxFrame } from '../model/simulation/frame';
import type { FrameBatch, StoredFlux } from '../model/simulation/recording';

const BATCH_STEPS = 256;

/** Gathers consecutive steps into batches that own their memory. */
export class FrameBatcher {
  private readonly frames: Float64Array;
  private readonly signals: Float64Array;
  private fluxFrames: StoredFlux[] = [];
  private firstStep = 0;
  private count = 0;

  constructor(
    private readonly frameSize: number,
    private readonly coils: number,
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

  add(frame: Float64Array, signals: readonly number[], flux?: FluxFrame): void {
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
