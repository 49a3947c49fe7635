import { MAX_GROWTH_RATE } from '../../../src/solver/bridge/codes';
import { Circuits } from '../circuits/circuits';
import { LumpedPlasma } from '../circuits/lumpedPlasma';
import { Modes } from '../circuits/modes';
import { Equilibrium } from '../equilibrium/equilibrium';
import { ProfileShape } from '../equilibrium/fixedShape';
import { Vector } from '../math/arrays';
import { clamp, square, TWO_PI } from '../math/scalars';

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
  /** dψ/dx, from which the next measurement starts. */
  readonly fluxShape: Vector;

  constructor(
    readonly vertical: bool,
    readonly modes: Modes,
    equilibrium: Equilibrium,
  ) {
    this.coupling = Vector.of(equilibrium.currents.length);
    this.modalCoupling = Vector.of(modes.decayRates.length);
    this.fluxShape = Vector.of(equilibrium.grid.size);
  }

  /** Of the induced currents [N/m]. */
  stiffness(rate: f64): f64 {
    const decay = this.modes.decayRates;
    let sum: f64 = 0;
    for (let m = 0; m < decay.length; m++) sum += square(this.modalCoupling[m]) / (1 + decay[m] / rate);
    return sum;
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

/**
 * Measures the linear response on a copy of the equilibrium. An artificial field holds the axis a little to
 * either side, while the plasma deforms and conductors answer as if that grew at a rate s. The growth rate is
 * the s at which no field is needed, and the `Motion` of one measurement predicts it to second order.
 */
@final
export class Response {
  readonly vertical: Motion;
  readonly radial: Motion;
  private readonly copy: Equilibrium;
  private readonly plasma: LumpedPlasma;
  private readonly currentChange: Vector;
  private readonly flux: Vector;
  private readonly firstLinkage: Vector;

  constructor(
    private readonly base: Equilibrium,
    private readonly circuits: Circuits,
  ) {
    const copy = new Equilibrium(base.tokamak, base.originR, base.originZ);
    this.vertical = new Motion(true, circuits.modes, base);
    this.radial = new Motion(false, circuits.modes, base);
    this.copy = copy;
    this.plasma = new LumpedPlasma(circuits, copy, new ProfileShape(), 0);
    this.currentChange = Vector.of(base.grid.size);
    this.flux = Vector.of(base.grid.size);
    this.firstLinkage = Vector.of(base.currents.length);
  }

  /**
   * Renews both motions. One that cannot be measured keeps its last values.
   * @param fixedCurrent whether something holds the plasma current
   */
  update(resistance: f64, fixedCurrent: bool): void {
    this.plasma.resistance = resistance;
    this.plasma.imposedCurrent = fixedCurrent ? this.base.ip : NaN;
    this.findGrowthRate(this.vertical);
    this.findGrowthRate(this.radial);
  }

  private findGrowthRate(motion: Motion): void {
    for (let round = 0; round < 6; round++) {
      const rate = motion.trialRate;
      if (!this.measure(motion, rate)) {
        // Faster, the conductors brake the other direction too.
        motion.trialRate = min(10 * rate, 1e5);
        continue;
      }
      motion.growthRate = motion.rateAt(motion.drive);
      // A stable plasma is measured at a rate that its feedback would work at.
      motion.trialRate = motion.growthRate > 0 ? clamp(motion.growthRate, 1, 1e5) : 100;
      if (abs(motion.stiffness(motion.trialRate) / motion.stiffness(rate) - 1) < 0.1) break;
    }
  }

  private measure(motion: Motion, rate: f64): bool {
    const base = this.base;
    const copy = this.copy;
    const axis = base.topology.axis;
    const shift = 0.1 * base.grid.dr;
    copy.copyFrom(base);
    this.circuits.beginPerturbation(rate);
    this.plasma.beginPerturbation(base, rate);
    copy.psi.addScaled(-shift, motion.fluxShape);
    if (!this.displace(motion, axis.r, axis.z, -shift)) return false;

    const radialField = copy.radialField;
    const verticalField = copy.verticalField;
    this.currentChange.copyFrom(copy.nodeCurrents);
    this.flux.copyFrom(copy.psi);
    this.firstLinkage.copyFrom(copy.plasmaLinkage);
    copy.psi.combine(2, base.psi, -1, copy.psi);
    this.plasma.unknowns[0] = 2 * base.ip - copy.ip;
    if (!this.displace(motion, axis.r, axis.z, shift)) return false;

    const perMetre = 1 / (2 * shift);
    motion.fluxShape.combine(perMetre, copy.psi, -perMetre, this.flux);
    motion.coupling.combine(perMetre, copy.plasmaLinkage, -perMetre, this.firstLinkage);
    motion.modes.project(motion.coupling, motion.modalCoupling);
    this.currentChange.combine(perMetre, copy.nodeCurrents, -perMetre, this.currentChange);
    this.flux.clear();
    copy.addArtificialFlux(copy.radialField - radialField, copy.verticalField - verticalField, this.flux);
    const holdingStiffness = TWO_PI * perMetre * this.currentChange.dot(this.flux);
    motion.drive = motion.stiffness(rate) - holdingStiffness;
    return true;
  }

  private displace(motion: Motion, r: f64, z: f64, shift: f64): bool {
    this.copy.heldR = motion.vertical ? NaN : r + shift;
    this.copy.heldZ = motion.vertical ? z + shift : z;
    return this.copy.solve(this.plasma, this.circuits, 1e-6, 60, true);
  }
}
