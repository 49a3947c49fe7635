import { Vector } from '../math/arrays';
import { Diffusion } from './diffusion';
import { Mesh } from './mesh';
import { LEAST_DENSITY, Profiles } from './profiles';
import { Deposition } from './sources/source';
import { TransportModel } from './turbulence';

/** The share of the lost ions that the wall returns as atoms, unless the edge's atom density is given. */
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
  /** Ionisations in the last step [1/s]. */
  source: f64 = 0;
  private readonly equation: Diffusion;
  private readonly ionisations: Vector;

  constructor(
    private readonly mesh: Mesh,
    private readonly model: TransportModel,
    private readonly deposition: Deposition,
  ) {
    this.flows = Vector.of(mesh.points);
    this.equation = new Diffusion(mesh.points);
    this.ionisations = Vector.of(mesh.points);
  }

  /** @param edgeAtoms [1/m³], or NaN for recycling */
  advance(profiles: Profiles, dt: f64, edgeAtoms: f64): void {
    const model = this.model;
    const mesh = this.mesh;
    const equation = this.equation;
    const density = profiles.density;
    const last = mesh.points - 1;
    for (let i = 0; i < last; i++) {
      const conduction = mesh.conductance[i] * model.particles[i];
      equation.setFace(
        i,
        conduction,
        -conduction * model.peaking * mesh.faceRho[i] * (mesh.rho[i + 1] - mesh.rho[i]),
      );
    }
    const perAtom = this.ionise(profiles);
    const recycled = RECYCLING * max(0, equation.flow(last - 1, density));
    const atoms = !isNaN(edgeAtoms) ? edgeAtoms : perAtom > 0 ? recycled / perAtom : 0;
    this.source = atoms * perAtom;
    for (let i = 0; i < last; i++) {
      const fuel = this.deposition.particles[i];
      this.source += fuel;
      equation.keep[i] = mesh.volume[i] / dt;
      equation.supply[i] = equation.keep[i] * density[i] + atoms * this.ionisations[i] + fuel;
    }
    equation.solve(density, LEAST_DENSITY);
    for (let i = 0; i < last; i++) this.flows[i] = equation.flow(i, density);
  }

  /** Per unit of atom density at the edge. Charge exchange gives the atoms the ions' speed. @returns the sum */
  private ionise(profiles: Profiles): f64 {
    const mesh = this.mesh;
    const a = mesh.minorRadius[mesh.points - 1];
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
