import { Grid } from './grid';
import { Vector } from '../math/arrays';

/**
 * Three-point weights in R. The conservative difference for g = ∂R(ψ_R/R) equals, exactly, the mean of g under
 * a hat that is linear in R². The mass weights give that mean to fourth order.
 */
@final
export class RadialStencil {
  readonly inward: Vector;
  readonly outward: Vector;
  readonly inwardMass: Vector;
  readonly mass: Vector;
  readonly outwardMass: Vector;

  constructor(private readonly grid: Grid) {
    const n = grid.points;
    this.inward = Vector.of(n);
    this.outward = Vector.of(n);
    this.inwardMass = Vector.of(n);
    this.mass = Vector.of(n);
    this.outwardMass = Vector.of(n);
    const h = grid.dr;
    for (let i = 1; i < n - 1; i++) {
      const r = grid.radius[i];
      this.inward[i] = 1 / ((r - h / 2) * h * h);
      this.outward[i] = 1 / ((r + h / 2) * h * h);
      const outer = h / (2 * r + h);
      const inner = h / (2 * r - h);
      const firstMoment = (outer + inner) / 12;
      const secondMoment = 1.0 / 6 + (outer - inner) / 20;
      this.inwardMass[i] = (secondMoment - firstMoment) / 2;
      this.outwardMass[i] = (secondMoment + firstMoment) / 2;
      this.mass[i] = 1 + (outer - inner) / 6 - secondMoment;
    }
  }

  /** ∂R(ψ_R/R) */
  curvature(row: Vector, i: i32): f64 {
    return this.inward[i] * (row[i - 1] - row[i]) + this.outward[i] * (row[i + 1] - row[i]);
  }

  meanOverRadius(row: Vector, i: i32): f64 {
    const radius = this.grid.radius;
    const sides =
      (this.inwardMass[i] * row[i - 1]) / radius[i - 1] + (this.outwardMass[i] * row[i + 1]) / radius[i + 1];
    return sides + (this.mass[i] * row[i]) / radius[i];
  }
}
