import type { Machine } from '../model/machine';
import type { FluxFrame, FrameLayout, StepOutcome } from '../model/simulation/frame';
import {
  DEFAULT_FLUX_FRAMES,
  type FrameBatch,
  type RunRequest,
  type RunResult,
  type RunStart,
} from '../model/simulation/recording';
import { StepSchedule } from '../model/simulation/schedule';
import type { GridSize, SolverSettings, StepControls } from '../model/simulation/settings';
import { toSolverSettings } from '../model/simulation/toSolver';
import { FrameBatcher } from './frameBatcher';
import { nextTask } from './nextTask';

/** Time between batches, and so the longest wait for a cancellation: about one screen refresh. */
const SLICE_MS = 16;

/** What a run needs of the engine's `PlasmaSolver`. */
export interface Solver {
  start(settings: SolverSettings): {
    readonly layout: FrameLayout;
    readonly rho: Float64Array;
    readonly frame: Float64Array;
    step(controls: StepControls): StepOutcome;
    fluxFrame(): FluxFrame;
  };
}

/** Each host loads the wasm module in its own way. */
export type SolverLoader = (machine: Machine, gridSize: GridSize) => Solver | Promise<Solver>;

/** The run waits for a promise that either method returns. A run that fails at step 0 calls neither. */
export interface RunSink {
  start(start: RunStart): void | Promise<void>;
  /** The first batch is step 0 alone. The sink may keep a batch or transfer it. */
  batch(batch: FrameBatch): void | Promise<void>;
}

/** Runs simulations one after another, keeping the solver's set-up while the machine stays the same. */
export class Simulator {
  private kept?: { identity: string; solver: Solver };
  private latest?: { superseded: AbortController; ended: Promise<unknown> };

  constructor(private readonly loadSolver: SolverLoader) {}

  /** Cancels the run before it, if that is still going. It rejects only where the sink or the host fails. */
  run(request: RunRequest, sink: RunSink, signal?: AbortSignal): Promise<RunResult> {
    const previous = this.latest;
    previous?.superseded.abort();
    const superseded = new AbortController();
    const isCancelled = (): boolean => superseded.signal.aborted || signal?.aborted === true;
    const result = Promise.resolve(previous?.ended).then(() => this.solve(request, sink, isCancelled));
    // A solver that threw may be left in any state.
    this.latest = { superseded, ended: result.catch(() => (this.kept = undefined)) };
    return result;
  }

  /** Does the set-up for a machine ahead of its first run. */
  async prepare(machine: Machine, gridSize: GridSize = 65): Promise<Solver> {
    // By content, since a machine that crosses to a worker is a new object each time.
    const identity = JSON.stringify([gridSize, machine]);
    if (this.kept?.identity === identity) return this.kept.solver;
    const solver = await this.loadSolver(machine, gridSize);
    this.kept = { identity, solver };
    return solver;
  }

  private async solve(request: RunRequest, sink: RunSink, isCancelled: () => boolean): Promise<RunResult> {
    const { machine, input, gridSize = 65, maxFluxFrames = DEFAULT_FLUX_FRAMES } = request;
    const stepCount = input.steps_num;
    const warnings = [...request.warnings];
    const cancelled = (steps: number): RunResult => {
      const reason = `The run was cancelled after ${steps} of ${stepCount} steps.`;
      return { status: 'cancelled', steps, reason, warnings };
    };
    if (isCancelled()) return cancelled(0);

    const simulation = (await this.prepare(machine, gridSize)).start(toSolverSettings(input, machine));
    const schedule = new StepSchedule(input, machine);
    const batcher = new FrameBatcher(simulation.layout.size, machine.coils.length);
    const fluxStride = Math.ceil(stepCount / maxFluxFrames);
    let sliceEnd = 0;

    for (let step = 0; step < stepCount; step++) {
      const outcome = simulation.step(schedule.controlsAt(step));
      warnings.push(...outcome.warnings);
      if (!outcome.ok) {
        if (!batcher.isEmpty) await sink.batch(batcher.take());
        return { status: 'failed', steps: step, reason: outcome.reason, cause: outcome.cause, warnings };
      }
      if (step === 0) {
        await sink.start({ layout: simulation.layout, rho: simulation.rho.slice(), gridSize, stepCount });
      }

      const isLast = step === stepCount - 1;
      const keepsFlux = isLast || step % fluxStride === 0;
      batcher.add(simulation.frame, schedule.signalsAt(step), keepsFlux ? simulation.fluxFrame() : undefined);
      if (isLast) {
        await sink.batch(batcher.take());
      } else if (batcher.isFull || performance.now() >= sliceEnd) {
        await sink.batch(batcher.take());
        await nextTask();
        if (isCancelled()) return cancelled(step + 1);
        sliceEnd = performance.now() + SLICE_MS;
      }
    }
    return { status: 'done', steps: stepCount, reason: null, warnings };
  }
}
