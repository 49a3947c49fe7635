import { readTable } from '../equilibrium/fluxFunctions';
import { Solution } from '../equilibrium/solution';
import { SURFACES } from '../equilibrium/surfaces';
import { Vector } from '../math/arrays';
import { clamp, resample, square, TWO_PI } from '../math/scalars';

/**
 * The radial mesh on ρ, the root of normalised toroidal flux, and the equilibrium's geometry on it. Point i
 * stands for the volume between faces i − 1 and i. The last point is the edge, where values are given.
 */
@final
export class Mesh {
  readonly rho: Vector;
  /** ρ² at the points; and at the faces, the last of which is the edge. */
  private readonly flux: Vector;
  readonly faceFlux: Vector;
  readonly faceRho: Vector;

  readonly psiNorm: Vector;
  readonly q: Vector;
  /** R·Bφ [T·m] */
  readonly f: Vector;
  readonly inverseR: Vector;
  readonly inverseRSquared: Vector;
  readonly fieldSquared: Vector;
  readonly minorRadius: Vector;
  readonly majorRadius: Vector;
  /** Of each point's cell, and inside each face [m³]. */
  readonly volume: Vector;
  readonly enclosedVolume: Vector;
  /** V′⟨|∇ρ|²⟩/Δρ at each face [m]: the flow across it is this, times the diffusivity and the drop. */
  readonly conductance: Vector;
  /** At the edge [Wb]. */
  toroidalFlux: f64 = 0;

  private readonly surfaceFlux: Vector = Vector.of(SURFACES);
  private readonly surfaceRho: Vector = Vector.of(SURFACES);
  private readonly scratch: Vector = Vector.of(SURFACES);

  /** @param ratio of neighbouring intervals in the outer half */
  constructor(
    readonly points: i32,
    ratio: f64,
  ) {
    this.rho = Vector.of(points);
    this.flux = Vector.of(points);
    this.faceFlux = Vector.of(points);
    this.faceRho = Vector.of(points);
    this.psiNorm = Vector.of(points);
    this.q = Vector.of(points);
    this.f = Vector.of(points);
    this.inverseR = Vector.of(points);
    this.inverseRSquared = Vector.of(points);
    this.fieldSquared = Vector.of(points);
    this.minorRadius = Vector.of(points);
    this.majorRadius = Vector.of(points);
    this.volume = Vector.of(points);
    this.enclosedVolume = Vector.of(points);
    this.conductance = Vector.of(points);

    const rho = this.rho;
    let width: f64 = 1;
    for (let i = 1; i < points; i++) {
      if (2 * i > points) width = max(0.02, width * ratio);
      rho[i] = rho[i - 1] + width;
    }
    for (let i = 0; i < points; i++) rho[i] /= rho[points - 1];
    for (let i = 0; i < points; i++) {
      this.faceRho[i] = (rho[i] + rho[min(i + 1, points - 1)]) / 2;
      this.flux[i] = square(rho[i]);
      this.faceFlux[i] = square(this.faceRho[i]);
    }
  }

  update(solution: Solution): void {
    const surfaces = solution.surfaces;
    const depth = solution.equilibrium.topology.depth;
    const at = this.surfaceFlux;
    const scratch = this.scratch;
    const total = surfaces.toroidalFlux[SURFACES - 1];
    this.toroidalFlux = total;
    for (let k = 0; k < SURFACES; k++) {
      at[k] = surfaces.toroidalFlux[k] / total;
      this.surfaceRho[k] = sqrt(at[k]);
    }
    resample(at, surfaces.q, this.flux, this.q);
    resample(at, surfaces.inverseR, this.flux, this.inverseR);
    resample(at, surfaces.inverseRSquared, this.flux, this.inverseRSquared);
    resample(at, surfaces.fieldSquared, this.flux, this.fieldSquared);
    resample(at, surfaces.majorRadius, this.flux, this.majorRadius);
    resample(this.surfaceRho, surfaces.minorRadius, this.rho, this.minorRadius);

    // dψ/d(ρ²) = Φ/(2πq)
    const perFlux = total / (2 * Math.PI);
    for (let k = 0; k < SURFACES; k++) scratch[k] = perFlux / (surfaces.q[k] * depth);
    resampleRising(at, surfaces.psiNorm, scratch, this.flux, this.psiNorm);
    for (let k = 0; k < SURFACES; k++) scratch[k] = (surfaces.volumePerFlux[k] * perFlux) / surfaces.q[k];
    resampleRising(at, surfaces.volume, scratch, this.faceFlux, this.enclosedVolume);

    // V′⟨|∇ρ|²⟩/ρ, which is smooth through the axis.
    for (let k = 1; k < SURFACES; k++) {
      scratch[k] =
        (surfaces.volumePerFlux[k] * surfaces.gradientSquared[k] * surfaces.q[k]) / (2 * perFlux * at[k]);
    }
    surfaces.extendToAxis(scratch);
    resample(at, scratch, this.faceFlux, this.conductance);
    for (let i = 0; i < this.points; i++) {
      this.f[i] = readTable(solution.equilibrium.functions.f, this.psiNorm[i]);
      this.volume[i] = this.enclosedVolume[i] - (i > 0 ? this.enclosedVolume[i - 1] : 0);
      if (i < this.points - 1) this.conductance[i] *= this.faceRho[i] / (this.rho[i + 1] - this.rho[i]);
    }
  }

  get totalVolume(): f64 {
    return this.enclosedVolume[this.points - 1];
  }

  /** Over the volume. */
  average(profile: Vector): f64 {
    return profile.dot(this.volume) / this.totalVolume;
  }

  /** Along the horizontal chord through the axis. */
  lineAverage(profile: Vector): f64 {
    const radius = this.minorRadius;
    let integral: f64 = 0;
    for (let i = 1; i < this.points; i++)
      integral += ((profile[i] + profile[i - 1]) * (radius[i] - radius[i - 1])) / 2;
    return integral / radius[this.points - 1];
  }

  /** ⟨j/R⟩/⟨1/R⟩ at a point, of a current along the field with this ⟨j·B⟩. */
  toroidalDensity(i: i32, parallel: f64): f64 {
    return (parallel * this.f[i] * (this.inverseRSquared[i] / this.inverseR[i])) / this.fieldSquared[i];
  }

  /** [A], of a profile of ⟨j·B⟩. */
  toroidalCurrent(parallel: Vector): f64 {
    let current: f64 = 0;
    for (let i = 0; i < this.points; i++)
      current += this.toroidalDensity(i, parallel[i]) * this.volume[i] * this.inverseR[i];
    return current / TWO_PI;
  }
}

/** Cubic Hermite interpolation of a rising function, with its slopes limited so that the result rises too. */
function resampleRising(xs: Vector, ys: Vector, slopes: Vector, targets: Vector, result: Vector): void {
  for (let t = 0, i = 0; t < targets.length; t++) {
    while (i < xs.length - 2 && xs[i + 1] <= targets[t]) i++;
    const width = xs[i + 1] - xs[i];
    const rise = ys[i + 1] - ys[i];
    const first = clamp(slopes[i] * width, 0, 3 * rise);
    const second = clamp(slopes[i + 1] * width, 0, 3 * rise);
    const u = (targets[t] - xs[i]) / width;
    result[t] = ys[i] + u * (first + u * (3 * rise - 2 * first - second + u * (first + second - 2 * rise)));
  }
}
