import { Vector } from '../math/arrays';
import { Diffusion } from './diffusion';
import { Mesh } from './mesh';
import { Coefficients } from './models/model';
import { LEAST_DENSITY, Profiles } from './profiles';
import { Deposition } from './sources/source';

/** The share of the lost ions that the wall returns as atoms, unless the edge's atom density is given. Where
 * the average density is held, gas makes up what that and the sources leave. */
const RECYCLING: f64 = 0.9;
/** The thermal speed of a deuterium atom at 1 eV [m/s]. */
const UNIT_SPEED: f64 = 6921;

/** ⟨σv⟩ of hydrogen's ionisation by electrons [m³/s]: Voronov, At. Data Nucl. Data Tables 65, 1 (1997). */
function ionisationRate(electronTemperature: f64): f64 {
  const u = 13.6 / electronTemperature;
  return (2.91e-14 * Math.exp(0.39 * Math.log(u) - u)) / (0.232 + u);
}

/** The electron density: diffusion, a pinch, and atoms that enter from the edge until they are ionised. */
@final
export class Particles {
  /** Out through each face in the last step [1/s]. */
  readonly flows: Vector;
  /** Ionisations in the last step, and electrons that left the plasma [1/s]. */
  source: f64 = 0;
  edgeLoss: f64 = 0;
  /** [1/m³], or NaN for recycling. */
  edgeAtoms: f64 = NaN;
  readonly equation: Diffusion;
  private readonly ionisations: Vector;

  constructor(
    private readonly mesh: Mesh,
    private readonly coefficients: Coefficients,
    private readonly deposition: Deposition,
  ) {
    this.flows = Vector.of(mesh.points);
    this.equation = new Diffusion(mesh.points);
    this.ionisations = Vector.of(mesh.points);
  }

  /** For a step that does not solve the density. */
  clear(): void {
    this.flows.clear();
    this.source = this.edgeLoss = 0;
  }

  advance(before: Profiles, after: Profiles, dt: f64, isHeld: bool): void {
    const coefficients = this.coefficients;
    const mesh = this.mesh;
    const equation = this.equation;
    const density = after.density;
    const last = mesh.points - 1;
    for (let i = 0; i < last; i++)
      equation.setFace(
        i,
        mesh.conductance[i] * coefficients.particles[i],
        mesh.area[i] * coefficients.velocity[i],
      );
    let lost = equation.flow(last - 1, before.density);
    for (let i = 0; i < last && isHeld; i++) lost -= this.deposition.particles[i];
    const recycled = (isHeld ? 1 : RECYCLING) * max(0, lost);
    // Scaling to an average may have changed the edge's value in an earlier pass.
    density[last] = before.density[last];
    const perAtom = this.edgeAtoms == 0 ? 0 : this.ionise(before);
    const atoms = !isNaN(this.edgeAtoms) ? this.edgeAtoms : perAtom > 0 ? recycled / perAtom : 0;
    this.source = atoms * perAtom;
    for (let i = 0; i <= last; i++) {
      const fuel = this.deposition.particles[i];
      this.source += fuel;
      equation.keep[i] = mesh.volume[i] / dt;
      equation.supply[i] = equation.keep[i] * before.density[i] + atoms * this.ionisations[i] + fuel;
    }
    equation.solve(density, LEAST_DENSITY);
    for (let i = 0; i < last; i++) this.flows[i] = equation.flow(i, density);
    this.edgeLoss = this.flows[last - 1] + this.deposition.particles[last];
    for (let i = 0; i < last; i++) if (equation.isHeld(i)) this.edgeLoss += equation.surplus(i, density);
  }

  /** Per unit of atom density at the edge. Charge exchange gives the atoms the ions' speed. @returns the sum */
  private ionise(profiles: Profiles): f64 {
    const mesh = this.mesh;
    const a = mesh.edgeRadius;
    let surviving: f64 = 1;
    let total: f64 = 0;
    for (let i = mesh.points - 2; i >= 0; i--) {
      const rate = profiles.density[i] * ionisationRate(profiles.electronTemperature[i]);
      const width = a * (mesh.faceRho[i] - (i > 0 ? mesh.faceRho[i - 1] : 0));
      const thickness = (rate * width) / (UNIT_SPEED * sqrt(profiles.ionTemperature[i]));
      const absorbed = -Math.expm1(-thickness);
      this.ionisations[i] = thickness > 0 ? (mesh.volume[i] * rate * surviving * absorbed) / thickness : 0;
      total += this.ionisations[i];
      surviving *= 1 - absorbed;
    }
    return total;
  }
}
