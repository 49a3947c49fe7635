import { Vector } from '../math/arrays';
import { square, TWO_PI } from '../math/scalars';

/** Points from 0 to 1. @param ratio of neighbouring intervals in the outer half @param knot a ρ that must be a point, or NaN */
export function spacedPoints(points: i32, ratio: f64, knot: f64): Vector {
  const rho = Vector.of(points);
  let width: f64 = 1;
  for (let i = 1; i < points; i++) {
    if (2 * i > points) width = max(0.02, width * ratio);
    rho[i] = rho[i - 1] + width;
  }
  let nearest = 1;
  for (let i = 0; i < points; i++) {
    rho[i] /= rho[points - 1];
    if (i > 1 && i < points - 1 && abs(rho[i] - knot) < abs(rho[nearest] - knot)) nearest = i;
  }
  if (!isNaN(knot)) rho[nearest] = knot;
  return rho;
}

/**
 * The radial mesh on ρ, the root of normalised toroidal flux, and tables of the geometry on it. Point i stands for
 * the volume between faces i − 1 and i. The last point is the edge, where values are given, and so is the last face.
 */
@final
export class Mesh {
  readonly points: i32;
  readonly faceRho: Vector;
  /** ρ² at the faces. */
  readonly faceFlux: Vector;

  readonly psiNorm: Vector;
  readonly q: Vector;
  /** R·Bφ [T·m] */
  readonly f: Vector;
  readonly inverseR: Vector;
  readonly inverseRSquared: Vector;
  readonly fieldSquared: Vector;
  readonly minorRadius: Vector;
  readonly majorRadius: Vector;
  readonly triangularity: Vector;
  /** Of each point's cell [m³]. */
  readonly volume: Vector;
  totalVolume: f64 = 0;

  readonly faceQ: Vector;
  /** d ln q/d ln ρ */
  readonly shear: Vector;
  /** V′⟨|∇ρ|²⟩/Δρ [m]: the flow across a face is this, times the diffusivity and the drop. */
  readonly conductance: Vector;
  /** V′⟨|∇ρ|⟩ [m²] */
  readonly area: Vector;

  /** Inside the edge [Wb], and from the boundary to the axis [Wb/rad]. */
  toroidalFlux: f64 = 0;
  poloidalFlux: f64 = 0;
  /** The radius that the models are scaled by [m], and the vacuum field there [T]. */
  radius: f64 = 0;
  field: f64 = 0;

  constructor(readonly rho: Vector) {
    const points = rho.length;
    this.points = points;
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
    this.triangularity = Vector.of(points);
    this.volume = Vector.of(points);
    this.faceQ = Vector.of(points);
    this.shear = Vector.of(points);
    this.conductance = Vector.of(points);
    this.area = Vector.of(points);
    for (let i = 0; i < points; i++) {
      this.faceRho[i] = (rho[i] + rho[min(i + 1, points - 1)]) / 2;
      this.faceFlux[i] = square(this.faceRho[i]);
    }
  }

  /** [m] */
  get edgeRadius(): f64 {
    return this.minorRadius[this.points - 1];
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
    return integral / this.edgeRadius;
  }

  /** −R d ln y/dr at a face. */
  steepness(profile: Vector, face: i32): f64 {
    const width = this.minorRadius[face + 1] - this.minorRadius[face];
    return (this.radius * (profile[face] - profile[face + 1])) / (width * atFace(profile, face));
  }

  /** The inward velocity at a face that sustains d ln n/dρ = −peaking·ρ against a diffusivity of 1 m²/s. */
  pinch(face: i32, peaking: f64): f64 {
    const width = this.rho[face + 1] - this.rho[face];
    return (-peaking * this.faceRho[face] * width * this.conductance[face]) / this.area[face];
  }

  /** ⟨j/R⟩/⟨1/R⟩ at a point, of a current along the field with this ⟨j·B⟩. */
  toroidalDensity(i: i32, parallel: f64): f64 {
    return (parallel * this.f[i] * (this.inverseRSquared[i] / this.inverseR[i])) / this.fieldSquared[i];
  }

  /** The same as the cell's current [A]. */
  cellCurrent(i: i32, parallel: f64): f64 {
    return (this.toroidalDensity(i, parallel) * this.volume[i] * this.inverseR[i]) / TWO_PI;
  }

  /** [A], of a profile of ⟨j·B⟩. */
  toroidalCurrent(parallel: Vector): f64 {
    let current: f64 = 0;
    for (let i = 0; i < this.points; i++) current += this.cellCurrent(i, parallel[i]);
    return current;
  }
}

export function atFace(profile: Vector, face: i32): f64 {
  return (profile[face] + profile[face + 1]) / 2;
}
