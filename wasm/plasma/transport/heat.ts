import { Vector } from '../math/arrays';
import { ELECTRON_VOLT, square } from '../math/scalars';
import { collisionTime, ELECTRON_MASS } from './collisions';
import { Bound, Diffusion, DiffusionPair } from './diffusion';
import { Ions } from './ions';
import { atFace, Mesh } from './mesh';
import { Coefficients, PROTON_MASS } from './models/model';
import { LEAST_TEMPERATURE, Profiles } from './profiles';
import { Deposition } from './sources/source';
import { Terms } from './terms';

/** Heat capacity of one particle [J/eV]. */
const CAPACITY: f64 = 1.5 * ELECTRON_VOLT;

/** The electron and ion energy equations, with conduction, convection, radiation and collisional exchange. */
@final
export class Heat {
  /** In the last step [W]. What the pedestal's limits take counts as lost across the edge. */
  radiated: f64 = 0;
  edgeLoss: f64 = 0;
  exchanged: f64 = 0;
  /** Ohmic heating of each cell [W], for the caller to fill. */
  readonly ohmic: Vector;
  /** A temperature that is not solved is taken as given. */
  solvesElectrons: bool = false;
  solvesIons: bool = false;
  /** Of the electrons first and the ions second. The pedestal sets their bounds. */
  readonly equations: DiffusionPair;
  /** Each cell's radiation per eV of its electrons [W/eV]. Taken as proportional, it cannot overshoot. */
  private readonly radiation: Vector;
  private readonly wholeShare: Vector;

  /** @param flows of electrons through the faces [1/s] */
  constructor(
    private readonly mesh: Mesh,
    private readonly ions: Ions,
    private readonly terms: Terms,
    private readonly coefficients: Coefficients,
    private readonly deposition: Deposition,
    private readonly flows: Vector,
  ) {
    this.ohmic = Vector.of(mesh.points);
    this.equations = new DiffusionPair(mesh.points);
    this.radiation = Vector.of(mesh.points);
    this.wholeShare = Vector.of(mesh.points);
    this.wholeShare.fill(1);
  }

  /** The radiation and the exchange of given profiles. */
  observe(profiles: Profiles): void {
    const te = profiles.electronTemperature;
    for (let i = 0; i < this.mesh.points; i++) {
      const n = profiles.density[i];
      const volume = this.mesh.volume[i];
      const rate = ((2 * ELECTRON_MASS) / PROTON_MASS) * (this.ions.drag[i] / collisionTime(n, te[i]));
      this.equations.coupling[i] = this.terms.exchange ? CAPACITY * n * volume * rate : 0;
      this.radiation[i] = (volume * square(n) * this.ions.cooling[i]) / te[i];
    }
    this.sumUp(profiles);
  }

  private sumUp(profiles: Profiles): void {
    const coupling = this.equations.coupling;
    this.radiated = this.radiation.dot(profiles.electronTemperature);
    this.exchanged = coupling.dot(profiles.electronTemperature) - coupling.dot(profiles.ionTemperature);
  }

  /** @param before the profiles at the step's start @param after the new density, and temperatures to linearise about */
  advance(before: Profiles, after: Profiles, dt: f64): void {
    const electrons = this.equations.first;
    const ions = this.equations.second;
    const coefficients = this.coefficients;
    const deposition = this.deposition;
    const last = this.mesh.points - 1;
    const te = after.electronTemperature;
    const ti = after.ionTemperature;
    this.observe(after);
    this.edgeLoss = 0;
    if (!this.solvesElectrons && !this.solvesIons) return;

    const electronLag = this.conduct(electrons, after, this.wholeShare, te, coefficients.electronHeat, coefficients.electronSlope); // prettier-ignore
    const ionLag = this.conduct(ions, after, after.ionShare, ti, coefficients.ionHeat, coefficients.ionSlope);
    for (let i = 0; i < last; i++) {
      const capacity = (CAPACITY * this.mesh.volume[i]) / dt;
      const held = capacity * before.density[i];
      electrons.keep[i] = capacity * after.density[i] + this.radiation[i];
      electrons.supply[i] +=
        held * before.electronTemperature[i] + this.ohmic[i] + deposition.electronHeat[i];
      ions.keep[i] = capacity * after.density[i] * after.ionShare[i];
      ions.supply[i] += held * before.ionShare[i] * before.ionTemperature[i] + deposition.ionHeat[i];
      if (!this.solvesElectrons) electrons.bind(i, Bound.pinned, te[i]);
      if (!this.solvesIons) ions.bind(i, Bound.pinned, ti[i]);
    }
    this.equations.solve(te, ti, LEAST_TEMPERATURE);
    this.sumUp(after);

    // The edge's own cell passes on what it gets.
    const atEdge = this.ohmic[last] + deposition.electronHeat[last] - this.radiation[last] * te[last];
    if (this.solvesElectrons) this.edgeLoss += this.outflow(electrons, te, ti) + electronLag + atEdge;
    if (this.solvesIons) this.edgeLoss += this.outflow(ions, ti, te) + ionLag + deposition.ionHeat[last];
  }

  private outflow(equation: Diffusion, own: Vector, other: Vector): f64 {
    const last = this.mesh.points - 1;
    let sum = equation.flow(last - 1, own);
    for (let i = 0; i < last; i++)
      if (equation.isHeld(i))
        sum += equation.surplus(i, own) - this.equations.coupling[i] * (own[i] - other[i]);
    return sum;
  }

  /**
   * Sets the faces, with the flow linearised: (χ + slope) times the new gradient, less slope times the present one.
   * @returns that second part at the edge
   */
  private conduct(
    equation: Diffusion,
    profiles: Profiles,
    share: Vector,
    present: Vector,
    chi: Vector,
    slope: Vector,
  ): f64 {
    const mesh = this.mesh;
    const density = profiles.density;
    let laggedIn: f64 = 0;
    for (let i = 0; i < mesh.points - 1; i++) {
      const carriers = atFace(share, i);
      const perChi = ELECTRON_VOLT * mesh.conductance[i] * atFace(density, i) * carriers;
      const laggedOut = -slope[i] * perChi * (present[i] - present[i + 1]);
      const convection = this.terms.asTorax ? 0 : CAPACITY * this.flows[i] * carriers;
      equation.setFace(i, (chi[i] + slope[i]) * perChi, convection);
      equation.supply[i] = laggedIn - laggedOut;
      laggedIn = laggedOut;
    }
    return laggedIn;
  }
}
