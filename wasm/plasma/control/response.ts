import { Circuits } from '../circuits/circuits';
import { InductivePlasma } from '../circuits/inductivePlasma';
import { LumpedPlasma } from '../circuits/lumpedPlasma';
import { Anderson } from '../equilibrium/anderson';
import { Equilibrium, MAX_UNKNOWNS } from '../equilibrium/equilibrium';
import { ProfileShape } from '../equilibrium/fixedShape';
import { INTERVALS, newTable } from '../equilibrium/fluxFunctions';
import { Solution } from '../equilibrium/solution';
import { Vector } from '../math/arrays';
import { mix, square, TWO_PI } from '../math/scalars';
import { Kinetics } from '../transport/kinetics';
import { Motion } from './motion';

/** [1/s] */
const FASTEST_TRIAL: f64 = 1e5;
const LUMPED_RENEWALS = 8;
/** In displacements. */
const JUMP: f64 = 5;

/**
 * Measures the linear response on a copy of the plasma. An artificial field holds the axis a little to either
 * side, while the plasma is compressed, and its own currents and the conductors answer as if that grew at a rate s. The growth rate
 * is the s at which no field is needed, and the `Motion` of one measurement predicts it to second order.
 */
@final
export class Response {
  private readonly base: Equilibrium;
  private readonly copy: Equilibrium;
  private readonly twin: InductivePlasma;
  /** For a plasma so small or so pressed on the wall that the twin finds no solution. */
  private readonly lumped: LumpedPlasma;
  private readonly firstCurrents: Vector;
  private readonly flux: Vector;
  private readonly firstLinkage: Vector;
  private readonly restingUnknowns: Vector;
  private readonly firstUnknowns: Vector;
  private readonly innerSlope: Vector = newTable();
  private readonly outerSlope: Vector = newTable();
  /** Whether the last measurement found the compression that it had assumed. */
  private isPressureSettled: bool = true;
  /** The iteration for each direction keeps what it has learnt, as long as it is of the same twin. */
  private readonly verticalAnderson: Anderson;
  private readonly radialAnderson: Anderson;

  constructor(
    private readonly solution: Solution,
    private readonly displaced: Solution,
    private readonly plasma: InductivePlasma,
    private readonly kinetics: Kinetics | null,
    private readonly circuits: Circuits,
  ) {
    const base = solution.equilibrium;
    const copy = displaced.equilibrium;
    this.base = base;
    this.copy = copy;
    this.verticalAnderson = copy.anderson;
    this.radialAnderson = new Anderson(base.grid, MAX_UNKNOWNS);
    this.twin = plasma.newTwin(copy);
    this.lumped = new LumpedPlasma(circuits, copy, new ProfileShape(), 0);
    this.firstCurrents = Vector.of(base.grid.size);
    this.flux = Vector.of(base.grid.size);
    this.firstLinkage = Vector.of(base.currents.length);
    this.restingUnknowns = Vector.of(plasma.unknowns.length);
    this.firstUnknowns = Vector.of(plasma.unknowns.length);
  }

  /** Of all measurements so far. */
  get iterations(): i32 {
    return this.copy.iterations;
  }

  /** For when the plasma has changed much. */
  expire(): void {
    this.twin.expire();
  }

  /** A motion that cannot be measured keeps its last values. */
  renew(motion: Motion): void {
    // Rates at which the plasma was seen to run away, and to be held back.
    let slow: f64 = 0;
    let fast = Infinity;
    const kinetics = this.kinetics;
    motion.lumpedRenewals = max(0, motion.lumpedRenewals - 1);
    this.lumped.resistance = kinetics ? max(0, kinetics.ohmicPower) / square(this.base.ip) : 0;
    this.lumped.expire();
    for (let round = 0, failures = 0; round < 8 && failures < 4; round++) {
      const rate = motion.trialRate;
      if (!this.measure(motion, rate, motion.lumpedRenewals > 0 ? this.lumped : this.twin)) {
        // Faster, the conductors brake the other direction too.
        if (failures++ > 0 || !kinetics) motion.trialRate = min(10 * rate, FASTEST_TRIAL);
        else motion.lumpedRenewals = LUMPED_RENEWALS;
        this.twin.expire();
        continue;
      }
      const predicted = motion.rateAt(motion.drive);
      if (predicted > 2 * rate) slow = rate;
      if (predicted < rate / 2) fast = rate;
      // The prediction knows only the conductors. Where the plasma's own resistance sets the pace, it overshoots.
      const isWild = slow > 0 && fast < Infinity && !(predicted > 1.1 * slow && predicted < fast / 1.1);
      motion.growthRate = isWild ? sqrt(slow * fast) : predicted;
      // A stable plasma is measured at a rate that its feedback would work at.
      const wanted = motion.growthRate > 0 ? motion.growthRate : min(rate, 100);
      motion.trialRate = min(max(wanted, min(motion.slowRate, 1000)), FASTEST_TRIAL);
      if (failures > 0 && motion.trialRate < rate) break;
      if (abs(Math.log(motion.trialRate / rate)) < 0.15 && this.isPressureSettled) break;
    }
  }

  private measure(motion: Motion, rate: f64, twin: InductivePlasma): bool {
    const base = this.base;
    const copy = this.copy;
    const unknowns = twin.unknowns;
    const axis = base.topology.axis;
    const shift = 0.1 * base.grid.dr;
    copy.copyFrom(base);
    this.circuits.beginPerturbation(rate);
    twin.beginPerturbation(this.plasma, base, rate);
    const isWhole = twin == this.twin;
    for (let k = 0; k < unknowns.length; k++) this.restingUnknowns[k] = unknowns[k];
    copy.psi.addScaled(-shift, motion.fluxShape);
    if (isWhole) unknowns.addScaled(-shift, motion.unknownShape);
    twin.addPressure(-shift, motion.pressureShape);
    copy.anderson = motion.vertical ? this.verticalAnderson : this.radialAnderson;
    copy.isLikeLast = motion.wasWhole == isWhole && motion.wasMeasured;
    motion.wasMeasured = false;
    if (!this.displace(twin, motion, axis.r, axis.z, -shift)) return false;
    this.compress(rate, this.innerSlope);

    const radialField = copy.radialField;
    const verticalField = copy.verticalField;
    this.firstCurrents.copyFrom(copy.nodeCurrents);
    this.flux.copyFrom(copy.psi);
    this.firstLinkage.copyFrom(copy.plasmaLinkage);
    if (isWhole) this.firstUnknowns.copyFrom(unknowns);
    copy.psi.combine(2, base.psi, -1, copy.psi);
    unknowns.combine(2, this.restingUnknowns, -1, unknowns);
    copy.isLikeLast = true;
    twin.addPressure(2 * shift, motion.pressureShape);
    if (!this.displace(twin, motion, axis.r, axis.z, shift)) return false;
    this.compress(rate, this.outerSlope);
    this.learnCompression(motion, shift);

    motion.wasWhole = isWhole;
    motion.wasMeasured = true;
    const perMetre = 1 / (2 * shift);
    motion.fluxShape.combine(perMetre, copy.psi, -perMetre, this.flux);
    for (let k = 0; isWhole && k < unknowns.length; k++)
      motion.unknownShape[k] = perMetre * (unknowns[k] - this.firstUnknowns[k]);
    motion.coupling.combine(perMetre, copy.plasmaLinkage, -perMetre, this.firstLinkage);
    motion.modes.project(motion.coupling, motion.modalCoupling);
    motion.currentShape.combine(perMetre, copy.nodeCurrents, -perMetre, this.firstCurrents);
    this.flux.clear();
    copy.addArtificialFlux(copy.radialField - radialField, copy.verticalField - verticalField, this.flux);
    const holdingStiffness = TWO_PI * perMetre * motion.currentShape.dot(this.flux);
    motion.drive = motion.stiffness(rate) - holdingStiffness;
    return true;
  }

  private compress(rate: f64, slope: Vector): void {
    const kinetics = this.kinetics;
    if (!kinetics) return;
    this.displaced.measure();
    kinetics.pressureIn(this.displaced, this.solution, rate, slope);
  }

  /** For the next measurement. Taking all of the change would overshoot at high beta. */
  private learnCompression(motion: Motion, shift: f64): void {
    let surprise: f64 = 0;
    let size: f64 = 0;
    for (let i = 0; i <= INTERVALS; i++) {
      const found = (this.outerSlope[i] - this.innerSlope[i]) / (2 * shift);
      surprise += abs(found - motion.pressureShape[i]);
      size += abs(found) + abs(this.outerSlope[i]) / this.solution.shape.minorRadius;
      motion.pressureShape[i] = mix(motion.pressureShape[i], found, 0.75);
    }
    this.isPressureSettled = surprise <= 0.15 * size;
  }

  private displace(twin: InductivePlasma, motion: Motion, r: f64, z: f64, shift: f64): bool {
    this.copy.heldR = motion.vertical ? NaN : r + shift;
    this.copy.heldZ = motion.vertical ? z + shift : z;
    if (!this.copy.solve(twin, this.circuits, 1e-6, 50, true)) return false;
    // A plasma that is unstable radially may jump to another equilibrium, which says nothing of this one.
    return abs(this.copy.topology.axis.r - r) < JUMP * abs(shift);
  }
}
