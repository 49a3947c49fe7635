import { Modes } from '../circuits/modes';
import { Tokamak } from '../machine/tokamak';
import { Matrix, newMatrix, Vector } from '../math/arrays';
import { Barrier } from '../math/barrier';
import { BlockTridiagonal } from '../math/blockTridiagonal';
import { square, TWO_PI } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Guide, Knot } from './guide';
import { Wall } from './wall';

const MOST_ITERATIONS = 80;
const GAP: f64 = 1e-10;
/** Against a misfit of the shape: of the flux that drives the current, of a whole voltage, and of a current that is given. */
const DRIVE_WEIGHT: f64 = 8;
const VOLTAGE_WEIGHT: f64 = 4e-3;
const GIVEN_WEIGHT: f64 = 1e6;
/** Of a wall mode's law, against all else that its amplitude does. */
const LAW_WEIGHT: f64 = 1e3;

/**
 * The coils' currents at every knot, by one quadratic programme over the whole discharge. With the plasma frozen at
 * each knot, the misfits, the boundary's flux and the voltages are linear in them. Only changes of that flux are
 * asked for, so it finds the solenoid's first current by itself. The method follows Wai et al., arXiv 2506.21760.
 * The amplitudes of the wall's slow modes are unknowns beside the currents, which keeps the equations banded.
 */
@final
export class Programme {
  private readonly count: i32;
  private readonly coils: i32;
  /** At each knot, in every conductor. */
  private readonly currents: Matrix;
  private readonly system: BlockTridiagonal;
  /** At each knot, each coil's current and then its voltage. */
  private readonly barrier: Barrier;
  /** The middles and half-widths of their ranges. */
  private readonly middles: Vector;
  private readonly reaches: Vector;
  private readonly economy: Vector;
  /** NaN where a current is free: throughout, and at the first knot. */
  private readonly locked: Vector;
  private readonly first: Vector;
  /** Of each knot's shape. */
  private readonly importance: Vector;
  private readonly driveWeight: f64;
  private readonly knots: Array<Knot>;
  private readonly wall: Wall;
  /** At each knot, of each unknown: on the misfits, their products, and on the boundary's flux. */
  private readonly effects: Array<Matrix> = [];
  private readonly normals: Array<Matrix> = [];
  private readonly levels: Array<Vector> = [];
  private readonly misfit: Vector;
  private readonly now: Vector;
  private readonly before: Vector;

  constructor(
    private readonly tokamak: Tokamak,
    modes: Modes,
    guide: Guide,
    spec: Spec,
  ) {
    const count = spec.at('importance').count;
    const coils = tokamak.coils;
    const knots = guide.knots;
    const usualInterval = knots[count - 1].time / count;
    const wall = new Wall(tokamak, modes, guide.given, usualInterval);
    const unknowns = coils + wall.slow.length;
    wall.prepare(spec.at('before').number('voltage'), spec.at('before').number('duration'));
    this.knots = knots;
    this.wall = wall;
    this.count = count;
    this.coils = coils;
    this.currents = newMatrix(count, tokamak.resistance.length);
    this.system = new BlockTridiagonal(count, unknowns);
    this.barrier = new Barrier(2 * coils * count);
    this.middles = spec.numbers('middles');
    this.reaches = spec.numbers('reaches');
    this.economy = spec.numbers('economy');
    this.locked = spec.numbers('locked');
    this.importance = spec.numbers('importance');
    this.first = spec.numbers('first');
    this.driveWeight = spec.flag('drivesCurrent') ? square(DRIVE_WEIGHT) : 0;
    this.misfit = Vector.of(knots[0].bare.length);
    this.now = Vector.of(unknowns);
    this.before = Vector.of(unknowns);
  }

  /** @returns for each knot: the coils' currents, voltages and flux from the plasma, the added misfit, and the flux that is missing [Wb]. Then the wall's first currents. */
  solve(): Vector {
    const barrier = this.barrier;
    for (let k = 0; k < this.count; k++) this.tabulate(k);
    this.induceWall();
    for (let iteration = 0; iteration < MOST_ITERATIONS && barrier.gap > GAP; iteration++) {
      for (let k = 0; k < this.count; k++) this.addKnot(k);
      this.system.solve();
      for (let k = 0; k < this.count; k++) this.noteChanges(k);
      const share = barrier.advance();
      for (let k = 0; k < this.count; k++)
        for (let c = 0; c < this.coils; c++) this.currents[k][c] += share * this.system.values[k][c];
      this.induceWall();
    }
    return this.report();
  }

  private shapeWeight(k: i32): f64 {
    return square(this.importance[k] / this.knots[k].scale);
  }

  private tabulate(k: i32): void {
    const knot = this.knots[k];
    const unknowns = this.now.length;
    const effects = newMatrix(unknowns, knot.bare.length);
    const levels = Vector.of(unknowns);
    for (let i = 0; i < this.coils; i++) {
      effects[i] = knot.effects[i];
      levels[i] = knot.levels[i];
    }
    for (let i = this.coils; i < unknowns; i++) {
      const shape = this.wall.modes.shapes[this.wall.slow[i - this.coils]];
      for (let c = this.coils; c < shape.length; c++) effects[i].addScaled(shape[c], knot.effects[c]);
      levels[i] = knot.levels.dot(shape);
    }
    const normal = newMatrix(unknowns, unknowns);
    for (let i = 0; i < unknowns; i++)
      for (let j = 0; j <= i; j++)
        normal[i][j] = normal[j][i] = effects[i].dot(effects[j]) * this.shapeWeight(k);
    this.effects.push(effects);
    this.normals.push(normal);
    this.levels.push(levels);
  }

  private addKnot(k: i32): void {
    const system = this.system;
    const barrier = this.barrier;
    const knot = this.knots[k];
    const coils = this.coils;
    const misfit = this.misfitAt(k);
    system.reset(k, this.normals[k]);
    for (let c = 0; c < coils; c++) {
      const current = this.currents[k][c];
      const at = 2 * coils * k + c;
      const reach = this.reaches[c];
      const given = k == 0 && !isNaN(this.first[c]) ? this.first[c] : this.locked[c];
      const economy = square(this.economy[c]);
      barrier.values[at] = (current - this.middles[c]) / reach;
      system.addUnknown(
        k,
        c,
        economy,
        -economy * current - misfit.dot(knot.effects[c]) * this.shapeWeight(k),
      );
      system.addUnknown(k, c, barrier.weight(at) / square(reach), barrier.pull(at) / reach);
      if (!isNaN(given))
        system.addUnknown(
          k,
          c,
          square(GIVEN_WEIGHT) * economy,
          square(GIVEN_WEIGHT) * economy * (given - current),
        );
    }
    const weight = this.driveWeight / square(knot.scale);
    for (let i = coils; i < this.now.length; i++) {
      const law = LAW_WEIGHT * (this.normals[k][i][i] + weight * square(this.levels[k][i]));
      system.addUnknown(k, i, k == 0 ? law : 0, -misfit.dot(this.effects[k][i]) * this.shapeWeight(k));
      if (k == 0) continue;
      this.wall.slopes(i - coils, this.interval(k), this.now, this.before);
      system.addCondition(k, this.now, this.before, law, 0);
    }
    if (k == 0) return;

    for (let c = 0; c < coils; c++) {
      const at = 2 * coils * k + coils + c;
      const voltage = this.voltage(k, c);
      const reach = this.reaches[coils + c];
      barrier.values[at] = (voltage - this.middles[coils + c]) / reach;
      this.slopesOfVoltage(k, c);
      const pull = barrier.pull(at) - (square(VOLTAGE_WEIGHT) * voltage) / reach;
      system.addCondition(k, this.now, this.before, barrier.weight(at) + square(VOLTAGE_WEIGHT), pull);
    }
    this.now.copyFrom(this.levels[k]);
    this.before.combine(-1, this.levels[k - 1], 0, this.now);
    system.addCondition(k, this.now, this.before, weight, weight * (this.excess(k - 1) - this.excess(k)));
  }

  private noteChanges(k: i32): void {
    const steps = this.system.values;
    const changes = this.barrier.changes;
    for (let c = 0, at = 2 * this.coils * k; c < this.coils; c++, at++) {
      changes[at] = steps[k][c] / this.reaches[c];
      if (k == 0) continue;
      this.slopesOfVoltage(k, c);
      changes[at + this.coils] = this.now.dot(steps[k]) + this.before.dot(steps[k - 1]);
    }
  }

  private misfitAt(k: i32): Vector {
    const knot = this.knots[k];
    this.misfit.copyFrom(knot.bare);
    for (let c = 0; c < knot.effects.length; c++) this.misfit.addScaled(this.currents[k][c], knot.effects[c]);
    return this.misfit;
  }

  /** Of the conductors' flux at the boundary, over what drives the current. */
  private excess(k: i32): f64 {
    return this.knots[k].levels.dot(this.currents[k]) - this.knots[k].level;
  }

  private interval(k: i32): f64 {
    return this.knots[k].time - this.knots[k - 1].time;
  }

  private voltage(k: i32, coil: i32): f64 {
    const resistive = this.tokamak.resistance[coil] * this.currents[k][coil];
    return k == 0
      ? resistive
      : resistive + (this.linked(k, coil) - this.linked(k - 1, coil)) / this.interval(k);
  }

  private linked(k: i32, coil: i32): f64 {
    return this.tokamak.inductance[coil].dot(this.currents[k]) + this.knots[k].linkage[coil];
  }

  /** In shares of its reach, per ampere at this knot and the one before. */
  private slopesOfVoltage(k: i32, coil: i32): void {
    const reach = this.reaches[this.coils + coil];
    const perHenry = 1 / (this.interval(k) * reach);
    for (let i = 0; i < this.now.length; i++) {
      const mutual =
        i < this.coils ? this.tokamak.inductance[coil][i] : this.wall.mutuals[i - this.coils][coil];
      this.now[i] = mutual * perHenry;
      this.before[i] = -this.now[i];
    }
    this.now[coil] += this.tokamak.resistance[coil] / reach;
  }

  private induceWall(): void {
    const currents = this.currents;
    this.wall.start(currents[0]);
    for (let k = 1; k < this.count; k++)
      this.wall.advance(
        currents[k - 1],
        currents[k],
        this.knots[k - 1].linkage,
        this.knots[k].linkage,
        this.interval(k),
      );
  }

  private report(): Vector {
    const coils = this.coils;
    const result = Vector.of(this.count * (3 * coils + 2) + this.currents[0].length - coils);
    for (let i = coils; i < this.currents[0].length; i++)
      result[this.count * (3 * coils + 2) + i - coils] = this.currents[0][i];
    for (let k = 0, at = 0; k < this.count; k++, at += 3 * coils + 2) {
      const knot = this.knots[k];
      const misfit = this.misfitAt(k);
      for (let c = 0; c < coils; c++) {
        result[at + c] = this.currents[k][c];
        result[at + coils + c] = this.voltage(k, c);
        result[at + 2 * coils + c] = knot.linkage[c];
      }
      result[at + 3 * coils] = sqrt(misfit.dot(misfit)) / knot.scale - knot.misfit;
      result[at + 3 * coils + 1] = TWO_PI * (this.excess(k) - this.excess(0));
    }
    return result;
  }
}
