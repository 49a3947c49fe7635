import { Circuits, Regulator } from '../circuits/circuits';
import { Drive } from '../circuits/drives';
import { Supplies } from '../circuits/supplies';
import { Equilibrium } from '../equilibrium/equilibrium';
import { Tokamak } from '../machine/tokamak';
import { Vector } from '../math/arrays';
import { clamp, compounded, mix } from '../math/scalars';
import { Gauge } from './gauge';
import { LoopShaping } from './loopShaping';
import { Motion } from './motion';

/** Over the proportional gain. In a long step, more would magnify the iteration's errors until it diverges. */
const MOST_INTEGRAL: f64 = 3;
/** The reference outruns the axis by no more than this share of the voltage can follow. */
const GOVERNED_VOLTAGE: f64 = 0.7;
/** The share of the axis's own speed that it may add to that. It leaves the rest for braking. */
const MOMENTUM: f64 = 0.7;
/** In growth times: in which the integral gives up what the supplies could not deliver. */
const UNWINDING: f64 = 0.3;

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
  /** Whether a supply fell short of it in the last accepted substep. */
  wasSaturated: bool = false;
  readonly shaping: LoopShaping;
  private tunedDrive: f64 = 0;
  private tunedSoftest: f64 = 0;
  /** Each coil's signal per unit of u, and per unit of du/dt. */
  private readonly perAmpere: Vector;
  private readonly perSlope: Vector;
  /** The most du/dt that the supplies' voltages allow. */
  private fastestSlope: f64 = Infinity;
  /** The accepted state. The reference leaves the first position smoothly for the target. */
  private reference: f64 = 0;
  private integral: f64 = 0;
  private demand: f64 = 0;
  private error: f64 = 0;
  private lastPosition: f64 = 0;
  private velocity: f64 = 0;
  private nextReference: f64 = 0;
  private stepLength: f64 = 0;
  /** The weight of the accepted error in the mean of this substep's. */
  private earlierShare: f64 = 0;

  /** @param pattern each coil's amperes per unit of u */
  constructor(
    tokamak: Tokamak,
    private readonly circuits: Circuits,
    private readonly supplies: Supplies,
    private readonly gauge: Gauge,
    readonly motion: Motion,
    readonly pattern: Vector,
  ) {
    super();
    const conductors = tokamak.resistance.length;
    const resistive = Vector.of(conductors);
    const inductive = Vector.of(conductors);
    const shaping = new LoopShaping(motion);
    this.shaping = shaping;
    this.perAmpere = pattern.clone();
    this.perSlope = Vector.of(tokamak.coils);
    for (let i = 0; i < tokamak.coils; i++) {
      if (pattern[i] == 0) continue;
      const supply = supplies.each[i];
      const linked = pattern.dot(tokamak.inductance[i]);
      this.fastestSlope = min(this.fastestSlope, supply.voltage.size / abs(linked));
      shaping.delay = max(shaping.delay, supply.latency.delay + gauge.latency.delay);
      shaping.supplyLag = max(shaping.supplyLag, supply.latency.lag);
      if (circuits.drives[i] == Drive.current) {
        inductive.addScaled(-pattern[i], tokamak.inductance[i]);
      } else {
        this.perAmpere[i] = resistive[i] = tokamak.resistance[i] * pattern[i];
        this.perSlope[i] = linked;
        inductive[i] += linked;
      }
    }
    shaping.sensorLag = gauge.latency.lag;
    circuits.modes.project(resistive, shaping.resistive);
    circuits.modes.project(inductive, shaping.inductive);
  }

  private position(equilibrium: Equilibrium): f64 {
    return this.motion.vertical ? equilibrium.topology.axis.z : equilibrium.topology.axis.r;
  }

  start(equilibrium: Equilibrium): void {
    this.lastPosition = this.position(equilibrium);
    this.gauge.start(this.lastPosition);
    this.reference = this.gauge.reading;
  }

  /**
   * Takes new gains if the motion's latest measurement calls for them, without a jump in the demand. Where the
   * latency leaves none that are stable, it takes those of the longest that would.
   * @param softest stiffness [N/m] that the loop may add even to a plasma that needs none
   * @returns whether it has found any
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
    let isFound = (this.stable = this.tuneFor(1));
    const isLate = shaping.delay + shaping.sensorLag + shaping.supplyLag > 0;
    for (let promptness = 0.8; !isFound && isLate && promptness > 1e-4; promptness *= 0.6)
      isFound = this.tuneFor(promptness);
    this.integral = this.demand - shaping.gain * this.error;
    return isFound;
  }

  private tuneFor(promptness: f64): bool {
    const stiffest = max(this.tunedSoftest, 3 * abs(this.tunedDrive));
    return this.shaping.tune(stiffest, promptness) || this.shaping.tune(4 * stiffest, promptness);
  }

  /** The longest delay for which any gains are stable [s]. It spoils the present ones. */
  longestDelay(): f64 {
    let low: f64 = 1e-7;
    let high: f64 = 100;
    for (let i = 0; i < 12; i++) {
      this.shaping.delay = sqrt(low * high);
      if (this.tuneFor(1)) low = this.shaping.delay;
      else high = this.shaping.delay;
    }
    return low;
  }

  /**
   * @param span the steps in a stride, whose sums it repeats; otherwise 1
   * @param lead by which the reference moves at once [m]
   */
  begin(time: f64, stepLength: f64, span: i32, target: f64, lead: f64): void {
    const approach = compounded(stepLength * this.shaping.speed, span);
    this.earlierShare = 0.5 - 0.5 / (span as f64);
    const move = ((target - this.reference) * approach) / (1 + approach);
    const own = max(0, MOMENTUM * this.velocity * copysign<f64>(1, move));
    const most = stepLength * (own + (GOVERNED_VOLTAGE * this.fastestSlope) / abs(this.shaping.gain));
    this.stepLength = stepLength;
    this.nextReference = this.reference + lead + clamp(move, -most, most);
    this.gauge.begin(time, stepLength);
  }

  private demandAt(error: f64): f64 {
    if (this.isReleased) return this.demand;
    const turns = this.shaping.integralRate * this.stepLength;
    const mean = mix(error, this.error, this.earlierShare);
    const damping = 1 + (turns * (1 - 2 * this.earlierShare)) / MOST_INTEGRAL;
    return this.integral + this.shaping.gain * (error + (mean * turns) / damping);
  }

  addTo(equilibrium: Equilibrium, signals: Vector): void {
    const demand = this.demandAt(this.nextReference - this.gauge.read(this.position(equilibrium)));
    signals.addScaled(demand, this.perAmpere);
    signals.addScaled((demand - this.demand) / this.stepLength, this.perSlope);
  }

  /** In the substep that was last tried. */
  get isSaturated(): bool {
    for (let i = 0; i < this.pattern.length; i++)
      if (this.pattern[i] != 0 && this.supplies.shortfall[i] != 0) return true;
    return false;
  }

  /** Whether its sensor, or any of its supplies, has failed. */
  get isCrippled(): bool {
    for (let i = 0; i < this.pattern.length; i++)
      if (this.pattern[i] != 0 && this.supplies.each[i].hasFailed) return true;
    return this.gauge.hasFailed;
  }

  /** What the supplies gave, less what it asked for, as a change of u. */
  private shortfall(): f64 {
    let sum: f64 = 0;
    let norm: f64 = 0;
    for (let i = 0; i < this.pattern.length; i++) {
      if (this.pattern[i] == 0 || this.supplies.each[i].hasFailed) continue;
      sum += this.supplies.shortfall[i] / (this.perAmpere[i] + this.perSlope[i] / this.stepLength);
      norm++;
    }
    return sum == 0 ? 0 : sum / norm;
  }

  commit(equilibrium: Equilibrium): void {
    const position = this.position(equilibrium);
    const shaping = this.shaping;
    this.gauge.commit(position);
    this.velocity = (position - this.lastPosition) / this.stepLength;
    this.lastPosition = position;
    this.reference = this.nextReference;
    this.error = this.reference - this.gauge.reading;
    const asked = this.demandAt(this.error);
    const shortfall = this.shortfall();
    const unwinding = UNWINDING / max(this.motion.growthRate, shaping.speed) + 2 * shaping.delay;
    const unwound = (shortfall * this.stepLength) / (unwinding + this.stepLength);
    this.wasSaturated = this.isSaturated;
    this.demand = asked + shortfall;
    this.integral = asked + unwound - shaping.gain * this.error;
  }

  /** Gives a share of its lasting current to a slower loop. @returns that, as a change of u */
  handOver(share: f64): f64 {
    const given = this.isReleased ? 0 : share * this.demand;
    this.demand -= given;
    this.integral -= given;
    return given;
  }
}
