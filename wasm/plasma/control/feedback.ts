import { Circuits, Regulator } from '../circuits/circuits';
import { Drive } from '../circuits/drives';
import { Equilibrium } from '../equilibrium/equilibrium';
import { Tokamak } from '../machine/tokamak';
import { Vector } from '../math/arrays';
import { LoopShaping } from './loopShaping';
import { Motion } from './motion';

/** Over the proportional gain. In a long step, more would magnify the iteration's errors until it diverges. */
const MOST_INTEGRAL: f64 = 3;

/**
 * Proportional and integral control of the axis in one direction, solved inside the implicit step so that it
 * does not lag. It asks for a current u in a pattern of coils; a voltage-driven coil gets R·u + L·du/dt.
 */
@final
export class Feedback extends Regulator {
  /** Whether the linear model had stable gains when it was last asked. */
  stable: bool = false;
  /** Switched off: it keeps its last demand. */
  isReleased: bool = false;
  private tunedDrive: f64 = 0;
  private tunedSoftest: f64 = 0;
  private readonly shaping: LoopShaping;
  /** Each coil's signal per unit of u, and per unit of du/dt. */
  private readonly perAmpere: Vector;
  private readonly perSlope: Vector;
  /** The accepted state. The reference leaves the first position smoothly for the target. */
  private reference: f64 = 0;
  private integral: f64 = 0;
  private demand: f64 = 0;
  private error: f64 = 0;
  private nextReference: f64 = 0;
  private stepLength: f64 = 0;

  /** @param pattern each coil's amperes per unit of u */
  constructor(
    tokamak: Tokamak,
    private readonly circuits: Circuits,
    readonly motion: Motion,
    readonly pattern: Vector,
    public target: f64,
  ) {
    super();
    const conductors = tokamak.resistance.length;
    const resistive = Vector.of(conductors);
    const inductive = Vector.of(conductors);
    this.shaping = new LoopShaping(motion);
    this.perAmpere = pattern.clone();
    this.perSlope = Vector.of(tokamak.coils);
    for (let i = 0; i < tokamak.coils; i++) {
      if (pattern[i] == 0) continue;
      if (circuits.drives[i] == Drive.current) {
        inductive.addScaled(-pattern[i], tokamak.inductance[i]);
      } else {
        this.perAmpere[i] = resistive[i] = tokamak.resistance[i] * pattern[i];
        this.perSlope[i] = pattern.dot(tokamak.inductance[i]);
        inductive[i] += this.perSlope[i];
      }
    }
    circuits.modes.project(resistive, this.shaping.resistive);
    circuits.modes.project(inductive, this.shaping.inductive);
  }

  private position(equilibrium: Equilibrium): f64 {
    return this.motion.vertical ? equilibrium.topology.axis.z : equilibrium.topology.axis.r;
  }

  start(equilibrium: Equilibrium): void {
    this.reference = this.position(equilibrium);
  }

  /**
   * Takes new gains if the motion's latest measurement calls for them, without a jump in the demand.
   * @param softest stiffness [N/m] that the loop may add even to a plasma that needs none
   */
  tune(softest: f64): bool {
    const drive = this.motion.drive;
    const change =
      abs(drive - this.tunedDrive) / max(abs(drive), softest) + abs(this.tunedSoftest / softest - 1) / 2;
    if (this.stable && change < 0.1) return true;
    this.tunedDrive = drive;
    this.tunedSoftest = softest;
    const shaping = this.shaping;
    shaping.direct = 0;
    for (let i = 0; i < this.pattern.length; i++) {
      if (this.circuits.drives[i] == Drive.current)
        shaping.direct += this.pattern[i] * this.motion.coupling[i];
    }
    const stiffest = max(softest, 3 * abs(drive));
    this.stable = shaping.tune(stiffest) || shaping.tune(4 * stiffest);
    this.integral = this.demand - shaping.gain * this.error;
    return this.stable;
  }

  begin(stepLength: f64): void {
    const approach = stepLength * this.shaping.speed;
    this.stepLength = stepLength;
    this.nextReference = (this.reference + approach * this.target) / (1 + approach);
  }

  private demandAt(error: f64): f64 {
    if (this.isReleased) return this.demand;
    const turns = this.shaping.integralRate * this.stepLength;
    return this.integral + this.shaping.gain * error * (1 + turns / (1 + turns / MOST_INTEGRAL));
  }

  addTo(equilibrium: Equilibrium, signals: Vector): void {
    const demand = this.demandAt(this.nextReference - this.position(equilibrium));
    signals.addScaled(demand, this.perAmpere);
    signals.addScaled((demand - this.demand) / this.stepLength, this.perSlope);
  }

  commit(equilibrium: Equilibrium): void {
    this.reference = this.nextReference;
    this.error = this.reference - this.position(equilibrium);
    this.demand = this.demandAt(this.error);
    this.integral = this.demand - this.shaping.gain * this.error;
  }
}
