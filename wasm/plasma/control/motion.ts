import { MAX_GROWTH_RATE } from '../../../src/solver/bridge/codes';
import { Modes } from '../circuits/modes';
import { Equilibrium, MAX_UNKNOWNS } from '../equilibrium/equilibrium';
import { newTable } from '../equilibrium/fluxFunctions';
import { Vector } from '../math/arrays';
import { square } from '../math/scalars';

/**
 * The linear model of the axis's motion x in one direction. At a growth rate s the forces on the plasma are
 * (drive − stiffness(s))·x + coupling·(imposed currents), and being massless it keeps them at zero.
 */
@final
export class Motion {
  /** d(plasma flux through each conductor)/dx, which by reciprocity is also its force per ampere. */
  readonly coupling: Vector;
  readonly modalCoupling: Vector;
  /** [N/m]; positive when unstable. */
  drive: f64 = 0;
  /** [1/s]; 0 when stable. */
  growthRate: f64 = 0;
  /** The rate at which to measure next. */
  trialRate: f64 = 100;
  /** Renewals that are still to take the plasma as one circuit, since its own equations could not be solved. */
  lumpedRenewals: i32 = 0;
  /** Whether the last measurement succeeded, and whether it took the plasma's own equations. */
  wasMeasured: bool = false;
  wasWhole: bool = false;
  /** dψ/dx, from which the next measurement starts. */
  readonly fluxShape: Vector;
  /** The same of the current at each node. */
  readonly currentShape: Vector;
  /** The same of the plasma's unknowns, and of −dp/dψn. */
  readonly unknownShape: Vector = Vector.of(MAX_UNKNOWNS);
  readonly pressureShape: Vector = newTable();

  constructor(
    readonly vertical: bool,
    readonly modes: Modes,
    equilibrium: Equilibrium,
  ) {
    this.coupling = Vector.of(equilibrium.currents.length);
    this.modalCoupling = Vector.of(modes.decayRates.length);
    this.fluxShape = Vector.of(equilibrium.grid.size);
    this.currentShape = Vector.of(equilibrium.grid.size);
  }

  /** Of the induced currents [N/m]. */
  stiffness(rate: f64): f64 {
    const decay = this.modes.decayRates;
    let sum: f64 = 0;
    for (let m = 0; m < decay.length; m++) sum += square(this.modalCoupling[m]) / (1 + decay[m] / rate);
    return sum;
  }

  /** Beside the conductors' own rates, one below this is of no account [1/s]. */
  get slowRate(): f64 {
    return max(1, this.rateAt(0.1 * this.stiffness(MAX_GROWTH_RATE)));
  }

  /** The rate at which the stiffness equals a force constant. */
  rateAt(stiffness: f64): f64 {
    let low: f64 = 1e-3;
    let high: f64 = MAX_GROWTH_RATE;
    if (this.stiffness(low) >= stiffness) return 0;
    for (let i = 0; i < 24; i++) {
      const middle = sqrt(low * high);
      if (this.stiffness(middle) < stiffness) low = middle;
      else high = middle;
    }
    return high;
  }
}
