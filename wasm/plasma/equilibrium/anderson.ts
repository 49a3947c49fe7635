import { Grid } from '../machine/grid';
import { Floats, Integers, List, Matrix, newFloatRows, newMatrix, Vector } from '../math/arrays';
import { square } from '../math/scalars';

const DEPTH = 16;
/** A secant is left out when less than this share of its square is new. */
const LEAST_NOVELTY: f64 = 1e-6;
/** The relative error that a secant is taken to gain with each later solve that learns anything. */
const DOUBT: f64 = 0.01;

/**
 * Anderson acceleration of a fixed-point iteration. Each secant pairs a change of the residual with that of the map's
 * output. Flux is smooth, so the residuals are fitted on a sample of the nodes. Secants of earlier solves serve
 * later ones, and are trusted less with age.
 */
@final
export class Anderson {
  /** What to add to the iterate. */
  readonly step: Floats;
  private readonly previous: Floats;
  private readonly places: Integers;
  private readonly nodeSamples: i32;
  /** An unknown stands for itself alone, and a sampled node for many. */
  private readonly unknownWeight: f64;
  private sample: Vector;
  private previousSample: Vector;

  /** The secants lie in a ring. Residual changes have unit length, for which an output change needs its scale. */
  private readonly residualChanges: Matrix;
  private readonly outputChanges: List<Floats>;
  private readonly scales: Vector = Vector.of(DEPTH);
  private readonly ages: Vector = Vector.of(DEPTH);
  private readonly overlaps: Matrix = newMatrix(DEPTH, DEPTH);
  /** Of the residual on each secant. */
  private readonly projections: Vector = Vector.of(DEPTH);
  private newest: i32 = 0;
  private stored: i32 = 0;
  private hasPrevious: bool = false;

  /** The fit's Cholesky factor and solution, over the secants that it uses. */
  private readonly factor: Matrix = newMatrix(DEPTH, DEPTH);
  private readonly weights: Vector = Vector.of(DEPTH);
  private readonly used: Integers = Integers.of(DEPTH);
  private readonly terms: List<Floats> = List.of<Floats>(DEPTH);

  /** Its vectors hold the grid's nodes and then the unknowns. */
  constructor(grid: Grid, unknowns: i32) {
    const length = grid.size + unknowns;
    const nodes = grid.sampleNodes;
    const samples = nodes.length + unknowns;
    const places = Integers.of(samples);
    for (let i = 0; i < samples; i++) places[i] = i < nodes.length ? nodes[i] : grid.size + i - nodes.length;
    this.places = places;
    this.nodeSamples = nodes.length;
    this.unknownWeight = sqrt((nodes.length as f64) / (4 * grid.activeQuads.length));
    this.step = Floats.of(length);
    this.previous = Floats.of(length);
    this.sample = Vector.of(samples);
    this.previousSample = Vector.of(samples);
    this.residualChanges = newMatrix(DEPTH, samples);
    this.outputChanges = newFloatRows(DEPTH, length);
  }

  /** @param remembers whether the next problem has nearly the slopes of the last */
  restart(remembers: bool = false): void {
    this.hasPrevious = false;
    if (!remembers) this.stored = 0;
    if (this.ages[this.newest] > 0) return;
    for (let i = 0; i < DEPTH; i++) this.ages[i]++;
  }

  /** @param residual the map's output less its input */
  update(residual: Floats): void {
    this.takeSample(residual);
    if (this.hasPrevious) this.learn(residual);
    else for (let k = 0; k < this.stored; k++) this.project(this.slot(k));
    this.hasPrevious = true;
    this.previous.copyFrom(residual);
    this.step.copyFrom(residual);
    const count = this.fit();
    this.step.addCombination(this.weights, this.terms, count);
  }

  /** @param age 0 for the newest */
  @inline private slot(age: i32): i32 {
    return (this.newest + DEPTH - age) % DEPTH;
  }

  private project(slot: i32): f64 {
    return (this.projections[slot] = this.residualChanges[slot].dot(this.sample));
  }

  private takeSample(residual: Floats): void {
    const sample = this.previousSample;
    const places = this.places;
    this.previousSample = this.sample;
    this.sample = sample;
    for (let i = 0, n = sample.length; i < n; i++) sample[i] = residual[places[i]];
    for (let i = this.nodeSamples; i < sample.length; i++) sample[i] *= this.unknownWeight;
  }

  private learn(residual: Floats): void {
    const slot = (this.newest = (this.newest + 1) % DEPTH);
    const change = this.residualChanges[slot];
    change.combine(1, this.sample, -1, this.previousSample);
    const size = sqrt(change.dot(change));
    const scale = size > 0 ? 1 / size : 0;
    change.combine(scale, change, 0, change);
    this.outputChanges[slot].setStepped(this.step, residual, this.previous);
    this.scales[slot] = scale;
    this.ages[slot] = 0;
    this.stored = min(this.stored + 1, DEPTH);
    this.overlaps[slot][slot] = size > 0 ? 1 : 0;
    this.project(slot);
    for (let k = 1; k < this.stored; k++) {
      const other = this.slot(k);
      const before = this.projections[other];
      this.overlaps[slot][other] = scale * (this.project(other) - before);
    }
  }

  /** Least squares, newest secant first. @returns how many of `terms` the step takes, each by its weight */
  private fit(): i32 {
    const factor = this.factor;
    const weights = this.weights;
    const used = this.used;
    let count = 0;
    for (let k = 0; k < this.stored; k++) {
      const slot = this.slot(k);
      const row = factor[count];
      let novelty = this.overlaps[slot][slot] + square(DOUBT * this.ages[slot]);
      let rest = this.projections[slot];
      for (let j = 0; j < count; j++) {
        const above = factor[j];
        let sum = this.overlaps[used[j]][slot];
        for (let i = 0; i < j; i++) sum -= row[i] * above[i];
        row[j] = sum * above[j];
        novelty -= row[j] * row[j];
        rest -= row[j] * weights[j];
      }
      if (!(novelty > LEAST_NOVELTY)) continue;
      // The diagonal is kept as its inverse.
      row[count] = 1 / sqrt(novelty);
      weights[count] = rest * row[count];
      used[count++] = slot;
    }
    for (let j = count - 1; j >= 0; j--) {
      const weight = weights[j] * factor[j][j];
      for (let i = 0; i < j; i++) weights[i] -= weight * factor[j][i];
      weights[j] = -weight * this.scales[used[j]];
      this.terms[j] = this.outputChanges[used[j]];
    }
    return count;
  }
}
