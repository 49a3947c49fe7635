import { omit } from 'es-toolkit/object';
import type { Point } from '../model/geometry/curves';
import type { TargetShape } from '../model/geometry/targetShape';
import type { Machine } from '../model/machine';
import { Status } from './bridge/codes';
import type { PlasmaInstance } from './bridge/instance';
import { RunTask, type PositionLoop } from './bridge/runTask';
import { readChanges, type HeldValues } from './changes';
import { CheckpointError, writeCheckpoint, type Checkpoint, type Progress } from './checkpoint';
import { equilibriumOf, type Equilibrium, type FluxFrame } from './equilibrium';
import { frameLayout, pointsOf, Scalar, slice, type FrameLayout } from './frame';
import { describeHandicaps } from './handicaps';
import { describeLimit, limitWatcher, type LimitWatcher, type PassedLimit } from './limits';
import { linearise } from './linearise';
import type { LinearModel } from './linearModel';
import { withSupplies, type Plant } from './linearSupplies';
import {
  describeFailure,
  describeOverflow,
  describeOverlap,
  describeWarning,
  type Circumstances,
  type Failure,
} from './messages';
import { OwnControllers } from './ownControllers';
import { readResult, readResults, type FrameKey, type ResultName, type Results } from './results';
import type { Changes, GridSize, RunSpec } from './runSpec';
import { boundaryOf } from './shapeFit';
import { fitFirstSignals, fitLaterSignals, type ChangeTarget, type SignalFit } from './signalFit';
import { farFromGuess, impossibleDensity, impossibleTemperature, rescaledTables } from './slips';
import { overlappedSolid, type Solid } from './solids';
import { suppliesOf } from './supplies';

/** A discharge, one step after another. Step 0 solves the first equilibrium, and step n lies at n × `timeStep`. */
export class Run implements FrameKey {
  readonly layout: FrameLayout;
  /** The profiles' points: the root of normalised toroidal flux, from 0 to 1. */
  readonly rho: Float64Array;
  private readonly task: RunTask;
  private readonly watchLimits: LimitWatcher;
  private readonly own?: OwnControllers;
  private model?: Plant;
  private held = new Map<string, HeldValues[string]>();
  /** @internal */
  progress: Progress;

  /** @internal Get one from `startRun` or `Solver.start`. */
  constructor(
    private readonly instance: PlasmaInstance,
    readonly machine: Machine,
    readonly gridSize: GridSize,
    private readonly solids: readonly Solid[],
    readonly spec: RunSpec,
    warnings: readonly string[],
  ) {
    this.progress = { steps: 0, notes: [...warnings], limits: [], controllers: [] };
    this.layout = frameLayout(machine, spec);
    this.watchLimits = limitWatcher(machine, spec, this.layout);
    if (spec.controllers.own) this.own = new OwnControllers(spec, machine, this.layout);
    this.task = new RunTask(instance, machine, spec, this.layout);
    this.rho = this.task.rho;
  }

  /** Steps that have succeeded, and so the number of the next. */
  get steps(): number {
    return this.progress.steps;
  }

  /** Why the run can go no further, once a step has failed. */
  get failure(): Failure | undefined {
    return this.progress.failure;
  }

  /** Whole sentences: the input's, then the solver's, then one for each limit. */
  get warnings(): string[] {
    return [...this.progress.notes, ...this.limits.map(describeLimit)];
  }

  /** [1/m³] The average density of step 0, if the input gave none and it is p/(Te + Ti). */
  get derivedDensity(): number | undefined {
    return this.progress.derivedDensity;
  }

  /** The operating limits that it has passed so far. */
  get limits(): readonly PassedLimit[] {
    return this.progress.limits;
  }

  /** The last good step's numbers, or NaN if there is none. The next step overwrites it. */
  get frame(): Float64Array {
    return this.task.frame;
  }

  /** What the coils were asked for in the last step. */
  get signals(): readonly number[] {
    return this.task.signals;
  }

  /**
   * Takes the next step, also past the spec's last. Bad changes throw an `InputError`, and leave the run as it was.
   * @returns whether it succeeded
   */
  step(changes?: Changes): boolean {
    const { progress, task } = this;
    if (progress.failure) return false;
    if (changes) {
      for (const [path, value] of Object.entries(readChanges(changes, this.spec, this.machine)))
        this.held.set(path, value);
    }
    this.model = undefined;
    const status = task.step(progress.steps, this.held, this.own?.additions(progress.controllers));
    if (progress.steps === 0) {
      const standIns = task.warnings().map((warning) => describeWarning(warning, this.circumstances()));
      progress.notes.push(...standIns);
      [progress.standIn] = standIns;
    }
    progress.failure =
      status === Status.ok ? this.objection(task.latestFrame) : describeFailure(status, this.circumstances());
    if (progress.failure) {
      if (progress.steps > 0)
        progress.failure.reason = [progress.failure.reason, ...this.handicaps()].join(' ');
      return false;
    }
    this.watchLimits(progress.limits, task.readFrame());
    const overflowed = this.own?.observe(progress.controllers, progress.steps, this.frame);
    if (overflowed) progress.failure = describeOverflow(overflowed, this.circumstances());
    if (progress.steps++ === 0) {
      const { start, plasma } = this.spec;
      if (this.derivesDensity) progress.derivedDensity = this.frame[Scalar.averageDensity];
      progress.notes.push(
        ...farFromGuess(start, this.frame),
        ...rescaledTables(start, () => this.fluxFrame(), plasma.kind === 'kinetic' && !this.derivesDensity),
      );
    }
    return true;
  }

  /** @internal Reaches a later step in one stride. Only a guided run may, since the frame's rates take it for one step. */
  leapTo(step: number): boolean {
    this.progress.steps = step;
    return this.step();
  }

  /** @internal For a guided run, also one that has failed. */
  programme(request: object): Float64Array {
    return this.task.programme(request);
  }

  /** Takes the steps that remain, and gives the number of each that succeeds. */
  *[Symbol.iterator](): Generator<number, void, undefined> {
    while (this.steps < this.spec.steps && this.step()) yield this.steps - 1;
  }

  /** One result of the last good step. */
  read<Name extends ResultName>(name: Name): Results[Name] {
    return readResult(name, this.frame, this);
  }

  results(): Results {
    return readResults(this.frame, this);
  }

  equilibrium(): Equilibrium {
    return equilibriumOf(this.frame, this.fluxFrame(), this, this.spec.start.fieldRadius);
  }

  /** @internal */
  fluxFrame(): FluxFrame {
    return this.solved.fluxFrame(this.gridSize);
  }

  /** At equal angles about the axis from the outboard side. */
  lastClosedSurface(points: number): Point[] {
    return this.solved.lastClosedSurface(points);
  }

  /** The last closed surface, finely, with the X-points that are its corners. */
  boundary(): TargetShape {
    return boundaryOf(this.solved);
  }

  /** The open-loop state-space model about the last step. It changes nothing, and is kept until the next step. */
  linearModel(): LinearModel {
    return structuredClone(withSupplies(this.plant(), suppliesOf(this.machine, this.spec)));
  }

  /** @internal The same without the supplies. */
  plant(): Plant {
    return (this.model ??= linearise(this.solved, this.instance, this));
  }

  /** @internal */
  positionLoop(axis: 'radial' | 'vertical'): PositionLoop | undefined {
    return this.solved.positionLoop(axis);
  }

  /** @internal */
  get shapeSpeed(): number {
    return this.solved.shapeSpeed;
  }

  /**
   * The signals nearest the last step's that give its plasma another shape, with the same current and flux at its
   * boundary. Before step 0, those that start the run in that shape. It changes nothing.
   */
  fitShape(target: ChangeTarget): SignalFit {
    if (this.steps > 0) return fitLaterSignals(this.solved, this, target);
    if ([target.rampTime, target.plasmaCurrent, target.near].some((given) => given !== undefined))
      return { ok: false, reason: 'rampTime, plasmaCurrent and near need a run that has taken a step.' };
    return fitFirstSignals(
      this.instance,
      this,
      this.spec,
      target,
      (spec) => new Run(this.instance, this.machine, this.gridSize, this.solids, spec, []),
    );
  }

  /** All that `restoreRun` needs to go on from here, to the bit. */
  save(): Promise<Uint8Array> {
    const { machine, gridSize, spec } = this;
    return writeCheckpoint({ machine, gridSize, spec }, this.checkpoint());
  }

  /** @internal */
  checkpoint(): Checkpoint {
    const { task, progress, frame, signals, held } = this;
    const state = structuredClone({ maker: this.maker, ...progress, frame, signals, held: [...held] });
    return { state, memory: task.copyMemory() };
  }

  /** @internal Whether it was made by this version of the solver. */
  canResume({ state }: Pick<Checkpoint, 'state'>): boolean {
    return state.maker === this.maker;
  }

  /** @internal Goes on from a checkpoint of a run with the same spec and machine. */
  resume(checkpoint: Checkpoint): void {
    if (!this.canResume(checkpoint))
      throw new CheckpointError('Another version of the solver saved this run, so it has to be run again.');
    const { frame, signals, held, ...state } = structuredClone(checkpoint.state);
    this.task.replaceMemory(checkpoint.memory);
    this.frame.set(frame);
    this.task.signals = signals;
    this.progress = omit(state, ['maker']);
    this.model = undefined;
    this.held = new Map(held);
  }

  /** @internal Ends this run for good, which spares copying its memory when the solver starts another. */
  end(): void {
    this.task.leave();
  }

  /** @internal Ends it, and starts another in its memory. */
  successor(spec: RunSpec, warnings: readonly string[] = []): Run {
    return new Run(this.task.leave(), this.machine, this.gridSize, this.solids, spec, warnings);
  }

  /** Why a step that the module has solved cannot stand, if it cannot. */
  private objection(frame: Float64Array): Failure | undefined {
    const { solids, spec, layout } = this;
    const overlap = solids.length > 0 && overlappedSolid(solids, pointsOf(slice(frame, layout.separatrix)));
    if (overlap) return describeOverlap(overlap, this.circumstances());
    if (this.steps > 0 || spec.plasma.kind !== 'kinetic') return undefined;
    if (this.derivesDensity) return impossibleDensity(spec.plasma, frame);
    const isImposed = ['electron', 'ion'].some((name) => this.task.wasGiven(`imposed.${name}Temperature`));
    return isImposed ? undefined : impossibleTemperature(frame, layout);
  }

  /** During step 0, whether the density follows from the pressure and the temperatures. */
  private get derivesDensity(): boolean {
    const { start, plasma } = this.spec;
    const isImposed = ['averageDensity', 'electronDensity'].some((name) =>
      this.task.wasGiven(`imposed.${name}`),
    );
    return plasma.kind === 'kinetic' && !isImposed && !start.density && !start.densityProfile;
  }

  /** Memory means something only to the code that wrote it, at the same addresses and with the same slots. */
  private get maker(): string {
    return [this.instance.version, this.task.address, ...Object.keys(this.layout)].join(' ');
  }

  private get solved(): RunTask {
    if (this.failure || this.steps === 0) throw new Error('The last step left no equilibrium.');
    return this.task;
  }

  private handicaps(): string[] {
    const { machine, spec, steps, limits, task } = this;
    return describeHandicaps(machine, spec, { time: steps * spec.timeStep, limits, ...task.lastMoments() });
  }

  private circumstances(): Circumstances {
    const { steps: step, frame, spec, machine, task } = this;
    return { step, time: step * spec.timeStep, frame, machine, start: spec.start, ...task.startFindings() };
  }
}
