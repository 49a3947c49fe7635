import { Matrix, newMatrix, Vector } from '../math/arrays';
import { TWO_PI } from '../math/scalars';
import { mulAdd, sumOfPair } from '../math/simd';
import { Equilibrium } from './equilibrium';
import { readTable } from './fluxFunctions';
import { Rays } from './rays';

/** The normalised flux of the outermost surface. On the separatrix itself q is infinite. */
export const OUTLINE_LEVEL: f64 = 0.995;
// prettier-ignore
const LEVELS: StaticArray<f64> = [0, 0.015, 0.05, 0.11, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.79, 0.86, 0.91, 0.95, 0.98, 0.995];
export const SURFACES = 16;
export const SURFACE_95 = 13;
const RAYS = 64;

/** Flux-surface integrals, from rays. Surface 0 is the axis; ⟨ ⟩ is the volume average on a surface. */
@final
export class Surfaces {
  readonly psiNorm: Vector = Vector.of(SURFACES);
  readonly volume: Vector = Vector.of(SURFACES);
  /** [Wb] */
  readonly toroidalFlux: Vector = Vector.of(SURFACES);
  readonly q: Vector = Vector.of(SURFACES);
  /** |dV/dψ| */
  readonly volumePerFlux: Vector = Vector.of(SURFACES);
  /** ⟨|∇ψ|²⟩, ⟨1/R⟩, ⟨1/R²⟩ and ⟨B²⟩ */
  readonly gradientSquared: Vector = Vector.of(SURFACES);
  readonly inverseR: Vector = Vector.of(SURFACES);
  readonly inverseRSquared: Vector = Vector.of(SURFACES);
  readonly fieldSquared: Vector = Vector.of(SURFACES);
  /** Half the width, and the middle, at the axis's height. */
  readonly minorRadius: Vector = Vector.of(SURFACES);
  readonly majorRadius: Vector = Vector.of(SURFACES);
  readonly rays: Rays;
  /** From the axis to each surface along each ray. */
  readonly distances: Matrix = newMatrix(SURFACES, RAYS);
  private readonly moves: Matrix = newMatrix(SURFACES, RAYS);

  constructor(private readonly equilibrium: Equilibrium) {
    this.rays = new Rays(equilibrium, RAYS);
    for (let k = 0; k < SURFACES; k++) this.psiNorm[k] = LEVELS[k];
  }

  trace(momentum: f64): void {
    const f = this.equilibrium.functions.f;
    const r0 = this.equilibrium.topology.axis.r;
    this.rays.aim();
    let areaOverR: f64 = 0;
    for (let k = 1; k < SURFACES; k++) {
      const enclosed = this.traceSurface(k, momentum);
      const meanF = readTable(f, (this.psiNorm[k - 1] + this.psiNorm[k]) / 2);
      this.toroidalFlux[k] = this.toroidalFlux[k - 1] + meanF * (enclosed - areaOverR);
      areaOverR = enclosed;
    }
    this.extendToAxis(this.q);
    this.extendToAxis(this.volumePerFlux);
    this.inverseR[0] = 1 / r0;
    this.inverseRSquared[0] = 1 / (r0 * r0);
    this.fieldSquared[0] = (f[0] * f[0]) / (r0 * r0);
    this.majorRadius[0] = r0;
  }

  /** Linear in the logarithm, so the result stays positive. */
  extendToAxis(values: Vector): void {
    const levels = this.psiNorm;
    values[0] = values[1] * Math.pow(values[1] / values[2], levels[1] / (levels[2] - levels[1]));
  }

  /** @returns ∫ dA/R inside the surface */
  private traceSurface(k: i32, momentum: f64): f64 {
    const topology = this.equilibrium.topology;
    const probe = this.equilibrium.probe;
    const rays = this.rays;
    const psiNorm = this.psiNorm[k];
    const level = topology.axis.psi - psiNorm * topology.depth;
    const r0 = topology.axis.r;
    const distances = this.distances[k];
    const moves = this.moves[k];
    const inner = this.distances[k - 1];
    // The trapezoidal rule converges fast on smooth surfaces; only those near an X-point need every ray.
    const skip = psiNorm < 0.25 ? 4 : psiNorm < 0.75 ? 2 : 1;
    let timesR: f64 = 0, plain: f64 = 0, overR: f64 = 0, gradient: f64 = 0, gradientOverR: f64 = 0, volume: f64 = 0; // prettier-ignore
    let areaOverR = f64x2.splat(0);
    for (let i = 0; i < RAYS; i += skip) {
      const s = rays.cast(i, level, inner[i], distances[i] + momentum * moves[i]);
      moves[i] = momentum > 0 ? s - distances[i] : 0;
      distances[i] = s;
      const across = s * rays.cosine[i];
      const r = r0 + across;
      const slopeSquared = probe.dr * probe.dr + probe.dz * probe.dz;
      const fall = -probe.dr * rays.cosine[i] - probe.dz * rays.sine[i];
      // dl/|∇ψ| per unit angle.
      const weight = s / (fall > 1e-3 * topology.depth ? fall : 1e-3 * topology.depth);
      const weightOverR = weight / r;
      timesR += weight * r;
      plain += weight;
      overR += weightOverR;
      gradient += weight * r * slopeSquared;
      gradientOverR += weightOverR * slopeSquared;
      volume += s * s * (r0 / 2 + across / 3);
      // Two-point Gauss quadrature of ∫ s ds/R.
      const radii = mulAdd(
        f64x2.splat(r0),
        f64x2.splat(across),
        f64x2(0.3550510257216822, 0.8449489742783178),
      );
      areaOverR = mulAdd(
        areaOverR,
        f64x2.splat(s * s),
        f64x2.div(f64x2(0.18195861825602283, 0.31804138174397717), radii),
      );
    }
    const angle = (TWO_PI * skip) / RAYS;
    const f = readTable(this.equilibrium.functions.f, psiNorm);
    this.volume[k] = TWO_PI * angle * volume;
    this.volumePerFlux[k] = TWO_PI * angle * timesR;
    this.q[k] = (f * angle * overR) / TWO_PI;
    this.gradientSquared[k] = gradient / timesR;
    this.inverseR[k] = plain / timesR;
    this.inverseRSquared[k] = overR / timesR;
    this.fieldSquared[k] = (f * f * overR + gradientOverR) / timesR;
    this.minorRadius[k] = (distances[0] + distances[RAYS / 2]) / 2;
    this.majorRadius[k] = r0 + (distances[0] - distances[RAYS / 2]) / 2;
    return angle * sumOfPair(areaOverR);
  }
}
