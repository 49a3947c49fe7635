import { Floats, Vector } from '../math/arrays';
import { interpolate, MU0, square } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Equilibrium, PlasmaModel } from './equilibrium';
import { INTERVALS, newTable } from './fluxFunctions';

/** Shapes of p′ and FF′ on normalised flux, up to one common factor. */
@final
export class ProfileShape {
  readonly pprime: Vector = newTable();
  readonly ffprime: Vector = newTable();

  /** The profile of a spec's first state. */
  static read(start: Spec): ProfileShape {
    const spec = start.at('currentProfile');
    if (spec.isKind('tables'))
      return ProfileShape.fromTables(
        spec.numbers('psiNorm'),
        spec.numbers('pprime'),
        spec.numbers('ffprime'),
      );
    if (spec.isKind('exponential'))
      return ProfileShape.exponential(spec.number('alpha'), spec.number('beta'), start.number('fieldRadius'));
    const pressure = spec.numbers('pressure');
    const field = spec.numbers('field');
    return ProfileShape.quadratic(pressure[0], pressure[1], field[0], field[1]);
  }

  private static fromTables(psiNorm: Vector, pprime: Vector, ffprime: Vector): ProfileShape {
    const shape = new ProfileShape();
    for (let i = 0; i <= INTERVALS; i++) {
      shape.pprime[i] = interpolate(psiNorm, pprime, (i as f64) / INTERVALS);
      shape.ffprime[i] = interpolate(psiNorm, ffprime, (i as f64) / INTERVALS);
    }
    return shape;
  }

  /** j ∝ R·P(a₁, a₂; x) + P(b₁, b₂; x)/R, with P(u, v; x) = u + v·x − (u + v)·x². */
  static quadratic(a1: f64, a2: f64, b1: f64, b2: f64): ProfileShape {
    const shape = new ProfileShape();
    for (let i = 0; i <= INTERVALS; i++) {
      const x = (i as f64) / INTERVALS;
      shape.pprime[i] = a1 + a2 * x - (a1 + a2) * square(x);
      shape.ffprime[i] = MU0 * (b1 + b2 * x - (b1 + b2) * square(x));
    }
    return shape;
  }

  /** j ∝ [β R/R0 + (1 − β) R0/R]·(e^{α(1−x)} − 1)/(e^α − 1) */
  static exponential(alpha: f64, beta: f64, radius: f64): ProfileShape {
    const shape = new ProfileShape();
    for (let i = 0; i <= INTERVALS; i++) {
      const rest = 1 - (i as f64) / INTERVALS;
      const level = abs(alpha) < 1e-9 ? rest : Math.expm1(alpha * rest) / Math.expm1(alpha);
      shape.pprime[i] = (level * beta) / radius;
      shape.ffprime[i] = level * MU0 * (1 - beta) * radius;
    }
    return shape;
  }

  copyFrom(other: ProfileShape): void {
    this.pprime.copyFrom(other.pprime);
    this.ffprime.copyFrom(other.ffprime);
  }

  /** Whether the current density at this radius is greater off the axis than on it. */
  isHollow(radius: f64): bool {
    const density = newTable();
    density.combine(radius, this.pprime, 1 / (MU0 * radius), this.ffprime);
    for (let i = 1; i <= INTERVALS; i++) if (abs(density[i]) > abs(density[0])) return true;
    return false;
  }

  /** Replaces each table by the line of the same mean that falls to zero at the edge. */
  straighten(): void {
    straighten(this.pprime);
    straighten(this.ffprime);
  }

  /** Sets the equilibrium's flux functions to these shapes, scaled to carry a current. */
  impose(equilibrium: Equilibrium, ip: f64): void {
    const functions = equilibrium.functions;
    const total = equilibrium.region.current(this.pprime, this.ffprime);
    functions.pprime.combine(ip / total, this.pprime, 0, this.pprime);
    functions.ffprime.combine(ip / total, this.ffprime, 0, this.ffprime);
    functions.integrate(equilibrium.topology.depth);
  }
}

function straighten(table: Vector): void {
  let mean: f64 = 0;
  for (let i = 0; i < INTERVALS; i++) mean += (table[i] + table[i + 1]) / (2 * INTERVALS);
  for (let i = 0; i <= INTERVALS; i++) table[i] = (2 * mean * (INTERVALS - i)) / INTERVALS;
}

/** A plasma of given profile shapes and current. */
@final
export class StaticPlasma extends PlasmaModel {
  /** −dp/dψn [Pa] in place of the shape's own. The current keeps its profile at the origin's radius. */
  pressureSlope: Vector | null = null;

  constructor(
    readonly shape: ProfileShape,
    readonly ip: f64,
  ) {
    super();
  }

  prepare(equilibrium: Equilibrium): void {
    const slope = this.pressureSlope;
    if (!slope) return this.shape.impose(equilibrium, this.ip);
    const functions = equilibrium.functions;
    const perPressure = MU0 * square(equilibrium.originR);
    const depth = equilibrium.topology.depth;
    functions.pprime.combine(1 / depth, slope, 0, slope);
    functions.ffprime.combine(-perPressure, functions.pprime, 0, slope);
    const ofPressure = equilibrium.region.current(functions.pprime, functions.ffprime);
    const ofShape =
      equilibrium.region.current(null, this.shape.ffprime) +
      perPressure * equilibrium.region.current(null, this.shape.pprime);
    const factor = (this.ip - ofPressure) / ofShape;
    functions.ffprime.addScaled(factor, this.shape.ffprime);
    functions.ffprime.addScaled(factor * perPressure, this.shape.pprime);
    functions.integrate(depth);
  }

  correct(_equilibrium: Equilibrium, _correction: Floats): void {}

  move(_step: Floats): void {}
}
