import { Vector } from '../math/arrays';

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
  private readonly carried: Vector;

  constructor(points: i32) {
    this.keep = Vector.of(points);
    this.supply = Vector.of(points);
    this.outward = Vector.of(points);
    this.inward = Vector.of(points);
    this.carried = Vector.of(points);
  }

  /** @param advection the flow per unit of x, taken from upstream */
  setFace(face: i32, conduction: f64, advection: f64): void {
    this.outward[face] = conduction + max(0, advection);
    this.inward[face] = conduction + max(0, -advection);
  }

  flow(face: i32, x: Vector): f64 {
    return this.outward[face] * x[face] - this.inward[face] * x[face + 1];
  }

  solve(x: Vector, floor: f64): void {
    const last = x.length - 1;
    for (let i = 0; i < last; i++) {
      let diagonal = this.keep[i] + this.outward[i];
      let supply = this.supply[i];
      if (i > 0) {
        diagonal += this.inward[i - 1] - this.outward[i - 1] * this.carried[i - 1];
        supply += this.outward[i - 1] * x[i - 1];
      }
      this.carried[i] = this.inward[i] / diagonal;
      x[i] = supply / diagonal;
    }
    for (let i = last - 1; i >= 0; i--) x[i] = max(floor, x[i] + this.carried[i] * x[i + 1]);
  }
}
