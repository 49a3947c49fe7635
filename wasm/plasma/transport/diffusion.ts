import { Integers, Vector } from '../math/arrays';

/** Of solving, and then changing which ceilings are reached. */
const MOST_ROUNDS = 8;

export enum Bound {
  none,
  /** The value may not pass its limit. */
  ceiling,
  /** It has reached that ceiling, which takes away whatever more arrives. */
  reached,
  /** It is its limit, whatever that takes. */
  pinned,
}

/**
 * One implicit finite-volume equation: keep·xᵢ + flowᵢ − flowᵢ₋₁ = supplyᵢ in each cell but the last, whose
 * value is given. The flow out through face i is outward·xᵢ − inward·xᵢ₊₁.
 */
@final
export class Diffusion {
  readonly keep: Vector;
  readonly supply: Vector;
  readonly outward: Vector;
  readonly inward: Vector;
  /** A `Bound` for each cell, and its value. */
  readonly bounds: Integers;
  readonly limit: Vector;
  private readonly carried: Vector;

  constructor(points: i32) {
    this.keep = Vector.of(points);
    this.supply = Vector.of(points);
    this.outward = Vector.of(points);
    this.inward = Vector.of(points);
    this.bounds = Integers.of(points);
    this.limit = Vector.of(points);
    this.carried = Vector.of(points);
  }

  /** @param advection the flow per unit of x: of the face's mean, or from upstream where it outweighs conduction */
  setFace(face: i32, conduction: f64, advection: f64): void {
    this.outward[face] = max(0, max(advection, conduction + advection / 2));
    this.inward[face] = this.outward[face] - advection;
  }

  /** A ceiling that was reached stays so until a solution shows otherwise. */
  bind(i: i32, bound: Bound, limit: f64): void {
    if (bound != Bound.ceiling || this.bounds[i] != Bound.reached) this.bounds[i] = bound;
    this.limit[i] = limit;
  }

  @inline isHeld(i: i32): bool {
    return this.bounds[i] >= Bound.reached;
  }

  // Row i is diagonal·xᵢ − inner·xᵢ₋₁ − outer·xᵢ₊₁ = right.
  @inline diagonal(i: i32): f64 {
    return this.isHeld(i) ? 1 : this.keep[i] + this.outward[i] + (i > 0 ? this.inward[i - 1] : 0);
  }
  @inline inner(i: i32): f64 {
    return this.isHeld(i) || i == 0 ? 0 : this.outward[i - 1];
  }
  @inline outer(i: i32): f64 {
    return this.isHeld(i) ? 0 : this.inward[i];
  }
  @inline right(i: i32): f64 {
    return this.isHeld(i) ? this.limit[i] : this.supply[i];
  }

  flow(face: i32, x: Vector): f64 {
    return this.outward[face] * x[face] - this.inward[face] * x[face + 1];
  }

  /** What a cell gets beyond what its equation allows, and so what holding it takes away. */
  surplus(i: i32, x: Vector): f64 {
    return this.supply[i] - this.keep[i] * x[i] - this.flow(i, x) + (i > 0 ? this.flow(i - 1, x) : 0);
  }

  /** Holds a cell that has passed its ceiling, or frees one that its ceiling would have to feed. @returns whether it did */
  reconsider(i: i32, value: f64, surplus: f64): bool {
    const before = this.bounds[i];
    if (before == Bound.ceiling && value > this.limit[i]) this.bounds[i] = Bound.reached;
    if (before == Bound.reached && surplus < 0) this.bounds[i] = Bound.ceiling;
    return this.bounds[i] != before;
  }

  solve(x: Vector, floor: f64): void {
    for (let round = 1, changed = true; changed; round++) {
      this.eliminate(x, floor);
      changed = false;
      for (let i = 0; i < x.length - 1 && round < MOST_ROUNDS; i++)
        if (this.bounds[i] != Bound.none && this.reconsider(i, x[i], this.surplus(i, x))) changed = true;
    }
  }

  private eliminate(x: Vector, floor: f64): void {
    const last = x.length - 1;
    for (let i = 0; i < last; i++) {
      const inner = this.inner(i);
      const diagonal = this.diagonal(i) - (i > 0 ? inner * this.carried[i - 1] : 0);
      this.carried[i] = this.outer(i) / diagonal;
      x[i] = (this.right(i) + (i > 0 ? inner * x[i - 1] : 0)) / diagonal;
    }
    for (let i = last - 1; i >= 0; i--) x[i] = max(floor, x[i] + this.carried[i] * x[i + 1]);
  }
}

/** Two such equations, between which each cell passes coupling·(xᵢ − yᵢ). */
@final
export class DiffusionPair {
  readonly first: Diffusion;
  readonly second: Diffusion;
  readonly coupling: Vector;
  /** A 2×2 block for each cell. */
  private readonly carried: Vector;

  constructor(points: i32) {
    this.first = new Diffusion(points);
    this.second = new Diffusion(points);
    this.coupling = Vector.of(points);
    this.carried = Vector.of(4 * points);
  }

  solve(x: Vector, y: Vector, floor: f64): void {
    for (let round = 1, changed = true; changed; round++) {
      this.eliminate(x, y, floor);
      changed = false;
      for (let i = 0; i < x.length - 1 && round < MOST_ROUNDS; i++) {
        if (this.first.bounds[i] == Bound.none && this.second.bounds[i] == Bound.none) continue;
        const passed = this.coupling[i] * (x[i] - y[i]);
        if (this.first.reconsider(i, x[i], this.first.surplus(i, x) - passed)) changed = true;
        if (this.second.reconsider(i, y[i], this.second.surplus(i, y) + passed)) changed = true;
      }
    }
  }

  private eliminate(x: Vector, y: Vector, floor: f64): void {
    const first = this.first;
    const second = this.second;
    const carried = this.carried;
    const last = x.length - 1;
    for (let i = 0; i < last; i++) {
      const couplesFirst = first.isHeld(i) ? 0 : this.coupling[i];
      const couplesSecond = second.isHeld(i) ? 0 : this.coupling[i];
      let a = first.diagonal(i) + couplesFirst, b = -couplesFirst, u = first.right(i); // prettier-ignore
      let d = second.diagonal(i) + couplesSecond, c = -couplesSecond, v = second.right(i); // prettier-ignore
      if (i > 0) {
        a -= first.inner(i) * carried[4 * i - 4];
        b -= first.inner(i) * carried[4 * i - 3];
        c -= second.inner(i) * carried[4 * i - 2];
        d -= second.inner(i) * carried[4 * i - 1];
        u += first.inner(i) * x[i - 1];
        v += second.inner(i) * y[i - 1];
      }
      const inverse = 1 / (a * d - b * c);
      carried[4 * i] = inverse * d * first.outer(i);
      carried[4 * i + 1] = -inverse * b * second.outer(i);
      carried[4 * i + 2] = -inverse * c * first.outer(i);
      carried[4 * i + 3] = inverse * a * second.outer(i);
      x[i] = inverse * (d * u - b * v);
      y[i] = inverse * (a * v - c * u);
    }
    for (let i = last - 1; i >= 0; i--) {
      x[i] = max(floor, x[i] + carried[4 * i] * x[i + 1] + carried[4 * i + 1] * y[i + 1]);
      y[i] = max(floor, y[i] + carried[4 * i + 2] * x[i + 1] + carried[4 * i + 3] * y[i + 1]);
    }
  }
}
