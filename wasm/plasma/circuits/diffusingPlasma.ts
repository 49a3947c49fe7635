import { Equilibrium } from '../equilibrium/equilibrium';
import { FluxFunctions, INTERVALS, newTable } from '../equilibrium/fluxFunctions';
import { SPLINES, Splines } from '../equilibrium/splines';
import { Matrix, newMatrix, Vector } from '../math/arrays';
import { History, TimeStep } from '../math/history';
import { MU0, square, TWO_PI } from '../math/scalars';
import { mulAdd } from '../math/simd';
import { Circuits } from './circuits';
import { InductivePlasma } from './inductivePlasma';

/** The shortest wave decays by this many e-folds while the edge crosses the plasma's whole flux. */
const DAMPING: f64 = 200;
/** In a plasma that has fallen this many minor radii, a skin current on the packed splines would fold the X-point. */
const FALLEN_FAR: f64 = 0.2;
const EDGE_DAMPING: f64 = 100;

/** What is summed over the cells: the first two times area over R, and likewise |∇ψ|² in the last. */
enum Moment {
  fluxRate,
  fRate,
  areaTimesR,
  areaOverR,
  gradient,
  count,
}

/** Sums over the region's cells, shared between the two ends of each cell's table interval. */
@final
@unmanaged
class Moments {
  static of(): Moments {
    return changetype<Moments>(Vector.of(2 * Moment.count * INTERVALS));
  }

  @inline add(moment: Moment, interval: i32, shares: v128, amount: f64): void {
    const ends = changetype<Vector>(this);
    const at = 2 * (Moment.count * interval + moment);
    ends.setPair(at, mulAdd(ends.pair(at), shares, f64x2.splat(amount)));
  }

  /** Moves one kind of sums into a table and starts them anew. */
  collect(moment: Moment, table: Vector): void {
    const ends = changetype<Vector>(this);
    let carried: f64 = 0;
    for (let i = 0, at = 2 * moment; i < INTERVALS; i++, at += 2 * Moment.count) {
      table[i] = carried + ends[at];
      carried = ends[at + 1];
      ends.setPair(at, f64x2.splat(0));
    }
    table[INTERVALS] = carried;
  }
}

/**
 * Current diffusion as circuits. FF′ is its first profile plus splines fₖ, whose weights are the unknowns.
 * With Gₖ = ∫ fₖ dψ from the boundary and time derivatives at fixed (R, Z), the parallel Ohm's law gives
 *
 *   ∫ (fₖ F ∂ψ/∂t + Gₖ ∂F/∂t)/R dA + ∫ η fₖ (j·B − j_bs·B) R dA = 0,   j·B = F p′ + FF′ B²/(μ0 F).
 */
@final
export class DiffusingPlasma extends InductivePlasma {
  /** What transport supplies: −dp/dψn [Pa], the parallel resistivity [Ω·m] and ⟨j·B⟩ of bootstrap and drive [A·T/m²]. */
  readonly pressureSlope: Vector = newTable();
  readonly resistivity: Vector = newTable();
  readonly nonInductive: Vector = newTable();

  /**
   * When the edge moves fast across the flux, as in scraping on the wall, it raises a skin current thinner
   * than a spline, and the splines ring. A hyper-resistivity in proportion to that speed damps the ringing.
   * It acts on fourth differences of the weights, and so leaves the plasma's total flux alone.
   */
  private readonly smoothing: Matrix = newMatrix(SPLINES, SPLINES);
  /** The inductance of the shortest wave in the weights, per unit of its fourth differences. */
  private rippleInductance: f64 = 0;
  private depth: f64 = 0;
  private stepLength: f64 = 0;
  private readonly firstFfprime: Vector = newTable();
  /** F at every node, less its vacuum value; that value follows as one more number. */
  private readonly fHistory: History;
  private readonly nodeF: Vector;
  private readonly pastF: Vector;
  private readonly moments: Moments = Moments.of();
  private readonly fluxRate: Vector = newTable();
  private readonly fRate: Vector = newTable();
  private readonly areaTimesR: Vector = newTable();
  private readonly areaOverR: Vector = newTable();
  private readonly gradientOverR: Vector = newTable();
  private readonly terms: Vector = newTable();
  private readonly voltageTerms: Vector = newTable();

  constructor(
    circuits: Circuits,
    equilibrium: Equilibrium,
    private readonly splines: Splines,
  ) {
    super(circuits, equilibrium, SPLINES);
    const size = equilibrium.grid.size + 1;
    this.fHistory = new History(size);
    this.nodeF = Vector.of(size);
    this.pastF = Vector.of(size);
  }

  start(equilibrium: Equilibrium): void {
    this.firstFfprime.copyFrom(equilibrium.functions.ffprime);
    this.fHistory.reset(this.sampleF(equilibrium));
    this.depth = equilibrium.topology.depth;
    super.start(equilibrium);
  }

  begin(step: TimeStep, curved: bool): void {
    super.begin(step, curved);
    this.stepLength = step.length;
    this.fHistory.past(step, this.pastF);
  }

  commit(equilibrium: Equilibrium): void {
    super.commit(equilibrium);
    const edgeSpeed = abs(equilibrium.topology.depth / this.depth - 1) / this.stepLength;
    const damping = DAMPING * edgeSpeed * this.rippleInductance;
    const bending = EDGE_DAMPING * min(1, square(this.fallen / FALLEN_FAR));
    for (let k = 0; k < SPLINES && !this.probed; k++)
      this.smoothing[k].combine(
        damping,
        this.splines.roughness[k],
        bending * damping,
        this.splines.edgeBend[k],
      );
    this.depth = equilibrium.topology.depth;
    this.fHistory.push(this.sampleF(equilibrium));
  }

  newTwin(equilibrium: Equilibrium): InductivePlasma {
    return new DiffusingPlasma(this.circuits, equilibrium, this.splines);
  }

  protected adopt(source: InductivePlasma, base: Equilibrium): void {
    const plasma = source as DiffusingPlasma;
    const functions = base.functions;
    const f = this.sampleF(base);
    this.pressureSlope.combine(base.topology.depth, functions.pprime, 0, functions.pprime);
    this.resistivity.copyFrom(plasma.resistivity);
    this.nonInductive.copyFrom(plasma.nonInductive);
    this.firstFfprime.copyFrom(functions.ffprime);
    this.pastF.combine(this.rate, f, 0, f);
    for (let k = 0; k < SPLINES; k++) this.smoothing[k].copyFrom(plasma.smoothing[k]);
    this.unknowns.clear();
  }

  addPressure(factor: f64, slope: Vector): void {
    this.pressureSlope.addScaled(factor, slope);
  }

  private sampleF(equilibrium: Equilibrium): Vector {
    const region = equilibrium.region;
    const functions = equilibrium.functions;
    const nodeF = this.nodeF;
    nodeF.clear();
    for (let i = 0, n = region.count; i < n; i++)
      nodeF[region.node[i]] = region.read(functions.f, i) - functions.vacuumF;
    nodeF[nodeF.length - 1] = functions.vacuumF;
    return nodeF;
  }

  prepare(equilibrium: Equilibrium): void {
    const functions = equilibrium.functions;
    const depth = equilibrium.topology.depth;
    functions.pprime.combine(1 / depth, this.pressureSlope, 0, this.pressureSlope);
    functions.ffprime.copyFrom(this.firstFfprime);
    this.splines.add(this.unknowns, functions.ffprime);
    functions.integrate(depth);
  }

  protected measure(equilibrium: Equilibrium): void {
    const region = equilibrium.region;
    const functions = equilibrium.functions;
    const f = functions.f;
    const field = equilibrium.field;
    const pastFlux = this.pastFlux;
    const pastF = this.pastF;
    const pastVacuumF = pastF[pastF.length - 1];
    const rate = this.rate;
    const moments = this.moments;
    for (let i = 0, n = region.count; i < n; i++) {
      const node = region.node[i];
      const interval = region.interval[i];
      const shares = region.shares(i);
      const overR = f64x2.mul(shares, f64x2.splat(region.areaOverR[i]));
      const fRate = rate * region.read(f, i) - pastF[node] - pastVacuumF;
      const timesR = region.areaTimesR[i];
      const gradient = region.gradientSquared[i];
      moments.add(Moment.fluxRate, interval, overR, rate * field[node] - pastFlux[node]);
      moments.add(Moment.fRate, interval, overR, fRate);
      moments.add(Moment.areaTimesR, interval, shares, timesR);
      moments.add(Moment.areaOverR, interval, overR, 1);
      moments.add(Moment.gradient, interval, overR, gradient);
    }
    const fluxRate = this.fluxRate;
    const fRate = this.fRate;
    const overR = this.areaOverR;
    moments.collect(Moment.fluxRate, fluxRate);
    moments.collect(Moment.fRate, fRate);
    moments.collect(Moment.areaTimesR, this.areaTimesR);
    moments.collect(Moment.areaOverR, overR);
    moments.collect(Moment.gradient, this.gradientOverR);
    for (let i = 0; i <= INTERVALS; i++) {
      this.terms[i] = f[i] * fluxRate[i] + this.resistiveTerm(functions, i);
      this.voltageTerms[i] = f[i] * overR[i] * (-1 / TWO_PI);
    }
    const splines = this.splines;
    for (let k = 0; k < SPLINES; k++) {
      this.residuals[k] =
        splines.values[k].dot(this.terms) + equilibrium.topology.depth * splines.integrals[k].dot(fRate);
      this.perVolt[k] = splines.values[k].dot(this.voltageTerms);
      this.residuals[k] += this.smoothing[k].dot(this.unknowns);
    }
  }

  /** ∫ η (j·B − j_bs·B) R dA over the cells of one table point. */
  @inline private resistiveTerm(functions: FluxFunctions, i: i32): f64 {
    const driven =
      (functions.f[i] * functions.pprime[i] - this.nonInductive[i]) * this.areaTimesR[i] +
      functions.ffprime[i] * this.parallelWeight(functions.f, i);
    return this.resistivity[i] * driven;
  }

  resistiveDrop(equilibrium: Equilibrium, equation: i32): f64 {
    for (let i = 0; i <= INTERVALS; i++) this.terms[i] = this.resistiveTerm(equilibrium.functions, i);
    const damping = this.smoothing[equation].dot(this.unknowns);
    return -(this.splines.values[equation].dot(this.terms) + damping) / this.perVolt[equation];
  }

  protected addSmoothing(matrix: Matrix): void {
    for (let k = 0; k < SPLINES; k++) matrix[k].addScaled(1, this.smoothing[k]);
  }

  /** ∫ B²/(μ0 F) R dA over the cells of one table point. */
  @inline private parallelWeight(f: Vector, i: i32): f64 {
    return (f[i] * this.areaOverR[i] + this.gradientOverR[i] / f[i]) * (1 / MU0);
  }

  protected basisCurrent(equilibrium: Equilibrium, unknown: i32, cell: i32): f64 {
    const region = equilibrium.region;
    return region.areaOverR[cell] * region.read(this.splines.values[unknown], cell) * (1 / MU0);
  }

  protected linearise(equilibrium: Equilibrium): void {
    const region = equilibrium.region;
    const f = equilibrium.functions.f;
    const depth = equilibrium.topology.depth;
    const values = this.splines.values;
    const integrals = this.splines.integrals;
    const flux = this.fluxRate;
    const toroidal = this.fRate;
    const ohmic = this.terms;
    this.rippleInductance = 0;
    for (let l = 0; l < SPLINES; l++) {
      const response = this.responses[l];
      for (let i = 0; i < region.count; i++) {
        const linked = region.areaOverR[i] * response[region.node[i]];
        this.moments.add(Moment.fluxRate, region.interval[i], region.shares(i), linked);
      }
      this.moments.collect(Moment.fluxRate, flux);
      for (let i = 0; i <= INTERVALS; i++) {
        flux[i] *= f[i];
        toroidal[i] = (depth * depth * integrals[l][i] * this.areaOverR[i]) / f[i];
        ohmic[i] = this.resistivity[i] * values[l][i] * this.parallelWeight(f, i);
      }
      for (let k = 0; k < SPLINES; k++) {
        const inductive = values[k].dot(flux) + integrals[k].dot(toroidal);
        this.inductive[k][l] = inductive;
        this.resistive[k][l] = values[k].dot(ohmic);
        this.rippleInductance += ((k + l) & 1 ? -inductive : inductive) / (256 * (SPLINES - 4));
      }
    }
  }
}
