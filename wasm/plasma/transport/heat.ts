import { Vector } from '../math/arrays';
import { ELECTRON_VOLT } from '../math/scalars';
import { Diffusion } from './diffusion';
import { Mesh } from './mesh';
import { coulombLogarithm } from './neoclassical';
import { LEAST_TEMPERATURE, Profiles } from './profiles';
import { Deposition } from './sources/source';
import { TransportModel } from './turbulence';

/** The impurity is carbon. */
export const IMPURITY_CHARGE: f64 = 6;
/** Heat capacity of one particle [J/eV]. */
const CAPACITY: f64 = 1.5 * ELECTRON_VOLT;
const ELECTRON_TO_DEUTERON_MASS: f64 = 2.7244e-4;

/** Bremsstrahlung and recombination of fully stripped ions [W/m³], as in the NRL Plasma Formulary. */
export function radiation(density: f64, te: f64, effectiveCharge: f64): f64 {
  const z = IMPURITY_CHARGE;
  const carbon = (effectiveCharge - 1) / (z * (z - 1));
  const recombination = (13.6 * (max(0, 1 - z * carbon) + carbon * z * z * z * z)) / te;
  return 1.69e-38 * density * density * sqrt(te) * (effectiveCharge + recombination);
}

/** The electron and ion energy equations, with conduction, convection and collisional exchange. */
@final
export class Heat {
  /** In the last step [W]. */
  radiated: f64 = 0;
  edgeLoss: f64 = 0;
  /** Ohmic heating of each cell [W], for the caller to fill. */
  readonly ohmic: Vector;
  /** A temperature that is not solved is taken as given. */
  solvesElectrons: bool = false;
  solvesIons: bool = false;
  private readonly equation: Diffusion;
  /** From electrons to ions in each cell, per eV of difference [W/eV]. */
  private readonly exchange: Vector;

  /** @param flows of particles through the faces [1/s] */
  constructor(
    private readonly mesh: Mesh,
    private readonly model: TransportModel,
    private readonly deposition: Deposition,
    private readonly flows: Vector,
  ) {
    this.ohmic = Vector.of(mesh.points);
    this.equation = new Diffusion(mesh.points);
    this.exchange = Vector.of(mesh.points);
  }

  /** The radiation of given profiles, for a step that solves no electron equation. */
  observe(profiles: Profiles): void {
    this.radiated = this.edgeLoss = 0;
    for (let i = 0; i < this.mesh.points - 1; i++) this.radiated += this.cellRadiation(profiles, i);
  }

  private cellRadiation(profiles: Profiles, i: i32): f64 {
    if (this.model.isIdealised) return 0;
    return (
      this.mesh.volume[i] *
      radiation(profiles.density[i], profiles.electronTemperature[i], profiles.effectiveCharge[i])
    );
  }

  /** @param before the profiles at the step's start @param after holds the new density, and any given temperature */
  advance(before: Profiles, after: Profiles, dt: f64): void {
    const model = this.model;
    const solveElectrons = this.solvesElectrons;
    const solveIons = this.solvesIons;
    const mesh = this.mesh;
    const equation = this.equation;
    const exchange = this.exchange;
    const last = mesh.points - 1;
    const te = after.electronTemperature;
    const ti = after.ionTemperature;
    for (let i = 0; i < last; i++) {
      const n = after.density[i];
      const collisionRate = (n * coulombLogarithm(n, te[i])) / (3.44e11 * te[i] * sqrt(te[i]));
      const coupling = 2 * ELECTRON_TO_DEUTERON_MASS * collisionRate;
      // The ions warm during the step, which the electron equation anticipates.
      exchange[i] =
        (CAPACITY * n * mesh.volume[i] * coupling) / (solveElectrons && solveIons ? 1 + coupling * dt : 1);
    }
    this.observe(after);

    if (solveElectrons) {
      const old = before.electronTemperature;
      this.assemble(before.density, after.density, old, model.electronHeat, model.stiffness, dt);
      for (let i = 0; i < last; i++) {
        // Radiation is taken as proportional to Te, so that it cannot overshoot.
        equation.keep[i] += exchange[i] + this.cellRadiation(after, i) / old[i];
        equation.supply[i] += exchange[i] * ti[i] + this.ohmic[i] + this.deposition.electronHeat[i];
      }
      equation.solve(te, LEAST_TEMPERATURE);
      this.edgeLoss += equation.flow(last - 1, te);
    }
    if (solveIons) {
      this.assemble(before.density, after.density, before.ionTemperature, model.ionHeat, 0, dt);
      for (let i = 0; i < last; i++) {
        equation.supply[i] +=
          exchange[i] * (solveElectrons ? te[i] - ti[i] : te[i]) + this.deposition.ionHeat[i];
        if (!solveElectrons) equation.keep[i] += exchange[i];
      }
      equation.solve(ti, LEAST_TEMPERATURE);
      this.edgeLoss += equation.flow(last - 1, ti);
    }
  }

  /** A stiff χ is linearised: its flow is (1 + stiffness) times the new gradient's, less the old one's. */
  private assemble(
    oldDensity: Vector,
    density: Vector,
    old: Vector,
    chi: Vector,
    stiffness: f64,
    dt: f64,
  ): void {
    const mesh = this.mesh;
    const equation = this.equation;
    let laggedIn: f64 = 0;
    for (let i = 0; i < mesh.points - 1; i++) {
      const conduction = (ELECTRON_VOLT * mesh.conductance[i] * chi[i] * (density[i] + density[i + 1])) / 2;
      const laggedOut = -stiffness * conduction * (old[i] - old[i + 1]);
      const capacity = (CAPACITY * mesh.volume[i]) / dt;
      equation.setFace(i, (1 + stiffness) * conduction, CAPACITY * this.flows[i]);
      equation.keep[i] = capacity * density[i];
      equation.supply[i] = capacity * oldDensity[i] * old[i] + laggedIn - laggedOut;
      laggedIn = laggedOut;
    }
    this.edgeLoss += laggedIn;
  }
}
