import { ConductorModel, Equilibrium, PlasmaModel } from '../equilibrium/equilibrium';
import { INTERVALS } from '../equilibrium/fluxFunctions';
import { Floats, List, Matrix, newFloatRows, newMatrix, Vector } from '../math/arrays';
import { LinearSystem } from '../math/dense';
import { clamp, MU0, square } from '../math/scalars';
import { Spec } from '../spec/spec';

/** The terms of p′ and of FF′, and then the plasma's vertical shift. */
const OF_PRESSURE = 2;
const TERMS = 5;
const PLASMA_UNKNOWNS = TERMS + 1;
/** In plasma currents: the size that a term beyond the first of its kind is expected to have, and while the plasma is sought. */
const EXPECTED: f64 = 2;
const EXPECTED_AT_FIRST: f64 = 0.01;
/** In minor radii, in one iteration. */
const LONGEST_SHIFT: f64 = 0.15;

/** p′ is 1 − x and x(1 − x), which vanish at the edge. FF′ is those two and x². */
function term(index: i32, x: f64): f64 {
  return index == TERMS - 1 ? x * x : index % OF_PRESSURE == 0 ? 1 - x : x * (1 - x);
}

/** The conductors' part of a fit. */
@final
export class FittedConductors extends ConductorModel {
  constructor(readonly currents: Vector) {
    super();
  }

  respond(_equilibrium: Equilibrium, currents: Vector): void {
    currents.copyFrom(this.currents);
  }
}

/**
 * Finds p′, FF′ and the conductors' currents from magnetic signals, by least squares at each iteration, as in Lao et
 * al., Nucl. Fusion 25 (1985) 1611. A vertical shift of the current is an unknown too, which makes the iteration stable.
 */
@final
export class MagneticFit extends PlasmaModel {
  readonly conductors: FittedConductors;
  /** While it is set, the profiles are plain. */
  isSeeking: bool = false;
  /** Of each circuit: its share in each conductor, and its part in each weighted signal. The last signal is the current. */
  private readonly patterns: Matrix;
  private readonly ofCircuits: Matrix;
  private readonly ofPlasma: Matrix;
  /** The plasma's parts less what the circuits would make up for, as currents in those. */
  private readonly madeUp: Matrix;
  private readonly circuitSystem: LinearSystem;
  private readonly plasmaSystem: LinearSystem = new LinearSystem(PLASMA_UNKNOWNS);
  private readonly unknowns: Vector = Vector.of(PLASMA_UNKNOWNS);
  /** The circuits' currents that fit best without a plasma, and what they leave of the weighted signals. */
  private readonly vacuum: Vector;
  private readonly left: Vector;
  private readonly weights: Vector;
  private readonly circuits: Vector;
  private readonly nodes: List<Floats>;
  private loops: i32 = 0;
  private reference: i32 = -1;
  private ip: f64 = 0;

  /** @param width the machine's usual minor radius */
  constructor(
    private readonly equilibrium: Equilibrium,
    spec: Spec,
    private readonly width: f64,
  ) {
    super();
    const count = spec.count;
    const signals = equilibrium.tokamak.sensors.length + 1;
    const patterns = newMatrix(count, 0);
    for (let k = 0; k < count; k++) patterns[k] = spec.item(k).numbers('shares');
    this.patterns = patterns;
    this.conductors = new FittedConductors(Vector.of(equilibrium.currents.length));
    this.ofCircuits = newMatrix(count, signals);
    this.ofPlasma = newMatrix(PLASMA_UNKNOWNS, signals);
    this.madeUp = newMatrix(PLASMA_UNKNOWNS, count);
    this.circuitSystem = new LinearSystem(count);
    this.vacuum = Vector.of(count);
    this.circuits = Vector.of(count);
    this.left = Vector.of(signals);
    this.weights = Vector.of(signals);
    this.nodes = newFloatRows(PLASMA_UNKNOWNS, equilibrium.grid.size);
  }

  /** Takes one time's `values` and `weights` of the signals, and `priors` and `trusts` of the circuits. A weight is 1/σ. */
  take(request: Spec): void {
    const readings = this.equilibrium.tokamak.conductorReadings;
    const values = request.numbers('values');
    const priors = request.numbers('priors');
    const trusts = request.numbers('trusts');
    const rows = this.circuitSystem.rows;
    this.weights.copyFrom(request.numbers('weights'));
    this.reference = request.number('reference') as i32;
    this.loops = request.number('loops') as i32;
    this.ip = values[readings.length];
    for (let i = 0; i < values.length; i++) this.left[i] = values[i] * this.weights[i];
    for (let k = 0; k < rows.length; k++) {
      const part = this.ofCircuits[k];
      part.clear();
      for (let i = 0; i < readings.length; i++) part[i] = readings[i].dot(this.patterns[k]);
      this.weigh(part);
      for (let other = 0; other <= k; other++)
        rows[k][other] = rows[other][k] = part.dot(this.ofCircuits[other]);
      rows[k][k] += square(trusts[k]);
      this.vacuum[k] = part.dot(this.left) + square(trusts[k]) * priors[k];
    }
    this.circuitSystem.factor();
    this.circuitSystem.solve(this.vacuum);
    for (let k = 0; k < rows.length; k++) this.left.addScaled(-this.vacuum[k], this.ofCircuits[k]);
    this.spread(priors);
  }

  prepare(equilibrium: Equilibrium): void {
    const rows = this.plasmaSystem.rows;
    const unknowns = this.unknowns;
    const scale = this.tabulate();
    for (let i = 0; i < PLASMA_UNKNOWNS; i++) {
      const made = this.madeUp[i];
      for (let k = 0; k < made.length; k++) this.circuits[k] = this.ofCircuits[k].dot(this.ofPlasma[i]);
      made.copyFrom(this.circuits);
      this.circuitSystem.solve(made);
      for (let j = 0; j <= i; j++)
        rows[i][j] = rows[j][i] = this.ofPlasma[i].dot(this.ofPlasma[j]) - this.circuits.dot(this.madeUp[j]);
      const isFirst = i == 0 || i == OF_PRESSURE;
      rows[i][i] += isFirst || i == TERMS ? 1e-2 : 1 / square(this.isSeeking ? EXPECTED_AT_FIRST : EXPECTED);
      unknowns[i] = this.ofPlasma[i].dot(this.left);
    }
    this.plasmaSystem.factor();
    this.plasmaSystem.solve(unknowns);

    this.circuits.copyFrom(this.vacuum);
    for (let i = 0; i < PLASMA_UNKNOWNS; i++) this.circuits.addScaled(-unknowns[i], this.madeUp[i]);
    this.spread(this.circuits);
    const functions = equilibrium.functions;
    for (let level = 0; level <= INTERVALS; level++) {
      const x = (level as f64) / INTERVALS;
      functions.pprime[level] = functions.ffprime[level] = 0;
      for (let i = 0; i < TERMS; i++) {
        const value = scale * unknowns[i] * term(i, x);
        if (i < OF_PRESSURE) functions.pprime[level] += value / equilibrium.originR;
        else functions.ffprime[level] += value * MU0 * equilibrium.originR;
      }
    }
    functions.integrate(equilibrium.topology.depth);
  }

  addCurrent(currents: Vector): void {
    const quads = this.equilibrium.grid.activeQuads;
    const shift = clamp(this.unknowns[TERMS], -LONGEST_SHIFT, LONGEST_SHIFT);
    const moved = this.nodes[TERMS];
    for (let k = 0; k < quads.length; k++)
      for (let node = quads[k]; node < quads[k] + 4; node++) currents[node] += shift * moved[node];
  }

  correct(_equilibrium: Equilibrium, _correction: Floats): void {}

  move(_step: Floats): void {}

  /** Each of the plasma's unknowns in the weighted signals. @returns the current density of a term of size 1 */
  private tabulate(): f64 {
    const equilibrium = this.equilibrium;
    const region = equilibrium.region;
    const grid = equilibrium.grid;
    const present = equilibrium.nodeCurrents;
    const radius = equilibrium.originR;
    const nodes = this.nodes;
    const stride = grid.stride;
    const perShift = this.width / (2 * grid.dz);
    let area: f64 = 0;
    for (let cell = 0; cell < region.count; cell++) area += region.areaOverR[cell] * radius;
    const scale = (2 * this.ip) / area;
    for (let i = 0; i < PLASMA_UNKNOWNS; i++) {
      const part = this.ofPlasma[i];
      part.clear();
      const values = nodes[i];
      let total: f64 = 0;
      values.clear();
      for (let cell = 0, n = region.count; cell < n; cell++) {
        const node = region.node[cell];
        if (i == TERMS) {
          // Half of each cell's current moves on to one neighbour and is taken from the other, which keeps the sum.
          values[node + stride] += (perShift * present[node]) as f32;
          values[node - stride] -= (perShift * present[node]) as f32;
          continue;
        }
        const x = (region.interval[cell] + region.fraction[cell]) / INTERVALS;
        const current =
          scale *
          term(i, x) *
          (i < OF_PRESSURE ? region.areaTimesR[cell] / radius : region.areaOverR[cell] * radius);
        values[node] = current as f32;
        total += current;
      }
      equilibrium.tokamak.plasmaReadings.gather(values, 1, part);
      part[part.length - 1] = total;
      this.weigh(part);
    }
    return scale;
  }

  /** From the sensors' own readings to weighted signals, in which the other loops may be relative to one. */
  private weigh(readings: Vector): void {
    for (let i = 0; i < this.loops && this.reference >= 0; i++)
      if (i != this.reference) readings[i] -= readings[this.reference];
    for (let i = 0; i < readings.length; i++) readings[i] *= this.weights[i];
  }

  private spread(circuits: Vector): void {
    const currents = this.conductors.currents;
    currents.clear();
    for (let k = 0; k < circuits.length; k++) currents.addScaled(circuits[k], this.patterns[k]);
  }
}
