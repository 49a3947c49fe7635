import { Sensor } from '../machine/sensor';
import { Tokamak } from '../machine/tokamak';
import { Matrix, newMatrix, Vector } from '../math/arrays';
import { Spec } from '../spec/spec';
import { Equilibrium } from './equilibrium';
import { FluxProbe } from './fluxProbe';

/** A target shape as misfits in flux: its points lie on one surface, and the field vanishes at its X-points. */
@final
export class ShapeConditions {
  /** R, Z pairs. */
  private readonly outline: Vector;
  private readonly xPoints: Vector;
  /** The length that turns an X-point's flux gradient into a misfit. */
  private readonly lever: f64;
  private readonly points: i32;
  private readonly misfit: Vector;
  private readonly probe: FluxProbe;

  /** @param level the flux of that surface, or NaN if it is free */
  constructor(
    private readonly tokamak: Tokamak,
    spec: Spec,
    private readonly level: f64,
  ) {
    const outline = spec.numbers('outline');
    const xPoints = spec.numbers('xPoints');
    this.outline = outline;
    this.xPoints = xPoints;
    this.lever = spec.number('lever');
    this.points = outline.length >> 1;
    this.misfit = Vector.of((outline.length >> 1) + xPoints.length);
    this.probe = new FluxProbe(tokamak.grid, Vector.of(tokamak.grid.size));
  }

  /** Of one ampere in each of the first conductors, on each misfit. */
  effects(conductors: i32): Matrix {
    const outline = this.outline;
    const xPoints = this.xPoints;
    const effects = newMatrix(conductors, this.misfit.length);
    for (let c = 0; c < conductors; c++) {
      const conductor = this.tokamak.conductors[c];
      const effect = effects[c];
      for (let i = 0; i < this.points; i++) effect[i] = conductor.fluxAt(outline[2 * i], outline[2 * i + 1]);
      for (let i = 0; i < xPoints.length; i++) {
        const r = xPoints[i & ~1];
        // ψ_R = R·B_Z and ψ_Z = −R·B_R.
        const probe = Sensor.probe(r, xPoints[i | 1], i & 1 ? Math.PI : Math.PI / 2);
        effect[this.points + i] = this.lever * r * conductor.reading(probe);
      }
      if (isNaN(this.level)) this.lower(effect, this.mean(effect));
    }
    return effects;
  }

  /** For a `ConductorModel`: the misfits with the conductors' present currents. */
  measure(equilibrium: Equilibrium): Vector {
    const probe = this.probe;
    const misfit = this.misfit;
    equilibrium.pendingFlux(probe.psi);
    for (let i = 0; i < this.points; i++) {
      probe.slope(this.outline[2 * i], this.outline[2 * i + 1]);
      misfit[i] = probe.value;
    }
    for (let i = 0; i < this.xPoints.length; i += 2) {
      probe.slope(this.xPoints[i], this.xPoints[i + 1]);
      misfit[this.points + i] = this.lever * probe.dr;
      misfit[this.points + i + 1] = this.lever * probe.dz;
    }
    this.lower(misfit, isNaN(this.level) ? this.mean(misfit) : this.level);
    return misfit;
  }

  private mean(values: Vector): f64 {
    let mean: f64 = 0;
    for (let i = 0; i < this.points; i++) mean += values[i] / this.points;
    return mean;
  }

  private lower(values: Vector, flux: f64): void {
    for (let i = 0; i < this.points; i++) values[i] -= flux;
  }
}
