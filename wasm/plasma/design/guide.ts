import { ConductorModel, Equilibrium } from '../equilibrium/equilibrium';
import { FluxProbe } from '../equilibrium/fluxProbe';
import { Tokamak } from '../machine/tokamak';
import { Matrix, newMatrix, Vector } from '../math/arrays';
import { BoundedFit } from '../math/boundedFit';
import { clamp, distance, mix, square, TWO_PI } from '../math/scalars';
import { Spec } from '../spec/spec';

/**
 * The numbers of one condition: its place; its weights on the flux, on the flux's two slopes and on its depth; and the
 * inverse of the distance from which its cost steepens.
 */
const FIELDS = 7;
/** μ0/4π: times current and radius, about the flux between the axis and the boundary. */
const FLUX_SCALE: f64 = 1e-7;
/** Times the squared aspect ratio, as a stray field shifts a thin plasma by more of its minor radius. */
const AXIS_WEIGHT: f64 = 0.25;
/** Bounds on what turns a misfit into a distance, against its usual size. */
const LEAST_EMPHASIS: f64 = 0.4;
const MOST_EMPHASIS: f64 = 3;
/** The cost's slope is e·(1 + (e/c)^POWER), up to e/c = STEEPEST. That nearly minimises the worst error. */
const POWER: f64 = 6;
const STEEPEST: f64 = 2;
const RELAXATION: f64 = 0.6;

/** What the programme needs of one guided step. Fluxes are per radian. */
@final
export class Knot {
  constructor(
    readonly time: f64,
    /** The flux that a misfit of 1 stands for. */
    readonly scale: f64,
    /** Of an ampere in each conductor: on each misfit, and on the plasma's mean flux. */
    readonly effects: Matrix,
    readonly levels: Vector,
    /** The misfits without any conductor's current. */
    readonly bare: Vector,
    /** What the conductors must give that flux to drive the current, but for a constant. */
    readonly level: f64,
    /** The plasma's flux through each conductor [Wb]. */
    readonly linkage: Vector,
    /** The root of the summed squares of the misfits that the guide left. */
    readonly misfit: f64,
  ) {}
}

/**
 * Ideal actuators: at each iteration the coils take the currents that best hold a moving shape, and the wall carries
 * none. Nothing is unstable then, so a whole discharge takes few steps.
 */
@final
export class Guide extends ConductorModel {
  readonly knots: Array<Knot> = [];
  /** [s] The real run's step. A guided one need not resolve what is faster. */
  readonly timeStep: f64;
  /** In every conductor: what the run starts with. A coil's cost is that of leaving it. */
  readonly given: Vector;
  private readonly keepsWall: bool;
  private readonly changes: Vector;
  private readonly wanted: Vector;
  /** For each condition: a factor on its weights, and what is added to its misfit, in normalised flux. */
  private readonly emphasis: Vector;
  private readonly leaning: Vector;
  private readonly aimed: Vector;
  private readonly accepted: Vector;
  private readonly conditions: Vector;
  private readonly effects: Matrix;
  private readonly misfit: Vector;
  private readonly probe: FluxProbe;
  private readonly fit: BoundedFit;
  /** The misfit that is worth an ampere less in each coil, and the same in flux. */
  private readonly economy: Vector;
  private readonly costs: Vector;
  /** The plasma's major and minor radius. */
  private readonly radius: f64;
  private readonly width: f64;
  private readonly column: Vector;
  private scale: f64 = 0;

  constructor(
    private readonly tokamak: Tokamak,
    spec: Spec,
  ) {
    super();
    const rows = spec.number('rows') as i32;
    const conductors = tokamak.resistance.length;
    const effects = newMatrix(conductors, rows);
    const ofCoils = newMatrix(tokamak.coils, 0);
    const costs = Vector.of(tokamak.coils);
    for (let c = 0; c < tokamak.coils; c++) ofCoils[c] = effects[c];
    this.wanted = spec.listWaveform('conditions', FIELDS * rows);
    const emphasis = Vector.of(rows);
    emphasis.fill(1);
    this.emphasis = emphasis;
    this.leaning = Vector.of(emphasis.length);
    this.aimed = Vector.of(FIELDS * rows);
    this.accepted = Vector.of(FIELDS * rows);
    this.conditions = Vector.of(FIELDS * rows);
    this.given = Vector.of(conductors);
    this.keepsWall = spec.flag('keepsWall');
    this.changes = Vector.of(tokamak.coils);
    this.effects = effects;
    this.column = Vector.of(conductors);
    this.misfit = Vector.of(rows);
    this.probe = new FluxProbe(tokamak.grid, Vector.of(tokamak.grid.size));
    this.economy = spec.numbers('economy');
    this.costs = costs;
    this.radius = spec.number('radius');
    this.timeStep = spec.number('timeStep');
    this.width = spec.number('width');
    this.fit = new BoundedFit(ofCoils, spec.numbers('lowest'), spec.numbers('highest'), costs);
  }

  /** @param approach the substep's fraction of what remains of the step */
  begin(approach: f64, ip: f64): void {
    let hasMoved = false;
    this.aimed.copyFrom(this.wanted);
    for (let row = 0; row < this.emphasis.length; row++) {
      const at = FIELDS * row;
      this.aimed[at + 5] +=
        this.leaning[row] * (this.aimed[at + 2] + this.aimed[at + 3] + this.aimed[at + 4]);
      for (let field = 2; field < 6; field++) this.aimed[at + field] *= this.emphasis[row];
    }
    for (let i = 0; i < this.conditions.length; i++) {
      const value = mix(this.accepted[i], this.aimed[i], approach);
      hasMoved = hasMoved || value != this.conditions[i];
      this.conditions[i] = value;
    }
    if (hasMoved) this.tabulate();
    this.scale = FLUX_SCALE * this.radius * ip;
    this.costs.combine(this.scale, this.economy, 0, this.economy);
    this.fit.renew();
  }

  /** For where the steep cost leaves no equilibrium: the plain one, at once. */
  relax(): void {
    this.emphasis.fill(1);
    this.leaning.clear();
    this.accepted.copyFrom(this.wanted);
  }

  commit(): void {
    this.accepted.copyFrom(this.conditions);
  }

  respond(equilibrium: Equilibrium, currents: Vector): void {
    equilibrium.pendingFlux(this.probe.psi);
    const changes = this.changes;
    for (let c = 0; c < changes.length; c++) changes[c] = currents[c] - this.given[c];
    this.fit.solve(this.measure(equilibrium.topology.depth), changes);
    if (this.keepsWall) currents.copyFrom(this.given);
    for (let c = 0; c < changes.length; c++) currents[c] = this.given[c] + changes[c];
  }

  /** @param artificialFlux that has driven the current so far [Wb] */
  record(equilibrium: Equilibrium, time: f64, artificialFlux: f64): void {
    const currents = equilibrium.currents;
    this.probe.psi.copyFrom(equilibrium.field);
    const left = this.measure(equilibrium.topology.depth);
    const rows = left.length;
    const misfit = sqrt(left.dot(left)) / this.scale;
    const effects = newMatrix(this.effects.length, rows + 2);
    const bare = Vector.of(rows + 2);
    for (let row = 0; row < rows; row++) {
      bare[row] = left[row];
      for (let c = 0; c < effects.length; c++) effects[c][row] = this.effects[c][row];
    }
    // A frozen plasma does not show how far a stray field would push it, so the field at its axis must stay too.
    const axis = equilibrium.topology.axis;
    const lever = (AXIS_WEIGHT * square(this.radius)) / this.width;
    for (let k = 0; k < 2; k++) {
      this.tokamak.conductorFlux.read(axis.r, axis.z, 0, k ? 0 : lever, k ? lever : 0, this.column);
      for (let c = 0; c < effects.length; c++) effects[c][rows + k] = this.column[c];
    }
    for (let c = 0; c < this.tokamak.coils; c++) bare.addScaled(-currents[c], effects[c]);
    const linkage = equilibrium.plasmaLinkage.clone();
    const levels = linkage.clone();
    levels.scale(1 / (TWO_PI * equilibrium.ip));
    const level = levels.dot(currents) - artificialFlux / TWO_PI;
    this.knots.push(new Knot(time, this.scale, effects, levels, bare, level, linkage, misfit));
    this.emphasise(equilibrium);
  }

  /** One step of Newton's method on the steep cost: its curvature gives the weights, and its slope the leaning. */
  emphasise(equilibrium: Equilibrium): void {
    const probe = equilibrium.probe;
    const depth = equilibrium.topology.depth;
    const all = this.conditions;
    const level = this.levelOf(probe, depth);
    for (let row = 0, at = 0; at < all.length; row++, at += FIELDS) {
      if (all[at + 6] == 0) continue;
      probe.curvature(all[at], all[at + 1]);
      const isOnFlux = all[at + 3] == 0 && all[at + 4] == 0;
      const slope = distance(probe.dr, probe.dz);
      const bend = distance((probe.drr - probe.dzz) / 2, probe.drz);
      const stiffness = this.width * (isOnFlux ? slope : this.width * bend);
      const conversion = clamp(this.scale / stiffness, LEAST_EMPHASIS, MOST_EMPHASIS);
      const misfit = isOnFlux ? probe.value - level : all[at + 3] != 0 ? probe.dr : probe.dz;
      const error = isOnFlux ? abs(misfit) / slope : slope / bend;
      const steepness = Math.pow(min(STEEPEST, error * all[at + 6]), POWER);
      const curvature = 1 + (POWER + 1) * steepness;
      const weight = mix(square(this.emphasis[row]), square(conversion) * curvature, RELAXATION);
      const pull = square(conversion) * (1 + steepness);
      this.emphasis[row] = sqrt(max(weight, pull));
      this.leaning[row] = ((pull / square(this.emphasis[row]) - 1) * misfit) / depth;
    }
  }

  /** The flux that the outline is to have. */
  private levelOf(probe: FluxProbe, depth: f64): f64 {
    const all = this.conditions;
    let sum: f64 = 0;
    let weights: f64 = 0;
    for (let at = 0; at < all.length; at += FIELDS) {
      probe.slope(all[at], all[at + 1]);
      sum += all[at + 2] * (all[at + 2] * probe.value + all[at + 5] * depth);
      weights += square(all[at + 2]);
    }
    return sum / weights;
  }

  private tabulate(): void {
    const all = this.conditions;
    const column = this.column;
    for (let row = 0, at = 0; at < all.length; row++, at += FIELDS) {
      this.tokamak.conductorFlux.read(all[at], all[at + 1], all[at + 2], all[at + 3], all[at + 4], column);
      for (let c = 0; c < column.length; c++) this.effects[c][row] = column[c];
    }
    for (let c = 0; c < column.length; c++) this.removeLevel(this.effects[c]);
  }

  private measure(depth: f64): Vector {
    const all = this.conditions;
    const probe = this.probe;
    for (let row = 0, at = 0; at < all.length; row++, at += FIELDS) {
      probe.slope(all[at], all[at + 1]);
      this.misfit[row] =
        all[at + 2] * probe.value + all[at + 3] * probe.dr + all[at + 4] * probe.dz + all[at + 5] * depth;
    }
    this.removeLevel(this.misfit);
    return this.misfit;
  }

  /** Takes away the one flux that fits all points best. */
  private removeLevel(misfit: Vector): void {
    const all = this.conditions;
    let sum: f64 = 0;
    let weights: f64 = 0;
    for (let row = 0; row < misfit.length; row++) {
      sum += all[FIELDS * row + 2] * misfit[row];
      weights += square(all[FIELDS * row + 2]);
    }
    for (let row = 0; row < misfit.length; row++) misfit[row] -= (all[FIELDS * row + 2] * sum) / weights;
  }
}
