import type { Machine } from '../../model/machine';
import type { HeldValues } from '../changes';
import type { FrameLayout } from '../frame';
import type { StartFindings } from '../messages';
import type { RunSpec } from '../runSpec';
import { resample } from '../track';
import { sampler, type Waveform, type WaveformValue } from '../waveform';
import { Warning, type Status } from './codes';
import type { Address } from './exports';
import type { PlasmaInstance } from './instance';
import { moduleSpec } from './moduleSpec';
import type { Wanted } from './specReader';
import { Task } from './task';

interface Follower extends Wanted {
  at(step: number): WaveformValue | undefined;
  /** What the module holds, so that a value that stays is not written again. Null before the first. */
  written: WaveformValue | undefined | null;
}

/** The frame and the resistive voltages after one impulse, or nothing if it left no equilibrium. */
export type Impulse = (
  channel: number,
  amount: number,
) => { frame: Float64Array; drops: Float64Array } | undefined;

/** A run's side of the module: it feeds the waveforms in, and steps. */
export class RunTask extends Task {
  readonly rho: Float64Array;
  /** The coils' signals in the last step. */
  signals: readonly number[] = [];
  private readonly followers: Follower[];

  constructor(instance: PlasmaInstance, machine: Machine, spec: RunSpec, layout: FrameLayout) {
    super(instance, moduleSpec(spec, machine), layout, 'startRun');
    this.rho = this.instance.view(this.wasm.meshRho(this.address)).slice();
    this.followers = this.tenant.reader.wanted.map((wanted) => ({
      ...wanted,
      at: sampler(wanted.waveform as Waveform<WaveformValue> | undefined, spec.timeStep),
      written: null,
    }));
  }

  step(step: number, held: ReadonlyMap<string, HeldValues[string]>): Status {
    const { wasm } = this;
    for (const follower of this.followers) {
      const value = held.get(follower.path) ?? follower.at(step);
      if (value !== follower.written) this.write(follower, value);
    }
    return wasm.step(this.address);
  }

  /** Whether a waveform had a value in the last step. */
  wasGiven(path: string): boolean {
    return this.followers.some((follower) => follower.path === path && follower.written !== undefined);
  }

  private write(follower: Follower, value: WaveformValue | undefined): void {
    const { numbers } = this.instance;
    const at = follower.into / 8;
    if (typeof value !== 'object') numbers[at] = value ?? NaN;
    else numbers.set('rho' in value ? resample(value, this.instance.view(follower.rho!)) : value, at);
    if (follower.path === 'signals') this.signals = value as number[];
    follower.written = value;
  }

  warnings(): Exclude<Warning, Warning.count>[] {
    const bits = this.wasm.warnings(this.address);
    return Array.from({ length: Warning.count }, (_, bit) => bit).filter((bit) => bits & (1 << bit));
  }

  /** What step 0 found that the input did not give. */
  startFindings(): StartFindings {
    const { wasm, instance, address } = this;
    const read = (vector: Address): number[] => Array.from(instance.view(vector));
    const [r, z] = read(wasm.abandonedAxis(address));
    return {
      radialField: wasm.artificialField(address, 0),
      verticalField: wasm.artificialField(address, 1),
      trim: read(wasm.trimCurrents(address)),
      abandonedAxis: [r, z],
      radialPattern: read(wasm.steeringPattern(address, 0)),
      verticalPattern: read(wasm.steeringPattern(address, 1)),
    };
  }

  copyMemory(): Uint8Array<ArrayBuffer> {
    return this.instance.copyHeap();
  }

  /** The memory must be that of a task with the same spec, machine and module. */
  replaceMemory(bytes: Uint8Array): void {
    this.instance.replaceHeap(bytes);
  }

  /** `read` sees the plasma in the requested shape, if one is found. Afterwards the run is as it was, to the bit. */
  inOtherShape<Result>(request: object, read: () => Result): Result | undefined {
    const before = this.copyMemory();
    try {
      return this.wasm.changeShape(this.address, this.tenant.reader.add(request)) ? read() : undefined;
    } finally {
      this.replaceMemory(before);
    }
  }

  /** Each impulse meets the present state with its feedback off. Afterwards the run is as it was, to the bit. */
  probing<Result>(work: (impulse: Impulse) => Result): Result {
    const before = this.copyMemory();
    const prober = this.wasm.beginProbing(this.address);
    const answer: Impulse = (channel, amount) => {
      if (!this.wasm.probe(this.address, prober, channel, amount)) return undefined;
      const drops = this.instance.view(this.wasm.resistiveDrops(prober)).slice();
      return { frame: this.latestFrame.slice(), drops };
    };
    try {
      const settled = answer(0, 0) && this.copyMemory();
      return work((channel, amount) => {
        if (!settled) return undefined;
        this.replaceMemory(settled);
        return answer(channel, amount);
      });
    } finally {
      this.replaceMemory(before);
    }
  }
}
