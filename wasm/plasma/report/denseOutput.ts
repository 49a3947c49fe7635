import { Solution } from '../equilibrium/solution';
import { Vector } from '../math/arrays';
import { Interpolant } from '../math/interpolant';
import { distance } from '../math/scalars';
import { DischargeReport } from './dischargeReport';
import { EquilibriumReport } from './equilibriumReport';
import { FluxSources } from './fluxSources';
import { Frame } from './frame';
import { ShapeReport } from './shapeReport';

/** In minor radii: a point that moves farther in one stride has changed places with another. */
const JUMP: f64 = 0.05;

/** Measures each solved state, and fills the frames of the steps between two of them. */
@final
export class DenseOutput {
  /** Steps between the last two solved states. */
  span: i32 = 1;
  /** Of the state from which the last stride began. */
  readonly firstSources: FluxSources;
  private lastSpan: i32 = 1;
  private readonly measured: Frame = new Frame();
  private frames!: Interpolant;
  private linkages!: Interpolant;
  private readonly linkage: Vector;

  constructor(
    private readonly frame: Frame,
    private readonly solution: Solution,
    private readonly equilibriumReport: EquilibriumReport,
    private readonly report: DischargeReport,
    private readonly shapeReport: ShapeReport,
  ) {
    this.firstSources = new FluxSources(solution.equilibrium.tokamak);
    this.linkage = Vector.of(solution.equilibrium.tokamak.coils);
    this.measure(1);
    this.frames = new Interpolant(this.measured.values);
    this.linkages = new Interpolant(report.linkage);
  }

  beginStride(): void {
    this.firstSources.take(this.solution);
  }

  /** The discharge's present state, so many steps after the last. */
  measure(steps: i32): void {
    this.report.writeSaturation(this.measured, steps);
    this.equilibriumReport.write(this.measured);
    this.report.writeState(this.measured);
    this.shapeReport.write(this.measured);
  }

  /** Whether what was measured differs in kind from the last accepted state. */
  get hasJumped(): bool {
    const now = this.measured;
    const last = this.frames.nodes.last;
    return (
      now.get('diverted') != last[now.slot('diverted')] ||
      now.get('hMode') != last[now.slot('hMode')] ||
      this.jumps(now.slot('xPoint1R'), now.values, last)
    );
  }

  /** @param slot of a point's R, which its Z follows */
  private jumps(slot: i32, to: Vector, from: Vector): bool {
    return (
      distance(to[slot] - from[slot], to[slot + 1] - from[slot + 1]) > JUMP * this.solution.shape.minorRadius
    );
  }

  /** Takes what was measured as the state so many steps after the last. */
  accept(steps: i32): void {
    this.frames.nodes.push(this.measured.values);
    this.linkages.nodes.push(this.report.linkage);
    this.lastSpan = this.span;
    this.span = steps;
    if (steps > 1) this.fit();
  }

  /** For a stride that was cut short to so many steps. The next step's rates start from its new end. */
  replaceLast(steps: i32): void {
    this.measure(steps);
    this.frames.nodes.last.copyFrom(this.measured.values);
    this.linkages.nodes.last.copyFrom(this.report.linkage);
    this.span = steps;
    this.show(0);
    this.report.startChanges(this.frame, this.linkage);
  }

  private fit(): void {
    const frame = this.measured;
    const frames = this.frames;
    const ratio = (this.span as f64) / this.lastSpan;
    frames.fit(ratio);
    this.linkages.fit(ratio);
    frames.hold(frame.slot('growthRate'));
    // These may pass from one feature of the flux to another, and a parabola would overshoot.
    frames.straighten(frame.slot('separatrix'), 2 * this.equilibriumReport.outlinePoints);
    frames.straighten(frame.slot('xPoint1R'), 2);
    frames.straighten(frame.slot('gaps'), this.shapeReport.gaps.count);
    frames.straighten(frame.slot('nullBalance'), 1);
    frames.straighten(frame.slot('psiXPoint2'), 1);
    this.followPoint(frame.slot('innerStrikeR'));
    this.followPoint(frame.slot('outerStrikeR'));
    if (!this.followPoint(frame.slot('xPoint2R'))) frames.hold(frame.slot('psiXPoint2'));
  }

  /** @returns whether it moves, and does not jump at the stride's end */
  private followPoint(slot: i32): bool {
    const frames = this.frames;
    frames.straighten(slot, 2);
    if (!this.jumps(slot, frames.nodes.last, frames.nodes.before)) return true;
    frames.hold(slot);
    frames.hold(slot + 1);
    return false;
  }

  /** Of the last stride, that lies before a step. @param lead steps from that to the stride's end */
  shareAt(lead: i32): f64 {
    return 1 - (lead as f64) / this.span;
  }

  show(lead: i32): void {
    this.frames.read(this.shareAt(lead), this.frame.values);
    this.linkages.read(this.shareAt(lead), this.linkage);
  }

  /** Completes the frame that is shown. */
  writeChanges(step: i32): void {
    this.report.writeChanges(this.frame, this.linkage, step);
  }
}
