import { chunk, groupBy } from 'es-toolkit/array';
import type { Point } from '../../model/geometry/curves';
import type { Machine } from '../../model/machine';
import type { HeldValues } from '../changes';
import type { FrameLayout } from '../frame';
import type { LastMoments } from '../handicaps';
import type { StartFindings } from '../messages';
import type { RunSpec } from '../runSpec';
import { resample } from '../track';
import { sampler, steadyFrom, type Waveform, type WaveformValue } from '../waveform';
import { Warning, type Status } from './codes';
import type { Address } from './exports';
import type { PlasmaInstance } from './instance';
import { moduleSpec } from './moduleSpec';
import type { Wanted } from './specReader';
import { Task } from './task';

interface Follower extends Wanted {
  at(step: number): WaveformValue | undefined;
  steadyFrom: number;
  /** What the module holds, so that a value that stays is not written again. Null before the first. */
  written: WaveformValue | undefined | null;
}

export interface PositionLoop {
  /** The open loop at rising angular frequencies [rad/s]. */
  response: { omega: number; real: number; imaginary: number }[];
  isStable: boolean;
  /** For which any gains are stable [s]. */
  longestDelay: number;
  /** Not zero for each coil that it drives. */
  pattern: number[];
}

/** The frame, the resistive voltages and the coils' linked fluxes after one impulse, or nothing if it left no equilibrium. */
export type Impulse = (
  channel: number,
  amount: number,
) => Record<'frame' | 'drops' | 'linkages', Float64Array> | undefined;

/** A run's side of the module: it feeds the waveforms in, and steps. */
export class RunTask extends Task {
  readonly rho: Float64Array;
  /** The coils' signals in the last step. */
  signals: readonly number[] = [];
  private readonly followers: Follower[];
  private readonly byPath: Record<string, Follower[] | undefined>;
  /** Those that may change in the next step. Most waveforms are steady, such as those of idle heaters. */
  private awake: Set<Follower>;

  constructor(instance: PlasmaInstance, machine: Machine, spec: RunSpec, layout: FrameLayout) {
    super(instance, moduleSpec(spec, machine, layout), layout, 'startRun');
    this.rho = this.instance.view(this.wasm.meshRho(this.address)).slice();
    this.followers = this.tenant.reader.wanted.map((wanted) => ({
      ...wanted,
      at: sampler(wanted.waveform as Waveform<WaveformValue> | undefined, spec.timeStep),
      steadyFrom: steadyFrom(wanted.waveform, spec.timeStep),
      written: null,
    }));
    this.byPath = groupBy(this.followers, ({ path }) => path);
    this.awake = new Set(this.followers);
  }

  /**
   * @param step must not fall, unless the memory has been replaced
   * @param additions of the user's controllers. A list takes its waveform's place.
   */
  step(
    step: number,
    held: ReadonlyMap<string, HeldValues[string]>,
    additions?: ReadonlyMap<string, number | number[]>,
  ): Status {
    const { wasm } = this;
    let isInterrupted = false;
    this.wake(held);
    if (additions) this.wake(additions);
    for (const follower of this.awake) {
      const own = held.get(follower.path);
      const given = own ?? follower.at(step);
      const added = additions?.get(follower.path);
      if (own === undefined && added === undefined && step >= follower.steadyFrom)
        this.awake.delete(follower);
      const value =
        typeof added === 'number' ? ((given as number | undefined) ?? 0) + added : (added ?? given);
      if (value === follower.written) continue;
      follower.written = value;
      if (follower.path === 'signals') this.signals = value as number[];
      const list = this.listOf(follower, value);
      if (this.holds(follower, list)) continue;
      if (!isInterrupted) wasm.interrupt(this.address);
      isInterrupted = true;
      this.instance.numbers.set(list, follower.into / 8);
    }
    return wasm.step(this.address, step);
  }

  private wake(values: ReadonlyMap<string, unknown>): void {
    for (const path of values.keys())
      for (const follower of this.byPath[path] ?? []) this.awake.add(follower);
  }

  /** Whether a waveform had a value in the last step. */
  wasGiven(path: string): boolean {
    const { numbers } = this.instance;
    return this.followers.some((each) => each.path === path && !Number.isNaN(numbers[each.into / 8]));
  }

  private listOf({ rho }: Follower, value: WaveformValue | undefined): readonly number[] {
    if (typeof value !== 'object') return [value ?? NaN];
    return 'rho' in value ? resample(value, this.instance.view(rho!)) : value;
  }

  /** By its numbers, so that it does not matter how an input was given. */
  private holds({ into }: Follower, list: readonly number[]): boolean {
    const { numbers } = this.instance;
    for (let i = 0; i < list.length; i++) {
      const held = numbers[into / 8 + i];
      if (held !== list[i] && !(Number.isNaN(held) && Number.isNaN(list[i]))) return false;
    }
    return true;
  }

  /** The work meets the discharge at the last step, also within a stride. Afterwards the run is as it was, to the bit. */
  private aside<Result>(work: () => Result): Result {
    const before = this.copyMemory();
    try {
      this.wasm.interrupt(this.address);
      return work();
    } finally {
      this.replaceMemory(before);
    }
  }

  override lastClosedSurface(points: number): Point[] {
    const trace = (): Point[] => super.lastClosedSurface(points);
    return this.wasm.isAhead(this.address) ? this.aside(trace) : trace();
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

  /** How the loops and supplies stood when a step failed. */
  lastMoments(): Pick<LastMoments, 'saturatedTimes' | 'isLoopUnstable'> {
    const { wasm, instance, address } = this;
    return {
      saturatedTimes: Array.from(instance.view(wasm.saturatedTimes(address))),
      isLoopUnstable: wasm.isLoopUnstable(address, 1) !== 0,
    };
  }

  /** A position loop as its gains were chosen, or nothing if there is none. The run stays as it was. */
  positionLoop(axis: 'radial' | 'vertical'): PositionLoop | undefined {
    const { wasm, instance, address } = this;
    const isVertical = Number(axis === 'vertical');
    return this.aside(() => {
      const response = chunk(Array.from(instance.view(wasm.openLoop(address, isVertical))), 3);
      if (response.length === 0) return undefined;
      return {
        response: response.map(([omega, real, imaginary]) => ({ omega, real, imaginary })),
        isStable: wasm.isLoopUnstable(address, isVertical) === 0,
        longestDelay: wasm.longestDelay(address, isVertical),
        pattern: Array.from(instance.view(wasm.steeringPattern(address, isVertical))),
      };
    });
  }

  /** [1/s] Of the loops on current and shape, or NaN. */
  get shapeSpeed(): number {
    return this.wasm.shapeSpeed(this.address);
  }

  copyMemory(): Uint8Array<ArrayBuffer> {
    return this.instance.copyHeap();
  }

  /** The memory must be that of a task with the same spec, machine and module. */
  replaceMemory(bytes: Uint8Array): void {
    this.instance.replaceHeap(bytes);
    for (const follower of this.followers) follower.written = null;
    this.awake = new Set(this.followers);
  }

  /** `read` sees the plasma in the requested shape, if one is found. Afterwards the run is as it was, to the bit. */
  inOtherShape<Result>(request: object, read: () => Result): Result | undefined {
    return this.aside(() =>
      this.wasm.changeShape(this.address, this.tenant.reader.add(request)) ? read() : undefined,
    );
  }

  /** See wasm/plasma/design/programme.ts. */
  programme(request: object): Float64Array {
    const { wasm, instance } = this;
    return instance.withScratch(() =>
      instance.view(wasm.programme(this.address, this.tenant.reader.add(request))).slice(),
    );
  }

  /** Each impulse meets the present state with its feedback off. Afterwards the run is as it was, to the bit. */
  probing<Result>(work: (impulse: Impulse) => Result): Result {
    return this.aside(() => {
      const prober = this.wasm.beginProbing(this.address);
      const answer: Impulse = (channel, amount) => {
        if (!this.wasm.probe(this.address, prober, channel, amount)) return undefined;
        const drops = this.instance.view(this.wasm.resistiveDrops(prober)).slice();
        const linkages = this.instance.view(this.wasm.coilLinkages(prober)).slice();
        return { frame: this.latestFrame.slice(), drops, linkages };
      };
      const settled = answer(0, 0) && this.copyMemory();
      return work((channel, amount) => {
        if (!settled) return undefined;
        this.replaceMemory(settled);
        return answer(channel, amount);
      });
    });
  }
}
