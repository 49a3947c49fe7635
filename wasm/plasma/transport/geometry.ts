import { readTable } from '../equilibrium/fluxFunctions';
import { Solution } from '../equilibrium/solution';
import { SURFACES } from '../equilibrium/surfaces';
import { Vector } from '../math/arrays';
import { clamp, distance, resample, square, TWO_PI } from '../math/scalars';
import { atFace, Mesh } from './mesh';

/** Fills a mesh's tables from an equilibrium. */
@final
export class Geometry {
  /** Of the outermost surface: its length round the cross-section [m], and its area [m²]. */
  perimeter: f64 = 0;
  surface: f64 = 0;
  /** [A] */
  current: f64 = 0;
  /** How far the nearest X-point lies outside the boundary, in normalised flux: 0 for a diverted plasma. */
  xPointGap: f64 = 0;
  triangularity: f64 = 0;

  /** ρ² at the mesh's points, and at the equilibrium's surfaces. */
  private readonly flux: Vector;
  private readonly surfaceFlux: Vector = Vector.of(SURFACES);
  private readonly surfaceRho: Vector = Vector.of(SURFACES);
  private readonly scratch: Vector = Vector.of(SURFACES);
  private readonly enclosed: Vector;

  constructor(readonly mesh: Mesh) {
    this.flux = Vector.of(mesh.points);
    this.enclosed = Vector.of(mesh.points);
    for (let i = 0; i < mesh.points; i++) this.flux[i] = square(mesh.rho[i]);
  }

  update(solution: Solution): void {
    const mesh = this.mesh;
    const surfaces = solution.surfaces;
    const depth = solution.equilibrium.topology.depth;
    const at = this.surfaceFlux;
    const scratch = this.scratch;
    const total = surfaces.toroidalFlux[SURFACES - 1];
    this.measureEdge(solution);
    mesh.toroidalFlux = total;
    mesh.poloidalFlux = depth;
    for (let k = 0; k < SURFACES; k++) {
      at[k] = surfaces.toroidalFlux[k] / total;
      this.surfaceRho[k] = sqrt(at[k]);
    }
    resample(at, surfaces.q, this.flux, mesh.q);
    resample(at, surfaces.inverseR, this.flux, mesh.inverseR);
    resample(at, surfaces.inverseRSquared, this.flux, mesh.inverseRSquared);
    resample(at, surfaces.fieldSquared, this.flux, mesh.fieldSquared);
    resample(at, surfaces.majorRadius, this.flux, mesh.majorRadius);
    resample(this.surfaceRho, surfaces.minorRadius, mesh.rho, mesh.minorRadius);

    // dψ/d(ρ²) = Φ/(2πq)
    const perFlux = total / TWO_PI;
    for (let k = 0; k < SURFACES; k++) scratch[k] = perFlux / (surfaces.q[k] * depth);
    resampleRising(at, surfaces.psiNorm, scratch, this.flux, mesh.psiNorm);
    for (let k = 0; k < SURFACES; k++) scratch[k] = (surfaces.volumePerFlux[k] * perFlux) / surfaces.q[k];
    resampleRising(at, surfaces.volume, scratch, mesh.faceFlux, this.enclosed);
    resample(at, scratch, mesh.faceFlux, mesh.area);
    mesh.totalVolume = this.enclosed[mesh.points - 1];

    // V′⟨|∇ρ|²⟩/ρ, which is smooth through the axis.
    for (let k = 1; k < SURFACES; k++) {
      scratch[k] =
        (surfaces.volumePerFlux[k] * surfaces.gradientSquared[k] * surfaces.q[k]) / (2 * perFlux * at[k]);
    }
    surfaces.extendToAxis(scratch);
    resample(at, scratch, mesh.faceFlux, mesh.conductance);
    for (let i = 0; i < mesh.points; i++) {
      mesh.f[i] = readTable(solution.equilibrium.functions.f, mesh.psiNorm[i]);
      mesh.volume[i] = this.enclosed[i] - (i > 0 ? this.enclosed[i - 1] : 0);
      // Triangularity dies away inwards about as fast as this.
      mesh.triangularity[i] = this.triangularity * this.flux[i];
      if (i == mesh.points - 1) break;
      const width = mesh.rho[i + 1] - mesh.rho[i];
      // With ⟨|∇ρ|⟩² taken as ⟨|∇ρ|²⟩.
      mesh.area[i] = mesh.faceRho[i] * sqrt(2 * mesh.area[i] * mesh.conductance[i]);
      mesh.conductance[i] *= mesh.faceRho[i] / width;
      mesh.faceQ[i] = atFace(mesh.q, i);
      mesh.shear[i] = (mesh.faceRho[i] * (mesh.q[i + 1] - mesh.q[i])) / (width * mesh.faceQ[i]);
    }
  }

  private measureEdge(solution: Solution): void {
    const equilibrium = solution.equilibrium;
    const shape = solution.shape;
    const rays = solution.surfaces.rays;
    const distances = solution.surfaces.distances[SURFACES - 1];
    this.perimeter = this.surface = 0;
    for (let i = 0, j = rays.count - 1; i < rays.count; j = i++) {
      const across = distances[i] * rays.cosine[i];
      const before = distances[j] * rays.cosine[j];
      const length = distance(across - before, distances[i] * rays.sine[i] - distances[j] * rays.sine[j]);
      this.perimeter += length;
      this.surface += TWO_PI * length * (equilibrium.topology.axis.r + (across + before) / 2);
    }
    this.current = equilibrium.ip;
    const topology = equilibrium.topology;
    const gap = topology.xPointCount > 0 ? topology.boundary.psi - topology.xPoints[0].psi : Infinity;
    this.xPointGap = topology.diverted ? 0 : gap / topology.depth;
    this.triangularity = (shape.upperTriangularity + shape.lowerTriangularity) / 2;
    this.mesh.radius = shape.geometricR;
    this.mesh.field = equilibrium.functions.vacuumF / shape.geometricR;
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
