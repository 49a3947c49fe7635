import { clamp } from '../math/scalars';
import { Equilibrium } from './equilibrium';
import { SURFACES, Surfaces } from './surfaces';
import { BALANCE } from './topology';

/** The extent of the last closed surface, X-points included. */
@final
export class Shape {
  geometricR: f64 = 0;
  minorRadius: f64 = 0;
  elongation: f64 = 0;
  upperTriangularity: f64 = 0;
  lowerTriangularity: f64 = 0;
  /** The extreme that was found last. */
  private r: f64 = 0;
  private z: f64 = 0;

  constructor(
    private readonly equilibrium: Equilibrium,
    private readonly surfaces: Surfaces,
  ) {}

  update(): void {
    this.findExtreme(1, 0);
    const outer = this.r;
    this.findExtreme(-1, 0);
    this.geometricR = (outer + this.r) / 2;
    this.minorRadius = (outer - this.r) / 2;
    this.findExtreme(0, 1);
    const top = this.z;
    this.upperTriangularity = (this.geometricR - this.r) / this.minorRadius;
    this.findExtreme(0, -1);
    this.lowerTriangularity = (this.geometricR - this.r) / this.minorRadius;
    this.elongation = (top - this.z) / (2 * this.minorRadius);
  }

  /** The boundary's farthest point in the direction of a unit vector along R or Z. */
  private findExtreme(towardR: f64, towardZ: f64): void {
    const topology = this.equilibrium.topology;
    const rays = this.surfaces.rays;
    const distances = this.surfaces.distances[SURFACES - 1];
    let best = 0;
    let farthest = -Infinity;
    for (let i = 0; i < rays.count; i++) {
      const extent = distances[i] * (rays.cosine[i] * towardR + rays.sine[i] * towardZ);
      if (extent <= farthest) continue;
      farthest = extent;
      best = i;
    }
    this.r = topology.axis.r + distances[best] * rays.cosine[best];
    this.z = topology.axis.z + distances[best] * rays.sine[best];
    for (let i = 0; i < topology.fences; i++) {
      const point = topology.xPoints[i];
      const beyond = (point.r - this.r) * towardR + (point.z - this.z) * towardZ;
      if (point.psi < topology.boundary.psi - BALANCE * topology.depth || beyond < 0) continue;
      this.r = point.r;
      this.z = point.z;
      return;
    }
    this.refine(towardR, towardZ);
  }

  /** Slides sideways to the crest of the flux, and along the crest out to the boundary. */
  private refine(towardR: f64, towardZ: f64): void {
    const probe = this.equilibrium.probe;
    const topology = this.equilibrium.topology;
    const cell = this.equilibrium.grid.dr;
    for (let i = 0; i < 20; i++) {
      probe.curvature(this.r, this.z);
      const slope = towardR != 0 ? probe.dz : probe.dr;
      const bend = towardR != 0 ? probe.dzz : probe.drr;
      const sideways = bend < 0 ? clamp(-slope / bend, -cell, cell) : 0;
      const fall = -probe.dr * towardR - probe.dz * towardZ - probe.drz * sideways * (towardR + towardZ);
      const outward = clamp(
        (probe.value + (slope * sideways) / 2 - topology.boundary.psi) / fall,
        -cell,
        cell,
      );
      const r = this.r + outward * towardR + sideways * abs(towardZ);
      const z = this.z + outward * towardZ + sideways * abs(towardR);
      if (!(fall > 0) || topology.isFencedOff(r, z)) return;
      this.r = r;
      this.z = z;
      if (abs(outward) + abs(sideways) < 1e-3 * cell) return;
    }
  }
}
