import { Equilibrium, PlasmaModel } from '../equilibrium/equilibrium';
import { Grid } from '../machine/grid';
import { Floats, List, Matrix, newFloatRows, newMatrix, Vector } from '../math/arrays';
import { LinearSystem } from '../math/dense';
import { History, TimeStep } from '../math/history';
import { TWO_PI } from '../math/scalars';
import { Circuits } from './circuits';

/**
 * A plasma whose current obeys circuit equations, one for each unknown. Every iteration corrects the unknowns
 * through a matrix that is refreshed now and then: a stale one costs iterations, never accuracy.
 */
export abstract class InductivePlasma extends PlasmaModel {
  readonly unknowns: Vector;
  /** The current to hold with a uniform loop voltage, or NaN; and that voltage. */
  imposedCurrent: f64 = NaN;
  loopVoltage: f64 = 0;
  /** Set while the plasma is probed with impulses, whose speed must not change its damping. */
  probed: bool = false;
  /** How far the axis has moved with nothing to hold it, in minor radii. */
  fallen: f64 = 0;

  protected rate: f64 = 0;
  /** dψ/dt = rate·ψ − pastFlux */
  protected readonly pastFlux: Vector;
  /** Each equation's present residual, and its change per volt of loop voltage. */
  protected readonly residuals: Vector;
  protected readonly perVolt: Vector;
  /** d(residual)/d(unknown) = rate·inductive + resistive */
  protected readonly inductive: Matrix;
  protected readonly resistive: Matrix;
  /** The flux of one unit of each unknown, with the conductors' answer. */
  protected readonly responses: List<Floats>;

  private readonly grid: Grid;
  private readonly fluxHistory: History;
  private readonly estimates: History;
  /** Each equation's unsolved remainder, integrated over time and carried on so that it cannot add up. */
  private readonly defects: History;
  private readonly pastDefects: Vector;
  private readonly system: LinearSystem;
  private readonly amperes: Vector;
  private readonly weights: Vector;
  private readonly change: Vector;
  private readonly voltageChange: Vector;
  private readonly nodeScratch: Floats;
  private readonly fluxScratch: Floats;
  private readonly linkageScratch: Vector;
  private readonly currentScratch: Vector;
  private stale: bool = true;
  private factored: bool = false;
  private refreshedRate: f64 = 0;

  constructor(
    protected readonly circuits: Circuits,
    equilibrium: Equilibrium,
    count: i32,
  ) {
    super();
    const size = equilibrium.grid.size;
    this.grid = equilibrium.grid;
    this.unknowns = Vector.of(count);
    this.pastFlux = Vector.of(size);
    this.residuals = Vector.of(count);
    this.perVolt = Vector.of(count);
    this.inductive = newMatrix(count, count);
    this.resistive = newMatrix(count, count);
    this.responses = newFloatRows(count, size);
    this.fluxHistory = new History(size);
    this.estimates = new History(count);
    this.defects = new History(count);
    this.pastDefects = Vector.of(count);
    this.system = new LinearSystem(count);
    this.amperes = Vector.of(count);
    this.weights = Vector.of(count);
    this.change = Vector.of(count);
    this.voltageChange = Vector.of(count);
    this.nodeScratch = Floats.of(size);
    this.fluxScratch = Floats.of(size);
    this.linkageScratch = Vector.of(equilibrium.currents.length);
    this.currentScratch = Vector.of(equilibrium.currents.length);
  }

  /** Fills `residuals` and `perVolt`. */
  protected abstract measure(equilibrium: Equilibrium): void;
  /** The current in one cell of the region per unit of an unknown. */
  protected abstract basisCurrent(equilibrium: Equilibrium, unknown: i32, cell: i32): f64;
  /** Fills `inductive` and `resistive`, given the responses. */
  protected abstract linearise(equilibrium: Equilibrium): void;

  /** A plasma of the same kind in another equilibrium, for `beginPerturbation`. */
  abstract newTwin(equilibrium: Equilibrium): InductivePlasma;
  /** Takes the profiles of a plasma of the same kind, with unknowns that describe its equilibrium. */
  protected abstract adopt(source: InductivePlasma, base: Equilibrium): void;

  /** Each equation's resistive part, as the loop voltage that would make it up [V]. */
  abstract resistiveDrop(equilibrium: Equilibrium, equation: i32): f64;

  /** Adds a multiple of a table to −dp/dψn, where the pressure is given from outside. */
  addPressure(_factor: f64, _slope: Vector): void {}

  /** Adds to the matrix any term that changes from step to step. */
  protected addSmoothing(_matrix: Matrix): void {}

  /** Takes a solved equilibrium, which the unknowns describe, as the whole past. */
  start(equilibrium: Equilibrium): void {
    this.fluxHistory.reset(equilibrium.field);
    this.estimates.reset(this.unknowns);
  }

  begin(step: TimeStep, curved: bool): void {
    this.rate = step.rate;
    this.factored = false;
    this.fluxHistory.past(step, this.pastFlux);
    this.defects.past(step, this.pastDefects);
    this.estimates.extrapolate(step, curved, this.unknowns);
  }

  /** Describes departures from another plasma's accepted state that grow at this rate. That state's own drift is left out. */
  beginPerturbation(source: InductivePlasma, base: Equilibrium, rate: f64): void {
    this.rate = rate;
    this.imposedCurrent = isNaN(source.imposedCurrent) ? NaN : base.ip;
    this.pastFlux.combine(rate, base.field, 0, base.field);
    this.adopt(source, base);
    this.measure(base);
    this.pastDefects.combine(-1, this.residuals, 0, this.residuals);
  }

  commit(equilibrium: Equilibrium): void {
    this.fluxHistory.push(equilibrium.field);
    this.change.combine(1 / this.rate, this.residuals, this.loopVoltage / this.rate, this.perVolt);
    this.defects.push(this.change);
    this.move(equilibrium.anderson.step);
    this.estimates.push(this.unknowns);
  }

  /** Adds to the flux of one equation [Wb], as an impulse of loop voltage in it alone would. */
  kick(equation: i32, flux: f64): void {
    this.defects.last[equation] += flux * this.perVolt[equation];
  }

  /** Asks for a new matrix at the next iteration. */
  expire(): void {
    this.stale = true;
  }

  correct(equilibrium: Equilibrium, correction: Floats): void {
    const change = this.change;
    this.measure(equilibrium);
    this.residuals.addScaled(1, this.pastDefects);
    if (this.stale || this.rate > 5 * this.refreshedRate || 5 * this.rate < this.refreshedRate)
      this.refresh(equilibrium);
    if (!this.factored) this.factor();

    change.combine(-1, this.residuals, 0, this.residuals);
    this.system.solve(change);
    this.loopVoltage = 0;
    if (!isNaN(this.imposedCurrent)) {
      const perVolt = this.voltageChange;
      perVolt.combine(-1, this.perVolt, 0, this.perVolt);
      this.system.solve(perVolt);
      const missing = this.imposedCurrent - equilibrium.ip - this.amperes.dot(change);
      this.loopVoltage = missing / this.amperes.dot(perVolt);
      change.addScaled(this.loopVoltage, perVolt);
    }
    correction.addCombination(change, this.responses, change.length);
    for (let k = 0; k < change.length; k++)
      correction[this.grid.size + k] = (change[k] * this.weights[k]) as f32;
  }

  move(step: Floats): void {
    for (let k = 0; k < this.unknowns.length; k++)
      this.unknowns[k] += (step[this.grid.size + k] as f64) / this.weights[k];
  }

  private refresh(equilibrium: Equilibrium): void {
    const tokamak = equilibrium.tokamak;
    const region = equilibrium.region;
    const quads = this.grid.activeQuads;
    const nodes = this.nodeScratch;
    const flux = this.fluxScratch;
    nodes.clear();
    for (let k = 0; k < this.unknowns.length; k++) {
      let total: f64 = 0;
      for (let i = 0; i < region.count; i++) {
        const current = this.basisCurrent(equilibrium, k, i);
        nodes[region.node[i]] = current as f32;
        total += current;
      }
      this.amperes[k] = total;
      tokamak.poisson.solve(nodes, flux);
      this.linkageScratch.clear();
      tokamak.conductorFlux.gather(nodes, TWO_PI, this.linkageScratch);
      this.circuits.screen(this.linkageScratch, this.currentScratch);
      tokamak.conductorFlux.spread(this.currentScratch, quads, flux);
      for (let i = 0; i < quads.length; i++) this.responses[k].setQuad(quads[i], flux.quad(quads[i]));
      // In the iteration an unknown counts as much as the flux that it makes.
      this.weights[k] = this.responses[k].largestMagnitude();
    }
    this.linearise(equilibrium);
    this.stale = false;
    this.refreshedRate = this.rate;
    this.factored = false;
  }

  private factor(): void {
    for (let k = 0; k < this.unknowns.length; k++)
      this.system.rows[k].combine(this.rate, this.inductive[k], 1, this.resistive[k]);
    this.addSmoothing(this.system.rows);
    this.system.factor();
    this.factored = true;
  }
}
