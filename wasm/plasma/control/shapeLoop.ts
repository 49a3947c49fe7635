import { Circuits, Regulator } from '../circuits/circuits';
import { Drive } from '../circuits/drives';
import { Supplies } from '../circuits/supplies';
import { wallTime } from '../circuits/vacuum';
import { Equilibrium } from '../equilibrium/equilibrium';
import { Gaps } from '../equilibrium/gaps';
import { Solution } from '../equilibrium/solution';
import { Vector } from '../math/arrays';
import { clamp } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Waveform } from '../spec/waveforms';
import { Allocation } from './allocation';
import { Departure } from './departure';
import { Gauges } from './gauges';
import { PositionControl } from './positionControl';
import { ShapeModel } from './shapeModel';
import { ShapeTargets } from './shapeTargets';
import { Steering } from './steering';

/** The loop's speed times the wall's L/R time, and times the supplies' latency; and its most [1/s]. */
const PER_WALL_TIME: f64 = 1;
const PER_LATENCY: f64 = 0.25;
const FASTEST: f64 = 2000;
/** Of the whole correction, the most that one substep makes, since the model may be off by a factor of 2. */
const MOST_SHARE: f64 = 0.6;
/** The second integrals, which learn the loop voltage and what the gaps need, against the loop's speed. */
const LEARNING: f64 = 0.25;
/** Of a voltage limit: what the loop may use, and what it may of a coil that also holds the height. */
const USABLE: f64 = 0.9;
const USABLE_BESIDE_VERTICAL: f64 = 0.5;
const STALE: f64 = 0.08;

/**
 * Integral control of the plasma's current and shape. After each substep it finds the change of the coils' currents
 * that would remove all errors, and the next makes a share of that: no more than the supplies can, so that nothing
 * winds up. The position loops stay inside it. It moves their targets, and takes over their lasting currents.
 */
@final
export class ShapeLoop extends Regulator {
  /** [1/s] */
  speed: f64;
  private readonly equilibrium: Equilibrium;
  private readonly holdsShape: bool;
  private readonly holdsCurrent: bool;
  private readonly wantedCurrent: Waveform;
  private readonly currentSensor: i32;
  private readonly targets: ShapeTargets;
  private readonly model: ShapeModel;
  private readonly allocation: Allocation;
  private readonly departure: Departure;
  /** What it has added to each coil's current so far [A]. */
  private readonly added: Vector;
  private readonly commands: Vector;
  private targetCurrent: f64 = 0;
  private currentError: f64 = 0;
  /** What it has learnt that the plasma loses of its current in one of the loop's time constants [A]. */
  private currentLoss: f64 = 0;
  private share: f64 = 0;
  private isThrottled: bool = false;
  private wasCurrentImposed: bool = false;

  constructor(
    solution: Solution,
    private readonly circuits: Circuits,
    private readonly supplies: Supplies,
    private readonly position: PositionControl,
    gaps: Gaps,
    private readonly gauges: Gauges,
    controllers: Spec,
  ) {
    super();
    const shape = controllers.at('shape');
    const current = controllers.at('current');
    const coils = circuits.signals.length;
    const targets = new ShapeTargets(solution, gaps, gauges, shape);
    const model = new ShapeModel(solution, targets);
    this.equilibrium = solution.equilibrium;
    this.holdsShape = shape.exists;
    this.holdsCurrent = current.exists;
    this.wantedCurrent = current.waveform('target');
    this.currentSensor = current.numberOr('sensor', -1) as i32;
    this.speed = controllers.numberOr('speed', NaN);
    this.targets = targets;
    this.model = model;
    this.allocation = new Allocation(
      solution,
      model,
      supplies,
      position,
      controllers.numbers('usable'),
      shape.exists,
    );
    this.departure = new Departure(solution.equilibrium);
    this.added = Vector.of(coils);
    this.commands = Vector.of(coils);
  }

  start(isCurrentImposed: bool): void {
    let latency: f64 = 0;
    for (let i = 0; i < this.added.length; i++)
      latency = max(latency, this.supplies.each[i].latency.delay + this.supplies.each[i].latency.lag);
    const natural = min(PER_WALL_TIME / wallTime(this.equilibrium.tokamak), PER_LATENCY / latency);
    if (isNaN(this.speed)) this.speed = min(natural, FASTEST);
    this.targetCurrent = this.equilibrium.ip;
    this.position.radial.isLed = this.position.vertical.isLed = this.holdsShape;
    this.targets.keepPresent();
    this.plan(isCurrentImposed, true);
    this.circuits.regulators.push(this);
  }

  begin(length: f64): void {
    const allocation = this.allocation;
    const tokamak = this.equilibrium.tokamak;
    const wanted = MOST_SHARE * -Math.expm1((-this.speed * length) / MOST_SHARE);
    this.share = wanted;
    for (let i = 0; i < this.added.length; i++)
      this.share = min(this.share, length * this.affordableSpeed(i));
    this.isThrottled = this.share < wanted;
    for (let i = 0; i < this.added.length; i++) {
      const current = this.added[i] + this.share * allocation.change[i];
      const voltage = tokamak.resistance[i] * current + (this.share * allocation.linkage[i]) / length;
      const drive = this.circuits.drives[i];
      this.commands[i] =
        drive == Drive.current ? current : drive == Drive.voltage && allocation.isUsed(i) ? voltage : 0;
      const isBottleneck = 2 * length * this.affordableSpeed(i) < wanted;
      this.supplies.restrains[i] = (isBottleneck || allocation.isFull(i)) as i32;
    }
    this.position.radial.lead = this.share * allocation.change[this.added.length];
    this.position.vertical.lead = this.share * allocation.change[this.added.length + 1];
  }

  /** Shares of the whole correction a second. */
  private affordableSpeed(coil: i32): f64 {
    const linkage = this.allocation.linkage[coil];
    if (linkage == 0 || !this.allocation.isUsed(coil)) return Infinity;
    const range = this.supplies.each[coil].voltage;
    const usable = this.position.vertical.pattern[coil] != 0 ? USABLE_BESIDE_VERTICAL : USABLE;
    const steady = this.equilibrium.tokamak.resistance[coil] * this.equilibrium.currents[coil];
    const headroom = linkage > 0 ? range.most - steady : steady - range.least;
    return (usable * max(headroom, 0.05 * range.size)) / abs(linkage);
  }

  addTo(_equilibrium: Equilibrium, signals: Vector): void {
    signals.addScaled(1, this.commands);
  }

  /** After the position loops. */
  commit(isCurrentImposed: bool): void {
    const position = this.position;
    for (let i = 0; i < this.added.length; i++) {
      this.added[i] += this.share * this.allocation.change[i];
      const isShared = position.vertical.pattern[i] != 0 || position.radial.pattern[i] != 0;
      if (this.circuits.drives[i] == Drive.current && this.allocation.isUsed(i) && !isShared)
        this.added[i] += this.share * this.supplies.shortfall[i];
    }
    this.relieve(position.radial);
    this.relieve(position.vertical);
    if (!this.isThrottled) {
      this.currentLoss -= LEARNING * this.share * this.currentError;
      this.targets.insist(LEARNING * this.share);
    }
    this.currentLoss = clamp(this.currentLoss, -0.2 * this.equilibrium.ip, 0.2 * this.equilibrium.ip);
    this.plan(isCurrentImposed, isCurrentImposed != this.wasCurrentImposed);
  }

  /** The coils' currents do not change by this. */
  private relieve(steering: Steering): void {
    const feedback = steering.feedback;
    if (!feedback || !this.holdsShape) return;
    for (let i = 0; i < this.added.length; i++)
      if (steering.pattern[i] != 0 && !this.allocation.isUsed(i)) return;
    this.added.addScaled(feedback.handOver(this.share), steering.pattern);
  }

  private plan(isCurrentImposed: bool, isStale: bool): void {
    const hasMoved = this.targets.follow();
    if (isStale || hasMoved || this.departure.measure() > STALE) {
      if (!this.holdsShape) this.targets.keepPresent();
      this.model.renew(this.position.radial.motion, this.position.vertical.motion, isCurrentImposed);
      this.allocation.renew(this.speed);
      this.departure.note();
      this.wasCurrentImposed = isCurrentImposed;
    }
    if (this.wantedCurrent.isGiven) this.targetCurrent = abs(this.wantedCurrent.value);
    const measured = this.equilibrium.ip + this.allocation.sign * this.gauges.errorOf(this.currentSensor);
    this.currentError = this.holdsCurrent && !isCurrentImposed ? measured - this.targetCurrent : 0;
    if (isCurrentImposed) this.currentLoss = 0;
    this.allocation.solve(
      this.holdsShape ? this.targets : null,
      this.currentError,
      this.currentLoss,
      this.added,
    );
  }
}
