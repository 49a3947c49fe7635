import { Vector } from '../math/arrays';
import { MU0, resample, square, TWO_PI } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Core } from './core';
import { Diffusion } from './diffusion';
import { Mesh } from './mesh';

/** Fills a mesh from tables on ρ, whose ⟨j·B⟩ counts as a toroidal current density times the vacuum field. */
export function loadGeometry(spec: Spec, mesh: Mesh): void {
  const slope = spec.at('volumeSlope');
  const atFaces = slope.profile(mesh.faceRho);
  const atPoints = slope.profile(mesh.rho);
  const gradient = spec.at('gradient').profile(mesh.faceRho);
  const gradientSquared = spec.at('gradientSquared').profile(mesh.faceRho);
  mesh.radius = spec.number('radius');
  mesh.field = spec.number('field');
  mesh.toroidalFlux = spec.number('toroidalFlux');
  mesh.f.copyFrom(spec.at('f').profile(mesh.rho));
  mesh.inverseRSquared.copyFrom(spec.at('inverseRSquared').profile(mesh.rho));
  mesh.minorRadius.copyFrom(spec.at('minorRadius').profile(mesh.rho));
  mesh.majorRadius.copyFrom(spec.at('majorRadius').profile(mesh.rho));
  mesh.triangularity.copyFrom(spec.at('triangularity').profile(mesh.rho));
  for (let i = 0; i < mesh.points; i++) {
    const inner = i > 0 ? (atFaces[i - 1] + atPoints[i]) * (mesh.rho[i] - mesh.faceRho[i - 1]) : 0;
    mesh.volume[i] = (inner + (atPoints[i] + atFaces[i]) * (mesh.faceRho[i] - mesh.rho[i])) / 2;
    mesh.totalVolume += mesh.volume[i];
    mesh.inverseR[i] = 1 / mesh.majorRadius[i];
    mesh.fieldSquared[i] = mesh.f[i] * mesh.inverseRSquared[i] * mesh.radius * mesh.field;
    mesh.area[i] = atFaces[i] * gradient[i];
    if (i < mesh.points - 1)
      mesh.conductance[i] = (atFaces[i] * gradientSquared[i]) / (mesh.rho[i + 1] - mesh.rho[i]);
  }
}

/**
 * Current diffusion where the geometry stays: 2Φρσ·∂ψ/∂t = 2πF²·(I/F)′ − V′·⟨j·B⟩ of bootstrap and drive, with ψ in Wb
 * and rising outwards. The unknown is I/F at the faces, whose last is given by the plasma current.
 */
@final
export class FluxDiffusion {
  private readonly enclosed: Vector;
  /** ψ′ per unit of I/F, and F, at the faces. */
  private readonly slopePerUnit: Vector;
  private readonly faceF: Vector;
  /** ∂ψ/∂t at point i is perDrop·(xᵢ − xᵢ₋₁) − driven. */
  private readonly perDrop: Vector;
  private readonly driven: Vector;
  private readonly equation: Diffusion;

  constructor(
    spec: Spec,
    private readonly core: Core,
    private readonly hasBootstrap: bool,
  ) {
    const mesh = core.mesh;
    const geometry = spec.at('geometry');
    const slope = geometry.at('volumeSlope').profile(mesh.faceRho);
    const metric = geometry.at('gradientSquaredOverRSquared').profile(mesh.faceRho);
    const q = spec.at('start').at('q').profile(mesh.faceRho);
    this.faceF = geometry.at('f').profile(mesh.faceRho);
    this.enclosed = Vector.of(mesh.points);
    this.slopePerUnit = Vector.of(mesh.points);
    this.perDrop = Vector.of(mesh.points);
    this.driven = Vector.of(mesh.points);
    this.equation = new Diffusion(mesh.points);
    for (let i = 0; i < mesh.points; i++) {
      this.slopePerUnit[i] = (square(TWO_PI) * MU0 * this.faceF[i]) / (slope[i] * metric[i]);
      this.enclosed[i] = (2 * mesh.toroidalFlux * mesh.faceRho[i]) / (q[i] * this.slopePerUnit[i]);
    }
    this.enclosed[mesh.points - 1] = spec.at('start').number('plasmaCurrent') / this.faceF[mesh.points - 1];
    this.publish();
  }

  /** li(3) = 2∫⟨Bp²⟩dV/(μ0²Ip²R), where ∫⟨Bp²⟩dV = μ0∫I dψ. */
  get internalInductance(): f64 {
    const mesh = this.core.mesh;
    const last = mesh.points - 1;
    let linked: f64 = 0;
    for (let i = 0; i < last; i++)
      linked += this.current(i) * this.enclosed[i] * this.slopePerUnit[i] * (mesh.rho[i + 1] - mesh.rho[i]);
    return (2 * linked) / (MU0 * square(this.current(last)) * mesh.radius);
  }

  private current(face: i32): f64 {
    return face < 0 ? 0 : this.enclosed[face] * this.faceF[face];
  }

  /** With the core's present conductivity and driven currents. A step of 0 leaves the current as it is. */
  advance(dt: f64): void {
    const core = this.core;
    const mesh = core.mesh;
    const equation = this.equation;
    const last = mesh.points - 1;
    for (let i = 0; i <= last; i++) {
      const flux = mesh.toroidalFlux * (mesh.faceFlux[i] - (i > 0 ? mesh.faceFlux[i - 1] : 0));
      const parallel = core.deposition.current[i] + (this.hasBootstrap ? core.neoclassical.bootstrap[i] : 0);
      this.perDrop[i] = (TWO_PI * square(mesh.f[i])) / (core.neoclassical.conductivity[i] * flux);
      this.driven[i] = (mesh.volume[i] * parallel) / (core.neoclassical.conductivity[i] * flux);
    }
    if (dt == 0) return;
    for (let i = 0; i < last; i++) {
      const inertia = (this.slopePerUnit[i] * (mesh.rho[i + 1] - mesh.rho[i])) / dt;
      equation.setFace(i, this.perDrop[i + 1], 0);
      equation.keep[i] = inertia + (i == 0 ? this.perDrop[0] : 0);
      equation.supply[i] = inertia * this.enclosed[i] + this.driven[i] - this.driven[i + 1];
    }
    equation.solve(this.enclosed, 1e-9 * this.enclosed[last]);
    this.publish();
  }

  /** |I′·∂ψ/∂t| in each cell [W]. */
  measureOhmicHeating(cells: Vector): void {
    for (let i = 0; i < cells.length; i++) {
      const drop = this.enclosed[i] - (i > 0 ? this.enclosed[i - 1] : 0);
      cells[i] = abs((this.current(i) - this.current(i - 1)) * (this.perDrop[i] * drop - this.driven[i]));
    }
  }

  /** Gives the mesh its q, shear and poloidal flux. */
  private publish(): void {
    const mesh = this.core.mesh;
    const last = mesh.points - 1;
    for (let i = 0; i <= last; i++) {
      const slope = this.enclosed[i] * this.slopePerUnit[i];
      mesh.faceQ[i] = (2 * mesh.toroidalFlux * mesh.faceRho[i]) / slope;
      if (i < last) mesh.psiNorm[i + 1] = mesh.psiNorm[i] + slope * (mesh.rho[i + 1] - mesh.rho[i]);
    }
    mesh.poloidalFlux = mesh.psiNorm[last] / TWO_PI;
    mesh.psiNorm.scale(1 / mesh.psiNorm[last]);
    resample(mesh.faceRho, mesh.faceQ, mesh.rho, mesh.q);
    for (let i = 0; i < last; i++) {
      const rise = (mesh.q[i + 1] - mesh.q[i]) / (mesh.rho[i + 1] - mesh.rho[i]);
      mesh.shear[i] = (mesh.faceRho[i] * rise) / mesh.faceQ[i];
    }
  }
}
