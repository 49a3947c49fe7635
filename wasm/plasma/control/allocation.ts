import { Supplies } from '../circuits/supplies';
import { Solution } from '../equilibrium/solution';
import { Integers, Matrix, newMatrix, Vector } from '../math/arrays';
import { BoundedFit } from '../math/boundedFit';
import { PositionControl } from './positionControl';
import { ShapeModel } from './shapeModel';
import { ShapeTargets } from './shapeTargets';

/** Each against an error of one minor radius at one point of the outline: the whole current, and a force that would shift the axis as far. */
const CURRENT_WEIGHT: f64 = 8;
const FORCE_WEIGHT: f64 = 3;
/** Likewise: using a coil's whole capacity, changing it by as much at once, and its whole voltage. */
const ECONOMY: f64 = 0.004;
const CAUTION: f64 = 0.1;
const VOLTAGE_WEIGHT: f64 = 0.005;
/** An unstable plasma must first be pushed the wrong way, which upsets its shape. So its height follows more slowly, by a cost of this many times its effect. */
const VERTICAL_CAUTION: f64 = 1.5;
/** In minor radii. */
const LONGEST_SHIFT: f64 = 0.1;
/** Of a limit on current, and of the voltage that a steady current may take. */
const FULL: f64 = 0.98;
const STEADY_VOLTAGE: f64 = 0.8;

/** Shares a correction of current and shape among the coils, by least squares within their limits. */
@final
export class Allocation {
  /** Amperes in each coil and then the axis's shifts [m], and the flux that each coil links more [Wb]. */
  readonly change: Vector;
  readonly linkage: Vector;
  readonly sign: f64;
  /** The unit of each unknown in the fit. */
  private readonly units: Vector;
  /** Rows: the targets, the current, the two forces, and each coil's economy and voltage. */
  private readonly effects: Matrix;
  private readonly misfit: Vector;
  private readonly lower: Vector;
  private readonly upper: Vector;
  private readonly cost: Vector;
  private readonly values: Vector;
  private readonly fit: BoundedFit;
  private readonly full: Integers;
  private readonly currentRow: i32;
  private minorRadius: f64 = 0;
  private ip: f64 = 0;
  private perForce: f64 = 0;

  /** @param usable 1 for each coil that it may drive @param movesAxis whether it leads the position loops */
  constructor(
    private readonly solution: Solution,
    private readonly model: ShapeModel,
    private readonly supplies: Supplies,
    private readonly position: PositionControl,
    private readonly usable: Vector,
    private readonly movesAxis: bool,
  ) {
    const coils = usable.length;
    const currentRow = model.misfits[0].length;
    const effects = newMatrix(coils + 2, currentRow + 3 + 2 * coils);
    const lower = Vector.of(coils + 2), upper = Vector.of(coils + 2), cost = Vector.of(coils + 2); // prettier-ignore
    cost.fill(CAUTION);
    this.cost = cost;
    this.change = Vector.of(coils + 2);
    this.linkage = Vector.of(coils);
    this.sign = solution.sign;
    this.units = Vector.of(coils + 2);
    this.effects = effects;
    this.misfit = Vector.of(currentRow + 3 + 2 * coils);
    this.lower = lower;
    this.upper = upper;
    this.values = Vector.of(coils + 2);
    this.fit = new BoundedFit(effects, lower, upper, cost);
    this.full = Integers.of(coils);
    this.currentRow = currentRow;
  }

  isUsed(coil: i32): bool {
    return this.usable[coil] != 0 && !this.supplies.each[coil].hasFailed;
  }

  /** Whether the last correction would have taken more of a coil that has no more. */
  isFull(coil: i32): bool {
    return this.full[coil] != 0;
  }

  /** After the model's renewal. @param speed of the loop [1/s] */
  renew(speed: f64): void {
    const model = this.model;
    const tokamak = this.solution.equilibrium.tokamak;
    const coils = tokamak.coils;
    const first = this.currentRow;
    const a = this.solution.shape.minorRadius;
    const ip = this.solution.equilibrium.ip;
    const radial = this.position.radial.motion;
    const vertical = this.position.vertical.motion;
    const perForce = FORCE_WEIGHT / (this.position.softest(a) * a);
    this.perForce = perForce;
    this.minorRadius = a;
    this.ip = ip;
    for (let k = 0; k < coils + 2; k++) {
      const effect = this.effects[k];
      const unit = k < coils ? this.capacity(k) : a;
      this.units[k] = unit;
      effect.clear();
      for (let row = 0; row < first; row++) effect[row] = model.misfits[k][row] / a;
      effect[first] = (CURRENT_WEIGHT * model.plasmaCurrents[k]) / ip;
      effect[first + 1] = perForce * (k < coils ? radial.coupling[k] : k == coils ? radial.drive : 0);
      effect[first + 2] = perForce * (k < coils ? vertical.coupling[k] : k == coils ? 0 : vertical.drive);
      for (let i = 0; i < coils; i++) {
        const share = (speed * model.linkages[k][i]) / this.supplies.each[i].voltage.size;
        effect[first + 3 + coils + i] = this.usable[i] * VOLTAGE_WEIGHT * share;
      }
      effect.scale(unit);
      if (k < coils) effect[first + 3 + k] = ECONOMY;
    }
    const lift = model.misfits[coils + 1];
    this.cost[coils + 1] = CAUTION + VERTICAL_CAUTION * sqrt(lift.dot(lift));
    this.fit.renew();
  }

  /** [A] Its limit, or the current at which it holds as much magnetic energy as the plasma. */
  private capacity(coil: i32): f64 {
    const tokamak = this.solution.equilibrium.tokamak;
    const supply = this.supplies.each[coil];
    const natural = this.ip * sqrt(this.model.plasmaInductance / tokamak.inductance[coil][coil]);
    return min(natural, min(supply.current.size, supply.voltage.size / tokamak.resistance[coil]));
  }

  /**
   * @param targets null to leave the shape as it is
   * @param loss of plasma current that its resistance will bring meanwhile [A]
   * @param added what feedback already has in each coil
   */
  solve(targets: ShapeTargets | null, currentError: f64, loss: f64, added: Vector): void {
    const equilibrium = this.solution.equilibrium;
    const coils = added.length;
    const misfit = this.misfit;
    const model = this.model;
    misfit.clear();
    if (targets) targets.misfit(misfit);
    for (let row = 0; row < this.currentRow; row++) misfit[row] -= (loss / this.ip) * model.ofPlasma[row];
    misfit.scale(1 / this.minorRadius);
    misfit[this.currentRow] = (CURRENT_WEIGHT * (currentError - loss)) / this.ip;
    // By reciprocity, a lost flux pushes as hard as a shift changes the current.
    for (let k = 0; k < 2; k++)
      misfit[this.currentRow + 1 + k] =
        this.perForce * model.plasmaInductance * loss * model.plasmaCurrents[coils + k];
    for (let i = 0; i < coils; i++) {
      const supply = this.supplies.each[i];
      const steady = STEADY_VOLTAGE / equilibrium.tokamak.resistance[i];
      const least = max(FULL * supply.current.least, steady * supply.voltage.least) - equilibrium.currents[i];
      const most = min(FULL * supply.current.most, steady * supply.voltage.most) - equilibrium.currents[i];
      this.lower[i] = this.isUsed(i) ? min(0, least) / this.units[i] : 0;
      this.upper[i] = this.isUsed(i) ? max(0, most) / this.units[i] : 0;
      if (targets) misfit[this.currentRow + 3 + i] = (ECONOMY * added[i]) / this.units[i];
    }
    for (let k = coils; k < coils + 2; k++) {
      const isHeld = (k == coils ? this.position.radial : this.position.vertical).isSteered;
      this.upper[k] = isHeld && !this.movesAxis ? 0 : LONGEST_SHIFT;
      this.lower[k] = -this.upper[k];
    }
    this.values.clear();
    this.fit.solveAfresh(misfit, this.values);
    for (let i = 0; i < coils; i++) this.linkage[i] = (-loss / this.ip) * equilibrium.plasmaLinkage[i];
    for (let k = 0; k < coils + 2; k++) {
      this.change[k] = this.values[k] * this.units[k];
      this.linkage.addScaled(this.change[k], this.model.linkages[k]);
      if (k < coils)
        this.full[k] = (this.isUsed(k) &&
          this.fit.isBound(k) &&
          abs(this.values[k]) < 0.01 &&
          abs(added[k]) > 0.01 * this.units[k]) as i32;
    }
  }
}
