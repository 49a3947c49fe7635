// A task holds all of its state in the heap above the machine's, so a copy of that memory is a checkpoint.
import { Status } from '../../../src/solver/bridge/codes';
import { ShapeChange } from '../circuits/shapeChange';
import { ConductorModel } from '../equilibrium/equilibrium';
import { ProfileShape, StaticPlasma } from '../equilibrium/fixedShape';
import { ShapeFit } from '../equilibrium/shapeFit';
import { Solution } from '../equilibrium/solution';
import { Tokamak } from '../machine/tokamak';
import { DischargeReport } from '../report/dischargeReport';
import { EquilibriumReport } from '../report/equilibriumReport';
import { Frame } from '../report/frame';
import { ShapeReport } from '../report/shapeReport';
import { Spec } from '../spec/spec';
import { Discharge } from './discharge';
import { Prober } from './prober';
import { Stepper } from './stepper';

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

  /** @returns whether it converged, and so is in the frame */
  protected solveInverse(plasma: StaticPlasma, fit: ConductorModel): bool {
    if (!this.solution.equilibrium.solve(plasma, fit, 1e-7, 300, true)) return false;
    this.solution.measure();
    this.equilibriumReport.write(this.frame);
    return true;
  }
}

@final
export class RunTask extends Task {
  readonly discharge!: Discharge;
  private readonly stepper!: Stepper;
  private readonly report!: DischargeReport;
  private readonly shapeReport!: ShapeReport;
  private timeStep: f64 = 0;
  private steps: i32 = 0;

  constructor(tokamak: Tokamak, spec: Spec) {
    super(tokamak, spec);
    this.discharge = new Discharge(this.solution, spec);
    this.stepper = new Stepper(this.discharge);
    this.timeStep = spec.number('timeStep');
    this.shapeReport = new ShapeReport(this.solution, this.discharge.system.gaps, spec);
    this.report = new DischargeReport(this.discharge, spec.number('timeStep'));
  }

  /** Solves the first equilibrium, or advances to a later step. A failure leaves the frame as it was. */
  step(next: i32): Status {
    const discharge = this.discharge;
    const status =
      next == 0 ? discharge.start() : this.stepper.advance((next - this.steps + 1) * this.timeStep);
    if (status != Status.ok) return status;
    const guide = discharge.guide;
    if (guide) guide.record(this.solution.equilibrium, discharge.time, discharge.artificialFlux);
    this.steps = next;
    this.equilibriumReport.write(this.frame);
    this.report.writeChanges(this.frame, this.steps);
    this.report.writeState(this.frame);
    this.shapeReport.write(this.frame);
    this.discharge.system.gauges.read(this.frame.values, this.steps++);
    return status;
  }

  /** See `Prober`. The answer is in the frame. */
  probe(prober: Prober, channel: i32, amount: f64): bool {
    if (!prober.probe(channel, amount)) return false;
    this.equilibriumReport.write(this.frame);
    this.report.writeState(this.frame);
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
