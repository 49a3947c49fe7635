import { Gaps } from '../equilibrium/gaps';
import { Solution } from '../equilibrium/solution';
import { StrikePoints } from '../equilibrium/strikePoints';
import { Vector } from '../math/arrays';
import { clamp } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Frame } from './frame';

/** What a shape controller looks at. */
@final
export class ShapeReport {
  private readonly strikes: StrikePoints;
  /** R, Z pairs. */
  private readonly fluxPoints: Vector;

  constructor(
    private readonly solution: Solution,
    readonly gaps: Gaps,
    spec: Spec,
  ) {
    this.strikes = new StrikePoints(solution.equilibrium);
    this.fluxPoints = spec.numbers('fluxPoints');
  }

  /** After the equilibrium's own report. */
  write(frame: Frame): void {
    const probe = this.solution.equilibrium.probe;
    const places = this.strikes.places;
    const out = frame.values;
    for (let i = 0; i < this.gaps.count; i++) out[frame.slot('gaps') + i] = this.gaps.measure(i);
    for (let i = 0; i < this.fluxPoints.length; i += 2) {
      probe.slope(this.fluxPoints[i], this.fluxPoints[i + 1]);
      out[frame.slot('pointFluxes') + (i >> 1)] = this.solution.sign * probe.value;
    }
    this.strikes.update();
    frame.set('innerStrikeR', places[0]);
    frame.set('innerStrikeZ', places[1]);
    frame.set('outerStrikeR', places[2]);
    frame.set('outerStrikeZ', places[3]);
    frame.set('nullBalance', this.nullBalance());
  }

  /** On the outboard side at the axis's height: R of the lower X-point's flux, less that of the upper's. */
  private nullBalance(): f64 {
    const equilibrium = this.solution.equilibrium;
    const topology = equilibrium.topology;
    let upper = NaN;
    let lower = NaN;
    for (let i = topology.xPointCount - 1; i >= 0; i--) {
      const point = topology.xPoints[i];
      if (abs(point.z - topology.axis.z) < 0.5 * this.solution.shape.minorRadius) continue;
      if (point.z > topology.axis.z) upper = point.psi;
      else lower = point.psi;
    }
    return isNaN(upper + lower) ? NaN : this.outboardR(lower) - this.outboardR(upper);
  }

  private outboardR(level: f64): f64 {
    const equilibrium = this.solution.equilibrium;
    const probe = equilibrium.probe;
    const cell = equilibrium.grid.dr;
    const z = equilibrium.topology.axis.z;
    let r = this.solution.shape.geometricR + this.solution.shape.minorRadius;
    for (let i = 0; i < 20 && equilibrium.grid.covers(r, z); i++) {
      probe.slope(r, z);
      const step = clamp((level - probe.value) / probe.dr, -2 * cell, 2 * cell);
      r += step;
      if (abs(step) < 1e-3 * cell) return r;
    }
    return NaN;
  }
}
