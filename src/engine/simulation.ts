import type { Point } from '../model/curves';
import type { Machine } from '../model/machine';
import {
  Control,
  Drive,
  FLUX_TABLE_POINTS,
  HeaterSlot,
  Imposed,
  MAX_HEATERS,
  Scalar,
  Status,
  Warning,
} from '../model/simulation/codes';
import { frameLayout, type FluxFrame, type FrameLayout, type StepOutcome } from '../model/simulation/frame';
import { resample } from '../model/simulation/interpolate';
import type { LinearModel } from '../model/simulation/linearModel';
import type { RadialTable, SolverSettings, StepControls } from '../model/simulation/settings';
import { linearise } from './linearise';
import { describeFailure, describeWarning, type Circumstances } from './plasmaMessages';
import type { PlasmaModule } from './plasmaModule';
import { feedbackPattern, settingsBlock } from './plasmaSettings';

interface Views {
  frame: Float64Array;
  values: Float64Array;
  signals: Float64Array;
  heaters: Float64Array;
  imposed: Float64Array[];
}

const QUIET_SUCCESS: StepOutcome = { ok: true, warnings: [] };

/** A run in progress. Get one from `PlasmaSolver.start`. */
export class Simulation {
  readonly layout: FrameLayout;
  /** The points of the profiles: the root of normalised toroidal flux, from 0 to 1. */
  readonly rho: Float64Array;
  private readonly task: number;
  private cachedViews?: Views;
  /** The tables that the module holds, so that one that stays is not resampled at each step. */
  private readonly imposed: (RadialTable | undefined)[] = [];
  private steps = 0;
  private failure?: StepOutcome;

  constructor(
    private readonly module: PlasmaModule,
    private readonly machine: Machine,
    private readonly gridSize: number,
    private readonly settings: SolverSettings,
  ) {
    module.beginTask();
    this.task = module.task;
    module.useProfile(settings.currentProfile, settings.fieldRadius);
    module.exports.startSimulation(
      module.vector(settingsBlock(settings)),
      module.vector(machine.coils.map((_, i) => Drive[settings.coilDrives[i]])),
      module.vector(feedbackPattern(machine, settings.radialFeedback, 1)),
      module.vector(feedbackPattern(machine, settings.verticalFeedback, -1)),
    );
    this.layout = frameLayout(machine, settings);
    this.rho = module.view(module.exports.meshRho()).slice();
  }

  /** The last good step. The next step overwrites it. */
  get frame(): Float64Array {
    return this.views.frame;
  }

  /** The first call solves the first equilibrium, and each later one advances by the time step. */
  step(controls: StepControls): StepOutcome {
    if (this.failure) return this.failure;
    this.write(controls);
    const { exports } = this.module;
    const status: Status = exports.step();
    // Only the first step can warn, so the others stay at one call into the module.
    const fresh = this.steps === 0 ? exports.warnings() : 0;
    if (status === Status.ok && fresh === 0) {
      this.steps++;
      return QUIET_SUCCESS;
    }
    const at = this.circumstances();
    const warnings = Array.from({ length: Warning.count }, (_, bit) => bit)
      .filter((bit) => fresh & (1 << bit))
      .map((bit) => describeWarning(bit, at));
    if (status !== Status.ok) {
      this.failure = { ok: false, warnings, ...describeFailure(status, at) };
      return this.failure;
    }
    this.steps++;
    return { ok: true, warnings };
  }

  /** The equilibrium of the last step, which must have succeeded. */
  fluxFrame(): FluxFrame {
    this.requireEquilibrium();
    const time = this.frame[Scalar.time];
    const { exports } = this.module;
    const psi = new Float32Array(
      exports.memory.buffer,
      exports.writeFluxMap(),
      this.gridSize * this.gridSize,
    ).slice();
    const tables = this.module.view(exports.fluxTables());
    const table = (i: number): Float64Array =>
      tables.slice(i * FLUX_TABLE_POINTS, (i + 1) * FLUX_TABLE_POINTS);
    return { time, psi, pprime: table(0), ffprime: table(1), pressure: table(2), f: table(3), q: table(4) };
  }

  /** The separatrix or limiting surface itself, at equal angles about the axis from the outboard side. */
  lastClosedSurface(points: number): Point[] {
    this.requireEquilibrium();
    return this.module.lastClosedSurface(points);
  }

  /** The open-loop state-space model about the last step. It takes about a second, and changes nothing. */
  linearModel(): LinearModel {
    this.requireEquilibrium();
    return linearise(this.module, this.machine, this.settings, this.layout);
  }

  private requireEquilibrium(): void {
    this.requireTask();
    if (this.failure || this.steps === 0) throw new Error('The last step left no equilibrium.');
  }

  private requireTask(): void {
    if (this.module.task !== this.task)
      throw new Error('This simulation ended when its solver took another task.');
  }

  private get views(): Views {
    const { module } = this;
    this.requireTask();
    // Growing the memory empties the old views.
    if (!this.cachedViews?.frame.length) {
      const { exports } = module;
      this.cachedViews = {
        frame: module.view(exports.frameValues()),
        values: module.view(exports.controlValues()),
        signals: module.view(exports.controlSignals()),
        heaters: module.view(exports.controlHeaters()),
        imposed: Array.from({ length: Imposed.count }, (_, i) => module.view(exports.controlProfile(i))),
      };
    }
    return this.cachedViews;
  }

  private write(controls: StepControls): void {
    const { values, signals, heaters } = this.views;
    const listed = controls.heaters ?? [];
    if (controls.signals.length !== signals.length) {
      throw new RangeError(`Expected ${signals.length} signals, got ${controls.signals.length}.`);
    }
    if (listed.length > MAX_HEATERS) throw new RangeError(`At most ${MAX_HEATERS} heaters can work at once.`);
    signals.set(controls.signals);
    values[Control.toroidalField] = controls.toroidalField ?? NaN;
    values[Control.plasmaCurrent] = controls.plasmaCurrent ?? NaN;
    values[Control.edgeNeutralDensity] = controls.edgeNeutralDensity ?? NaN;
    values[Control.averageDensity] = controls.averageDensity ?? NaN;
    values[Control.targetR] = controls.targetR ?? NaN;
    values[Control.targetZ] = controls.targetZ ?? NaN;
    values[Control.heaters] = listed.length;
    listed.forEach((heater, i) => {
      const at = i * HeaterSlot.count;
      heaters[at + HeaterSlot.heatsIons] = heater.species === 'ions' ? 1 : 0;
      heaters[at + HeaterSlot.power] = heater.power;
      heaters[at + HeaterSlot.position] = heater.position;
      heaters[at + HeaterSlot.halfWidth] = heater.halfWidth;
      heaters[at + HeaterSlot.degree] = heater.degree;
    });
    this.impose(controls.electronDensity, Imposed.electronDensity);
    this.impose(controls.electronTemperature, Imposed.electronTemperature);
    this.impose(controls.ionTemperature, Imposed.ionTemperature);
    this.impose(controls.effectiveCharge, Imposed.effectiveCharge);
    this.impose(controls.impurityDensity, Imposed.impurityDensity);
  }

  private impose(table: RadialTable | undefined, profile: Imposed): void {
    if (table === this.imposed[profile] && this.steps > 0) return;
    this.imposed[profile] = table;
    const onMesh = this.views.imposed[profile];
    if (table) onMesh.set(resample(table, this.rho));
    else onMesh[0] = NaN;
  }

  private circumstances(): Circumstances {
    return {
      step: this.steps,
      time: this.steps * this.settings.timeStep,
      frame: this.frame,
      guess: this.settings.guess,
      radialField: this.module.exports.artificialField(0),
      verticalField: this.module.exports.artificialField(1),
    };
  }
}
