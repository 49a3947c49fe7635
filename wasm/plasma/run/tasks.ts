// A task holds all of its state in the heap above the machine's, so a copy of that memory is a checkpoint.
import { Status } from '../../../src/solver/bridge/codes';
import { ShapeChange } from '../circuits/shapeChange';
import { Gauges } from '../control/gauges';
import { ConductorModel } from '../equilibrium/equilibrium';
import { ProfileShape, StaticPlasma } from '../equilibrium/fixedShape';
import { ShapeFit } from '../equilibrium/shapeFit';
import { Solution } from '../equilibrium/solution';
import { Tokamak } from '../machine/tokamak';
import { Vector } from '../math/arrays';
import { Memento } from '../math/heap';
import { DenseOutput } from '../report/denseOutput';
import { DischargeReport } from '../report/dischargeReport';
import { EquilibriumReport } from '../report/equilibriumReport';
import { FluxSources } from '../report/fluxSources';
import { Frame } from '../report/frame';
import { ShapeReport } from '../report/shapeReport';
import { Spec } from '../spec/spec';
import { Discharge } from './discharge';
import { Journal } from './journal';
import { Pace } from './pace';
import { Prober } from './prober';
import { Stepper } from './stepper';
import { Strider } from './strider';

/** Work that has an equilibrium to show. */
export class Task {
  readonly frame: Frame = new Frame();
  readonly solution: Solution;
  protected readonly equilibriumReport: EquilibriumReport;

  constructor(tokamak: Tokamak, spec: Spec) {
    const solution = new Solution(tokamak, spec.at('start'));
    this.solution = solution;
    this.equilibriumReport = new EquilibriumReport(solution, spec.at('mesh').number('outlinePoints') as i32);
  }

  /** Those of the state in the frame. */
  takeSources(sources: FluxSources): void {
    sources.take(this.solution);
  }

  /** @returns whether it converged, and so is in the frame */
  protected solveInverse(plasma: StaticPlasma, fit: ConductorModel): bool {
    if (!this.solution.equilibrium.solve(plasma, fit, 1e-7, 300, true)) return false;
    this.solution.measure();
    this.equilibriumReport.write(this.frame);
    return true;
  }
}

/**
 * Taking back a stride restores the heap from the solution up to what step 0 allocated. What must outlast that lies
 * below it, like this task and its gauges, or above, like all that remembers the steps that were shown.
 */
@final
export class RunTask extends Task {
  readonly discharge!: Discharge;
  private readonly stepper!: Stepper;
  private readonly shapeReport!: ShapeReport;
  private timeStep: f64 = 0;
  private longestStride: i32 = 0;
  private readonly events!: Vector;
  private report: DischargeReport | null = null;
  private output: DenseOutput | null = null;
  private strider: Strider | null = null;

  constructor(
    tokamak: Tokamak,
    spec: Spec,
    private readonly gauges: Gauges,
  ) {
    super(tokamak, spec);
    this.discharge = new Discharge(this.solution, gauges, spec);
    this.stepper = new Stepper(this.discharge);
    this.timeStep = spec.number('timeStep');
    this.longestStride = spec.number('longestStride') as i32;
    this.events = spec.numbers('events');
    this.shapeReport = new ShapeReport(this.solution, this.discharge.system.gaps, spec);
  }

  /** Solves the first equilibrium, or advances to a later step. A failure leaves the frame as it was. */
  step(next: i32): Status {
    const discharge = this.discharge;
    const status = next == 0 ? this.start() : this.strider!.show(next);
    if (status != Status.ok) return status;
    const guide = discharge.guide;
    if (guide) guide.record(this.solution.equilibrium, discharge.time, discharge.artificialFlux);
    this.output!.writeChanges(next);
    this.gauges.read(this.frame.values, next);
    return status;
  }

  private start(): Status {
    const discharge = this.discharge;
    const timeStep = this.timeStep;
    const status = discharge.start();
    if (status != Status.ok) return status;
    const memory = Memento.since(this.solution);
    const journal = new Journal(discharge, this.stepper, memory, timeStep);
    const latency = discharge.system.supplies.settlingTime / timeStep;
    const pace = new Pace(discharge.guide ? 1 : this.longestStride, this.events, latency, timeStep);
    const report = new DischargeReport(discharge, timeStep);
    const output = new DenseOutput(
      this.frame,
      this.solution,
      this.equilibriumReport,
      report,
      this.shapeReport,
    );
    this.report = report;
    this.output = output;
    this.strider = new Strider(discharge, this.stepper, journal, pace, output, timeStep);
    output.show(0);
    return status;
  }

  /** Steps by which the discharge is beyond the frame. */
  get lead(): i32 {
    const strider = this.strider;
    return strider ? strider.lead : 0;
  }

  interrupt(): void {
    const strider = this.strider;
    if (strider) strider.interrupt();
  }

  takeSources(sources: FluxSources): void {
    sources.take(this.solution);
    if (this.lead > 0) sources.recede(this.output!.firstSources, this.output!.shareAt(this.lead));
  }

  /** See `Prober`. The answer is in the frame. */
  probe(prober: Prober, channel: i32, amount: f64): bool {
    if (!prober.probe(channel, amount)) return false;
    this.equilibriumReport.write(this.frame);
    this.report!.writeState(this.frame);
    this.report!.writeConfinement(this.frame);
    this.shapeReport.write(this.frame);
    return true;
  }

  /** See `ShapeChange`. The plasma keeps the shapes of p′ and FF′. The caller saves and restores the memory. */
  changeShape(spec: Spec): bool {
    const equilibrium = this.solution.equilibrium;
    const profile = new ProfileShape();
    profile.pprime.copyFrom(equilibrium.functions.pprime);
    profile.ffprime.copyFrom(equilibrium.functions.ffprime);
    equilibrium.heldR = equilibrium.heldZ = NaN;
    const plasma = new StaticPlasma(profile, abs(spec.number('plasmaCurrent')));
    return this.solveInverse(plasma, new ShapeChange(equilibrium, this.discharge.circuits, spec));
  }
}

/** The inverse solve: coil currents that hold a plasma of a given shape. */
@final
export class FitTask extends Task {
  /** @returns whether it converged */
  solve(spec: Spec): bool {
    const equilibrium = this.solution.equilibrium;
    const start = spec.at('start');
    const halfWidth = start.at('guess').number('halfWidth');
    const halfHeight = start.at('guess').number('halfHeight');
    const ip = abs(start.number('plasmaCurrent'));
    const fit = new ShapeFit(equilibrium.tokamak, spec);
    const plasma = new StaticPlasma(ProfileShape.read(start), ip);
    equilibrium.functions.vacuumF = abs(start.number('toroidalField')) * this.solution.fieldRadius;
    equilibrium.seed(ip, equilibrium.originR, equilibrium.originZ, halfWidth, halfHeight, fit);
    return this.solveInverse(plasma, fit);
  }
}
