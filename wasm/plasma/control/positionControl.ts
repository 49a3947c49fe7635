import { MAX_GROWTH_RATE, Warning } from '../../../src/solver/bridge/codes';
import { Circuits } from '../circuits/circuits';
import { Equilibrium } from '../equilibrium/equilibrium';
import { Tokamak } from '../machine/tokamak';
import { Vector } from '../math/arrays';
import { distance, MU0, square } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Waveform } from '../spec/waveforms';
import { Feedback } from './feedback';
import { Motion, Response } from './response';

/** Coils whose push is less than this fraction of their push across it cannot steer the plasma. */
const LEAST_AUTHORITY: f64 = 0.3;
/** An artificially held axis nears its target at this rate [1/s]. */
const HOLD_SPEED: f64 = 200;

enum Hold {
  none,
  feedback,
  artificialField,
}

/** One direction of the axis: free, steered by coils, or held by an artificial field. */
@final
export class Steering {
  feedback: Feedback | null = null;
  /** The position that an artificial field holds, or NaN. */
  held: f64 = NaN;
  private nextHeld: f64 = NaN;

  readonly hold: Hold;
  /** Each coil's amperes per ampere-turn that the feedback asks for. */
  readonly pattern: Vector;
  target: f64 = NaN;
  private readonly wanted: Waveform;

  /** @param secondSign 1 to drive a pair of coils alike, −1 oppositely */
  constructor(
    readonly motion: Motion,
    tokamak: Tokamak,
    spec: Spec,
    secondSign: f64,
  ) {
    this.hold = spec.isKind('feedback')
      ? Hold.feedback
      : spec.isKind('artificialField')
        ? Hold.artificialField
        : Hold.none;
    this.pattern = Vector.of(tokamak.coils);
    this.wanted = spec.waveform('target');
    const coils = this.hold == Hold.feedback ? spec.numbers('coils') : Vector.of(0);
    for (let i = 0; i < coils.length; i++) {
      const coil = coils[i] as i32;
      this.pattern[coil] += (i == 0 ? 1 : secondSign) / tokamak.conductors[coil].turns;
    }
  }

  /** The rate at which the axis runs away, or 0 if something keeps it in place. */
  get freeGrowthRate(): f64 {
    const feedback = this.feedback;
    return (feedback ? feedback.stable : !isNaN(this.held)) ? 0 : this.motion.growthRate;
  }

  /** Whether the conductors have little more than the force that they need to slow the axis. */
  get isBarelyBraked(): bool {
    return isNaN(this.held) && this.motion.drive > 0.8 * this.motion.stiffness(MAX_GROWTH_RATE);
  }

  /** @returns the position to hold in this step, or NaN */
  begin(stepLength: f64): f64 {
    if (this.wanted.isGiven) this.target = this.wanted.value;
    const feedback = this.feedback;
    if (feedback) {
      feedback.target = this.target;
      feedback.begin(stepLength);
    }
    const approach = stepLength * HOLD_SPEED;
    this.nextHeld = (this.held + approach * this.target) / (1 + approach);
    return this.nextHeld;
  }

  commit(equilibrium: Equilibrium): void {
    const feedback = this.feedback;
    if (feedback) feedback.commit(equilibrium);
    this.held = this.nextHeld;
  }
}

/** Keeps the linear response current, and with it the growth rate and the feedback's gains. */
@final
export class PositionControl {
  private measuredR: f64 = 0;
  private measuredZ: f64 = 0;
  private measuredDepth: f64 = 0;
  private measuredIp: f64 = 0;
  private measuredFixed: bool = false;
  private age: i32 = 0;

  constructor(
    private readonly equilibrium: Equilibrium,
    private readonly circuits: Circuits,
    private readonly response: Response,
    readonly radial: Steering,
    readonly vertical: Steering,
  ) {}

  /** @returns a bit for each `Warning` */
  start(minorRadius: f64, resistance: f64, fixedCurrent: bool): i32 {
    const axis = this.equilibrium.topology.axis;
    let warnings = 0;
    this.measure(resistance, fixedCurrent);
    if (!this.takeHold(this.radial, axis.r, this.vertical.motion, minorRadius))
      warnings |= 1 << Warning.radialFeedbackFails;
    if (!this.takeHold(this.vertical, axis.z, this.radial.motion, minorRadius))
      warnings |= 1 << Warning.verticalFeedbackFails;
    return warnings;
  }

  /** Without a target, the axis is kept at its first position. @returns false if a field has to stand in for coils */
  private takeHold(steering: Steering, position: f64, across: Motion, minorRadius: f64): bool {
    steering.target = position;
    if (steering.hold == Hold.none) return true;
    if (steering.hold == Hold.feedback && this.engage(steering, across, minorRadius)) return true;
    steering.held = position;
    return steering.hold == Hold.artificialField;
  }

  private engage(steering: Steering, across: Motion, minorRadius: f64): bool {
    const along = steering.motion;
    const pattern = steering.pattern;
    if (abs(pattern.dot(along.coupling)) <= LEAST_AUTHORITY * abs(pattern.dot(across.coupling))) return false;
    const feedback = new Feedback(this.equilibrium.tokamak, this.circuits, along, pattern, steering.target);
    if (!feedback.tune(this.softest(minorRadius))) return false;
    feedback.start(this.equilibrium);
    steering.feedback = feedback;
    this.circuits.regulators.push(feedback);
    return true;
  }

  /** A quarter of the stiffness with which the plasma's own field holds its axis [N/m]. */
  private softest(minorRadius: f64): f64 {
    return 0.25 * MU0 * square(this.equilibrium.ip / minorRadius) * this.equilibrium.topology.axis.r;
  }

  begin(stepLength: f64): void {
    this.equilibrium.heldR = this.radial.begin(stepLength);
    this.equilibrium.heldZ = this.vertical.begin(stepLength);
  }

  commit(minorRadius: f64, resistance: f64, fixedCurrent: bool): void {
    const equilibrium = this.equilibrium;
    const topology = equilibrium.topology;
    this.radial.commit(equilibrium);
    this.vertical.commit(equilibrium);
    const moved = distance(topology.axis.r - this.measuredR, topology.axis.z - this.measuredZ) / minorRadius;
    const changed = abs(topology.depth / this.measuredDepth - 1) + abs(equilibrium.ip / this.measuredIp - 1);
    // A measurement costs as much as twenty quiet steps, so the less has changed, the longer it waits.
    const lifetime = moved + changed < 0.005 ? 1000 : moved + changed < 0.05 ? 250 : 0;
    if (++this.age < lifetime && fixedCurrent == this.measuredFixed) return;
    this.measure(resistance, fixedCurrent);

    const softest = this.softest(minorRadius);
    const vertical = this.vertical.feedback;
    const radial = this.radial.feedback;
    if (vertical) vertical.tune(softest);
    if (radial) radial.tune(softest);
  }

  private measure(resistance: f64, fixedCurrent: bool): void {
    const topology = this.equilibrium.topology;
    this.response.update(resistance, fixedCurrent);
    this.measuredR = topology.axis.r;
    this.measuredZ = topology.axis.z;
    this.measuredDepth = topology.depth;
    this.measuredIp = this.equilibrium.ip;
    this.measuredFixed = fixedCurrent;
    this.age = 0;
  }

  /** The longest time step that resolves the plasma's instabilities. A longer one would damp them. */
  get longestStep(): f64 {
    return 0.25 / max(this.vertical.freeGrowthRate, this.radial.freeGrowthRate);
  }
}
