import { Sensor } from '../machine/sensor';
import { Tokamak } from '../machine/tokamak';
import { Integers, Matrix, newMatrix, Vector } from '../math/arrays';
import { LinearSystem } from '../math/dense';
import { clamp, square } from '../math/scalars';
import { ConductorModel, Equilibrium } from './equilibrium';
import { FluxProbe } from './fluxProbe';

/**
 * The inverse problem: at each iteration, the coil currents that best put some points on one flux surface and
 * null the field at some X-points. It is least squares within bounds, with a small cost on the currents.
 */
@final
export class ShapeFit extends ConductorModel {
  private readonly points: i32;
  /** Each coil's effect on each condition. */
  private readonly effects: Matrix;
  private readonly normal: Matrix;
  private readonly system: LinearSystem;
  private readonly misfit: Vector;
  private readonly pull: Vector;
  private readonly solution: Vector;
  /** −1 or 1 for a coil at its lower or upper bound. */
  private readonly bound: Integers;
  private readonly probe: FluxProbe;

  /**
   * @param outline @param xPoints R, Z pairs
   * @param cost of each coil: the misfit in flux that is worth one ampere less
   * @param lever the length that turns an X-point's flux gradient into a misfit
   */
  constructor(
    tokamak: Tokamak,
    private readonly outline: Vector,
    private readonly xPoints: Vector,
    private readonly lower: Vector,
    private readonly upper: Vector,
    cost: Vector,
    private readonly lever: f64,
  ) {
    super();
    const coils = tokamak.coils;
    const conditions = (outline.length >> 1) + xPoints.length;
    this.points = outline.length >> 1;
    this.effects = newMatrix(coils, conditions);
    this.normal = newMatrix(coils, coils);
    this.system = new LinearSystem(coils);
    this.misfit = Vector.of(conditions);
    this.pull = Vector.of(coils);
    this.solution = Vector.of(coils);
    this.bound = Integers.of(coils);
    this.probe = new FluxProbe(tokamak.grid, Vector.of(tokamak.grid.size));

    for (let c = 0; c < coils; c++) {
      const coil = tokamak.conductors[c];
      const effect = this.effects[c];
      for (let i = 0; i < this.points; i++) {
        effect[i] = f64x2.extract_lane(
          coil.flux(f64x2.splat(outline[2 * i]), f64x2.splat(outline[2 * i + 1])),
          0,
        );
      }
      for (let i = 0; i < xPoints.length; i++) {
        const r = xPoints[i & ~1];
        // ψ_R = R·B_Z and ψ_Z = −R·B_R.
        const probe = Sensor.probe(r, xPoints[i | 1], i & 1 ? Math.PI : Math.PI / 2);
        effect[this.points + i] = lever * r * probe.read(coil.flux(probe.r, probe.z));
      }
      this.removeMean(effect);
      for (let other = 0; other <= c; other++) {
        this.normal[c][other] = effect.dot(this.effects[other]);
        this.normal[other][c] = this.normal[c][other];
      }
      this.normal[c][c] += square(cost[c]);
    }
  }

  /** The boundary's flux is free. */
  private removeMean(values: Vector): void {
    let mean: f64 = 0;
    for (let i = 0; i < this.points; i++) mean += values[i] / this.points;
    for (let i = 0; i < this.points; i++) values[i] -= mean;
  }

  respond(equilibrium: Equilibrium, currents: Vector): void {
    const probe = this.probe;
    const misfit = this.misfit;
    const coils = this.pull.length;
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
    this.removeMean(misfit);
    for (let c = 0; c < coils; c++) misfit.addScaled(-currents[c], this.effects[c]);
    for (let c = 0; c < coils; c++) {
      this.pull[c] = -misfit.dot(this.effects[c]);
      currents[c] = clamp(currents[c], this.lower[c], this.upper[c]);
    }
    for (let round = 0; round < 10 * coils; round++) {
      if (this.descend(currents) && !this.releaseBound(currents)) break;
    }
  }

  /** Moves toward the best currents of the unbound coils. @returns whether no new bound stopped it */
  private descend(currents: Vector): bool {
    const coils = this.pull.length;
    const best = this.solution;
    for (let c = 0; c < coils; c++) {
      const row = this.system.rows[c];
      row.copyFrom(this.normal[c]);
      best[c] = this.pull[c];
      if (!this.bound[c]) continue;
      row.clear();
      row[c] = this.normal[c][c];
      best[c] = this.normal[c][c] * currents[c];
    }
    this.system.factor();
    this.system.solve(best);

    let reach: f64 = 1;
    let stopper = -1;
    for (let c = 0; c < coils; c++) {
      const allowed = clamp(best[c], this.lower[c], this.upper[c]);
      if (this.bound[c] || allowed == best[c]) continue;
      const fraction = (allowed - currents[c]) / (best[c] - currents[c]);
      if (fraction > reach) continue;
      reach = fraction;
      stopper = c;
    }
    for (let c = 0; c < coils; c++) {
      if (!this.bound[c])
        currents[c] = clamp(currents[c] + reach * (best[c] - currents[c]), this.lower[c], this.upper[c]);
    }
    if (stopper >= 0) this.bound[stopper] = best[stopper] > this.upper[stopper] ? 1 : -1;
    return stopper < 0;
  }

  /** Frees one coil that would rather move back inside its bounds. */
  private releaseBound(currents: Vector): bool {
    for (let c = 0; c < this.pull.length; c++) {
      if (
        this.lower[c] == this.upper[c] ||
        this.bound[c] * (this.normal[c].dot(currents) - this.pull[c]) <= 0
      )
        continue;
      this.bound[c] = 0;
      return true;
    }
    return false;
  }
}
