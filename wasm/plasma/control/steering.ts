import { MAX_GROWTH_RATE } from '../../../src/solver/bridge/codes';
import { Equilibrium } from '../equilibrium/equilibrium';
import { Tokamak } from '../machine/tokamak';
import { Vector } from '../math/arrays';
import { compounded } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Waveform } from '../spec/waveforms';
import { Feedback } from './feedback';
import { Gauge } from './gauge';
import { Motion } from './motion';

/** An artificially held axis nears its target at this rate [1/s]. */
const HOLD_SPEED: f64 = 200;

export enum Hold {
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
  /** Each coil's amperes per ampere-turn that the feedback asks for: of the named coils, or of their substitutes. */
  readonly pattern: Vector;
  target: f64 = NaN;
  /** Whether the shape loop moves the target, and by how much in this substep [m]. */
  isLed: bool = false;
  lead: f64 = 0;
  /** Where the waveform stood at the last substep, and its part of the lead. */
  followed: f64 = NaN;
  private drift: f64 = 0;
  readonly gauge: Gauge;
  readonly wanted: Waveform;
  /** [s] */
  private readonly releaseTime: f64;

  constructor(
    readonly motion: Motion,
    tokamak: Tokamak,
    spec: Spec,
    timeStep: f64,
  ) {
    const isFeedback = spec.isKind('feedback');
    this.hold = isFeedback
      ? Hold.feedback
      : spec.isKind('artificialField')
        ? Hold.artificialField
        : Hold.none;
    this.pattern = Vector.of(tokamak.coils);
    this.gauge = new Gauge(spec.at('gauge'), timeStep);
    this.wanted = spec.waveform('target');
    this.releaseTime = spec.numberOr('releaseAt', Infinity);
    const coils = isFeedback ? spec.numbers('coils') : Vector.of(0);
    // A radial pair is driven alike, a vertical pair oppositely.
    for (let i = 0; i < coils.length; i++) {
      const coil = coils[i] as i32;
      this.pattern[coil] += (i > 0 && motion.vertical ? -1 : 1) / tokamak.conductors[coil].turns;
    }
  }

  /** Whether it was asked for feedback that no coils can give. */
  get lacksCoils(): bool {
    return this.hold == Hold.feedback && !this.feedback;
  }

  get isSteered(): bool {
    return this.hold != Hold.none;
  }

  /** The rate at which the axis runs away, or 0 if something keeps it in place. */
  get freeGrowthRate(): f64 {
    const feedback = this.feedback;
    const isKept = feedback
      ? feedback.stable && !(feedback.isReleased || feedback.wasSaturated || feedback.isCrippled)
      : !isNaN(this.held);
    return isKept ? 0 : this.motion.growthRate;
  }

  /** Whether the conductors have little more than the force that they need to slow the axis. */
  get isBarelyBraked(): bool {
    return isNaN(this.held) && this.motion.drive > 0.8 * this.motion.stiffness(MAX_GROWTH_RATE);
  }

  /** @returns the position to hold in this substep, or NaN */
  begin(time: f64, stepLength: f64, span: i32, approach: f64): f64 {
    if (this.wanted.isGiven && !this.isLed) this.target = this.wanted.value;
    // A target that is led moves along with its waveform, which spares the shape loop that work.
    this.drift =
      this.isLed && isFinite(this.wanted.value - this.followed)
        ? approach * (this.wanted.value - this.followed)
        : 0;
    this.lead += this.drift;
    const feedback = this.feedback;
    if (feedback) feedback.begin(time, stepLength, span, this.target, this.lead);
    const pull = compounded(stepLength * HOLD_SPEED, span);
    this.nextHeld = (this.held + pull * this.target) / (1 + pull) + this.lead;
    return this.nextHeld;
  }

  /** A substep in which the supplies fall short must resolve the instability, or it would hide it. */
  difficulty(stepLength: f64): f64 {
    const feedback = this.feedback;
    return feedback && feedback.isSaturated ? min(2, 3 * stepLength * this.motion.growthRate) : 0;
  }

  commit(equilibrium: Equilibrium, time: f64): void {
    const feedback = this.feedback;
    this.held = this.nextHeld;
    this.target += this.lead;
    this.followed += this.drift;
    if (!feedback) return;
    feedback.commit(equilibrium);
    feedback.isReleased = time >= (1 - 1e-9) * this.releaseTime;
  }
}
