import { Tokamak } from '../machine/tokamak';
import { Integers, List, Matrix, newMatrix, Vector } from '../math/arrays';
import { LinearSystem } from '../math/dense';
import { Spec } from '../spec/spec';
import { Circuits, Power } from './circuits';
import { Drive } from './drives';
import { Range, Supply } from './supply';

/** Signals that need less than this share of a voltage limit cannot be why it is passed. */
const MODEST: f64 = 0.5;

/**
 * Stands between the commands and the circuits. What is commanded is clamped and delayed. What follows from it, the
 * voltage of a coil under current control or the current of one under voltage control, is kept in range by
 * giving up some of the command. Limits bind the feedback alone, unless the signals are to be clipped too.
 */
@final
export class Supplies extends Power {
  readonly each: List<Supply>;
  /** What each coil got, less what it was asked for, in the unit of its command. */
  readonly shortfall: Vector;
  /** Of the present step or stride, how long each was at a limit [s]. */
  readonly saturatedTime: Vector;
  /** What disturbances have added to each coil's flux, and no supply has paid for [Wb]. */
  readonly pushedFlux: Vector;
  /** Set by a loop that is holding back for a coil's sake. */
  readonly restrains: Integers;
  private readonly wasLimited: Integers;
  private readonly clipsSignals: bool;
  private readonly commands: Vector;
  /** The signals after their latency, and what the last accepted substep applied beyond its own. */
  private readonly signals: Vector;
  private readonly offsets: Vector;
  private readonly lastSignals: Vector;
  /** What follows from the commands, what would without any change of the feedback, and the bound that holds it. */
  private readonly followers: Vector;
  private readonly unaided: Vector;
  private readonly bounds: Vector;
  /** −1 or 1 for a follower at its lower or upper bound. */
  private readonly sides: Integers;
  /** Of one unit of each command on every follower, where `isKnown`. */
  private readonly effects: Matrix;
  private readonly isKnown: Integers;
  private readonly system: LinearSystem;
  private readonly change: Vector;
  private readonly wanted: Vector;
  private readonly scratch: Vector;
  private length: f64 = 0;

  constructor(
    private readonly tokamak: Tokamak,
    private readonly circuits: Circuits,
    spec: Spec,
    sign: f64,
  ) {
    super();
    const n = tokamak.coils;
    const list = spec.at('supplies');
    const each = List.of<Supply>(n);
    for (let i = 0; i < n; i++) each[i] = new Supply(list.item(i), sign, circuits.drives[i] != Drive.current);
    this.each = each;
    this.clipsSignals = spec.at('supplyLimits').is('all');
    this.shortfall = Vector.of(n);
    this.saturatedTime = Vector.of(n);
    this.pushedFlux = Vector.of(n);
    this.restrains = Integers.of(n);
    this.wasLimited = Integers.of(n);
    this.commands = Vector.of(n);
    this.signals = Vector.of(n);
    this.offsets = Vector.of(n);
    this.lastSignals = Vector.of(n);
    this.followers = Vector.of(n);
    this.unaided = Vector.of(n);
    this.bounds = Vector.of(n);
    this.sides = Integers.of(n);
    this.effects = newMatrix(n, n);
    this.isKnown = Integers.of(n);
    this.system = new LinearSystem(n);
    this.change = Vector.of(n);
    this.wanted = Vector.of(n);
    this.scratch = Vector.of(tokamak.resistance.length);
  }

  /** A first signal, as the supply gives it. */
  steady(coil: i32, signal: f64): f64 {
    if (!this.clipsSignals) return signal;
    const supply = this.each[coil];
    const resistance = this.tokamak.resistance[coil];
    const perAmpere = this.isCurrent(coil) ? 1 : resistance;
    const current = supply.current.clamp(signal / perAmpere);
    return (supply.voltage.clamp(resistance * current) / resistance) * perAmpere;
  }

  start(currents: Vector): void {
    const applied = this.circuits.applied;
    for (let i = 0; i < applied.length; i++) {
      const supply = this.each[i];
      supply.latency.start(applied[i]);
      supply.signalLatency.start(applied[i]);
      supply.lastVoltage = this.tokamak.resistance[i] * currents[i];
    }
    this.lastSignals.copyFrom(applied);
  }

  begin(time: f64, length: f64): void {
    this.length = length;
    for (let i = 0; i < this.signals.length; i++) {
      this.each[i].begin(time, length);
      this.signals[i] = this.each[i].signalLatency.pass(this.circuits.signals[i]);
      this.isKnown[i] = 0;
    }
  }

  /** Turns the circuits' `applied` from commands into what the supplies give, and solves for the currents. */
  drive(plasmaLinkage: Vector, currents: Vector): void {
    const circuits = this.circuits;
    const applied = circuits.applied;
    for (let i = 0; i < applied.length; i++) {
      const supply = this.each[i];
      const range = this.isCurrent(i) ? supply.current : supply.reachable;
      const command = applied[i];
      this.commands[i] = this.clipsSignals
        ? range.clamp(command)
        : range.clampBeside(command, circuits.signals[i]);
      this.shortfall[i] = this.commands[i] - command;
      applied[i] = supply.hasFailed && !this.isCurrent(i) ? 0 : supply.latency.pass(this.commands[i]);
    }
    circuits.solve(plasmaLinkage, currents);
    let isInRange = true;
    for (let i = 0; i < applied.length; i++) {
      if (!this.isBound(i)) continue;
      this.followers[i] = this.follower(i, plasmaLinkage, currents);
      isInRange = isInRange && this.followerRange(i).clamp(this.followers[i]) == this.followers[i];
    }
    if (isInRange) return;

    this.wanted.copyFrom(applied);
    for (let i = 0; i < applied.length; i++)
      applied[i] = this.signals[i] + (this.isCurrent(i) ? this.offsets[i] : 0);
    circuits.solve(plasmaLinkage, currents);
    for (let i = 0; i < applied.length; i++)
      this.unaided[i] = this.mayExceed(i)
        ? this.follower(i, plasmaLinkage, currents)
        : this.followerRange(i).clamp(0);
    applied.copyFrom(this.wanted);
    this.giveWay();
    applied.addScaled(1, this.change);
    this.shortfall.addScaled(1, this.change);
    circuits.solve(plasmaLinkage, currents);
  }

  private isCurrent(coil: i32): bool {
    return this.circuits.drives[coil] == Drive.current;
  }

  /** Whether anything but its own signal decides what a coil gets. */
  private isBound(coil: i32): bool {
    if (this.circuits.drives[coil] == Drive.passive) return false;
    if (this.each[coil].hasFailed) return this.isCurrent(coil);
    return this.clipsSignals || this.commands[coil] != this.circuits.signals[coil] || this.offsets[coil] != 0;
  }

  /** Whether the signals as given may be what takes a follower out of its range. */
  private mayExceed(coil: i32): bool {
    if (this.clipsSignals || this.each[coil].hasFailed) return false;
    if (!this.isCurrent(coil)) return true;
    let voltage = this.tokamak.resistance[coil] * this.signals[coil];
    for (let i = 0; i < this.signals.length; i++)
      if (this.isCurrent(i))
        voltage += (this.tokamak.inductance[coil][i] * (this.signals[i] - this.lastSignals[i])) / this.length;
    return abs(voltage) > MODEST * this.each[coil].voltage.size;
  }

  private followerRange(coil: i32): Range {
    return this.isCurrent(coil) ? this.each[coil].reachable : this.each[coil].current;
  }

  private follower(coil: i32, plasmaLinkage: Vector, currents: Vector): f64 {
    const past =
      (plasmaLinkage[coil] - this.circuits.linkage.last[coil]) / this.length - this.circuits.pushes[coil];
    return this.effectOn(coil, currents) + (this.isCurrent(coil) ? past : 0);
  }

  private effectOn(coil: i32, currents: Vector): f64 {
    if (!this.isCurrent(coil)) return currents[coil];
    const tokamak = this.tokamak;
    return tokamak.inductance[coil].dot(currents) / this.length + tokamak.resistance[coil] * currents[coil];
  }

  /** Finds the `change` of the commands that brings every follower into range, by an active set. */
  private giveWay(): void {
    const n = this.change.length;
    this.change.clear();
    for (let i = 0; i < n; i++) this.sides[i] = 0;
    for (let round = 0; round < 3 * n && this.reviseOne(); round++) {
      for (let i = 0; i < n; i++) {
        const row = this.system.rows[i];
        for (let j = 0; j < n; j++)
          row[j] = this.sides[i] && this.sides[j] ? this.effects[j][i] : i == j ? 1 : 0;
        this.change[i] = this.sides[i] ? this.bounds[i] - this.followers[i] : 0;
      }
      this.system.factor();
      this.system.solve(this.change);
    }
  }

  /** Frees a follower that would rather lie inside its range, or else binds one that lies outside. */
  private reviseOne(): bool {
    const n = this.change.length;
    for (let i = 0; i < n; i++) {
      if (this.sides[i] * this.change[i] <= 0 || this.each[i].hasFailed) continue;
      this.sides[i] = 0;
      return true;
    }
    for (let i = 0; i < n; i++) {
      if (this.sides[i] || !this.isBound(i)) continue;
      let value = this.followers[i];
      for (let j = 0; j < n; j++) if (this.sides[j]) value += this.effects[j][i] * this.change[j];
      this.bounds[i] = this.followerRange(i).clampBeside(value, this.unaided[i]);
      if (this.bounds[i] == value) continue;
      this.sides[i] = value > this.bounds[i] ? 1 : -1;
      this.learnEffects(i);
      return true;
    }
    return false;
  }

  private learnEffects(coil: i32): void {
    if (this.isKnown[coil]) return;
    this.isKnown[coil] = 1;
    this.circuits.answerCommand(coil, this.scratch);
    for (let i = 0; i < this.change.length; i++) this.effects[coil][i] = this.effectOn(i, this.scratch);
  }

  isSaturated(coil: i32): bool {
    return this.shortfall[coil] != 0 && !this.each[coil].hasFailed;
  }

  private isLimited(coil: i32): bool {
    return this.isSaturated(coil) || this.restrains[coil] != 0;
  }

  /** [s] In which every coil has all but a per cent of a change in its command. */
  get settlingTime(): f64 {
    let longest: f64 = 0;
    for (let i = 0; i < this.signals.length; i++)
      longest = max(longest, this.each[i].latency.delay + 5 * this.each[i].latency.lag);
    return longest;
  }

  /** Whether any reached or left a limit in the substep that was last tried, or is held by one that moves. */
  get isSwitching(): bool {
    for (let i = 0; i < this.signals.length; i++)
      if (this.isLimited(i) ? !this.wasLimited[i] || this.each[i].isSlewing : this.wasLimited[i] != 0)
        return true;
    return false;
  }

  /** Before the circuits accept the substep. */
  commit(plasmaLinkage: Vector, currents: Vector): void {
    const circuits = this.circuits;
    for (let i = 0; i < this.signals.length; i++) {
      const supply = this.each[i];
      this.wasLimited[i] = this.isLimited(i) as i32;
      if (this.wasLimited[i]) this.saturatedTime[i] += this.length;
      supply.lastVoltage = this.isCurrent(i)
        ? this.follower(i, plasmaLinkage, currents)
        : circuits.applied[i];
      this.pushedFlux[i] += circuits.pushes[i] * this.length;
      supply.latency.commit(this.commands[i]);
      supply.signalLatency.commit(circuits.signals[i]);
      this.offsets[i] = circuits.applied[i] - this.signals[i];
    }
    this.lastSignals.copyFrom(this.signals);
  }
}
