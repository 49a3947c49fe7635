import { Warning } from '../../../src/solver/bridge/codes';
import { Circuits } from '../circuits/circuits';
import { InductivePlasma } from '../circuits/inductivePlasma';
import { Supplies } from '../circuits/supplies';
import { Equilibrium } from '../equilibrium/equilibrium';
import { clamp, MU0, square } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Departure } from './departure';
import { Feedback } from './feedback';
import { Motion } from './motion';
import { Response } from './response';
import { Hold, Steering } from './steering';
import { LEAST_AUTHORITY, Substitutes } from './substitutes';

/** By how much the growth rate may change between measurements, and the departures that are allowed for that. */
const STALE_RATE: f64 = 0.03;
const LEAST_DEPARTURE: f64 = 0.002;
const FREE_DEPARTURE: f64 = 0.006;
const MOST_DEPARTURE: f64 = 0.04;
/** Within a step, where only the feedback's gains hang on the rate. */
const UNSEEN_DEPARTURE: f64 = 0.08;
/** For the radial motion, which changes slowly, and for a plasma that has fallen far and is soon lost. */
const ROUGH_DEPARTURE: f64 = 0.12;
/** In substeps or steps. The resistivity matters too, a little, and no departure shows it. */
const LIFETIME = 1000;
/** Iterations of the run for each one that is spent on measuring small departures. */
const PATIENCE = 6;
/** In growth times. It frees a run in long steps, which has few iterations, from that wait. */
const OLD: f64 = 5;
/** Likewise of the time so far, which spares a discharge of thousands of growth times. */
const OLD_SHARE: f64 = 0.03;
const MOST_SUBSTITUTES = 24;

/** Keeps the linear response current, and with it the growth rate and the feedback's gains. */
@final
export class PositionControl {
  readonly radial: Steering;
  readonly vertical: Steering;
  private readonly departure: Departure;
  private allowedDeparture: f64 = 2 * LEAST_DEPARTURE;
  /** Summed since the radial motion was measured. */
  private radialDeparture: f64 = 0;
  /** Where the axis was when nothing held it any more. */
  private keptHeight: f64 = 0;
  /** The run's iteration from which a small departure may be measured. */
  private affordableFrom: i32 = 0;
  /** [s] */
  private measuredAt: f64 = 0;
  private measuredFixed: bool = false;
  private age: i32 = 0;
  /** Whether the substep that was last tried is the last of its step. */
  private endsStep: bool = true;

  constructor(
    private readonly equilibrium: Equilibrium,
    private readonly plasma: InductivePlasma,
    private readonly circuits: Circuits,
    private readonly supplies: Supplies,
    private readonly response: Response,
    run: Spec,
  ) {
    const tokamak = equilibrium.tokamak;
    const spec = run.at('controllers');
    const timeStep = run.number('timeStep');
    this.departure = new Departure(equilibrium);
    this.radial = new Steering(
      new Motion(false, circuits.modes, equilibrium),
      tokamak,
      spec.at('radial'),
      timeStep,
    );
    this.vertical = new Steering(
      new Motion(true, circuits.modes, equilibrium),
      tokamak,
      spec.at('vertical'),
      timeStep,
    );
  }

  /** The first measurement. */
  survey(): void {
    this.vertical.motion.trialRate = 100;
    this.measure(true);
  }

  /** @returns a bit for each `Warning` */
  start(minorRadius: f64): i32 {
    const axis = this.equilibrium.topology.axis;
    let warnings = 0;
    this.keptHeight = axis.z;
    if (this.takeHold(this.radial, axis.r, this.vertical.motion, minorRadius))
      warnings |= 1 << Warning.radialSubstitutes;
    if (this.takeHold(this.vertical, axis.z, this.radial.motion, minorRadius))
      warnings |= 1 << Warning.verticalSubstitutes;
    return warnings;
  }

  /** Without a target, the axis is kept at its first position. @returns whether other coils than the named do it */
  private takeHold(steering: Steering, position: f64, across: Motion, minorRadius: f64): bool {
    const along = steering.motion;
    const pattern = steering.pattern;
    steering.target = position;
    steering.followed = steering.wanted.value;
    if (steering.hold == Hold.artificialField) steering.held = position;
    if (steering.hold != Hold.feedback) return false;
    const pushes = abs(pattern.dot(along.coupling)) > LEAST_AUTHORITY * abs(pattern.dot(across.coupling));
    if (pushes && this.engage(steering, minorRadius)) return false;

    const tokamak = this.equilibrium.tokamak;
    const others = new Substitutes(tokamak, this.circuits.drives, along.coupling, across.coupling);
    for (let i = 0; i < MOST_SUBSTITUTES && others.next(pattern); i++)
      if (this.engage(steering, minorRadius)) return true;
    return false;
  }

  private engage(steering: Steering, minorRadius: f64): bool {
    const tokamak = this.equilibrium.tokamak;
    const feedback = new Feedback(
      tokamak,
      this.circuits,
      this.supplies,
      steering.gauge,
      steering.motion,
      steering.pattern,
    );
    if (!feedback.tune(this.softest(minorRadius))) return false;
    feedback.start(this.equilibrium);
    steering.feedback = feedback;
    this.circuits.regulators.push(feedback);
    return true;
  }

  /** A quarter of the stiffness with which the plasma's own field holds its axis [N/m]. */
  softest(minorRadius: f64): f64 {
    return 0.25 * MU0 * square(this.equilibrium.ip / minorRadius) * this.equilibrium.topology.axis.r;
  }

  begin(time: f64, stepLength: f64, span: i32, approach: f64): void {
    this.endsStep = approach == 1;
    this.equilibrium.heldR = this.radial.begin(time, stepLength, span, approach);
    this.equilibrium.heldZ = this.vertical.begin(time, stepLength, span, approach);
  }

  difficulty(stepLength: f64): f64 {
    return max(this.radial.difficulty(stepLength), this.vertical.difficulty(stepLength));
  }

  /** A measurement costs as much as twenty quiet steps, so it waits as long as the last ones show that it may. */
  commit(minorRadius: f64, time: f64, steps: i32): void {
    this.age += steps;
    this.affordableFrom -= steps - 1;
    this.radial.commit(this.equilibrium, time);
    this.vertical.commit(this.equilibrium, time);
    const motion = this.vertical.motion;
    const departure = this.departure.measure();
    const isOutdated = this.age >= LIFETIME || !isNaN(this.plasma.imposedCurrent) != this.measuredFixed;
    const height = this.equilibrium.topology.axis.z;
    if (this.vertical.freeGrowthRate == 0 && this.vertical.hold != Hold.none) this.keptHeight = height;
    this.plasma.fallen = abs(height - this.keptHeight) / minorRadius;
    // The substeps of a free plasma hang on its rate, so that one is measured whatever it costs.
    const isFree = this.vertical.freeGrowthRate > 0;
    const isOld = time - this.measuredAt > max(OLD / motion.growthRate, OLD_SHARE * time);
    const usual =
      isOld || this.equilibrium.iterations >= this.affordableFrom ? this.allowedDeparture : MOST_DEPARTURE;
    const held = this.endsStep ? usual : UNSEEN_DEPARTURE;
    const allowance = max(
      isFree ? min(this.allowedDeparture, FREE_DEPARTURE) : held,
      min(this.plasma.fallen, ROUGH_DEPARTURE),
    );
    if (departure < allowance && !isOutdated) return;

    this.measuredAt = time;
    const before = motion.growthRate;
    this.radialDeparture += departure;
    this.measure(isOutdated || this.radialDeparture >= ROUGH_DEPARTURE);
    const change = abs(motion.growthRate - before) / max(motion.slowRate, max(motion.growthRate, before));
    const allowed = min(1.5 * this.allowedDeparture, (STALE_RATE * departure) / max(change, 1e-6));
    this.allowedDeparture = clamp(allowed, LEAST_DEPARTURE, MOST_DEPARTURE);

    const softest = this.softest(minorRadius);
    const vertical = this.vertical.feedback;
    const radial = this.radial.feedback;
    if (vertical) vertical.tune(softest);
    if (radial) radial.tune(softest);
  }

  private measure(withRadial: bool): void {
    const before = this.response.iterations;
    if (withRadial) this.response.expire();
    this.response.renew(this.vertical.motion);
    this.affordableFrom = this.equilibrium.iterations + PATIENCE * (this.response.iterations - before);
    if (withRadial) {
      this.response.renew(this.radial.motion);
      this.radialDeparture = 0;
    }
    this.departure.note();
    this.measuredFixed = !isNaN(this.plasma.imposedCurrent);
    this.age = 0;
  }

  /** Whether it is well into a vertical displacement. */
  get hasFallen(): bool {
    return this.plasma.fallen > 0.25;
  }

  /** The longest time step that resolves the plasma's instabilities. A longer one would damp them. */
  get longestStep(): f64 {
    return 0.25 / max(this.vertical.freeGrowthRate, this.radial.freeGrowthRate);
  }
}
