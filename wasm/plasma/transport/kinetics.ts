import { DiffusingPlasma } from '../circuits/diffusingPlasma';
import { Equilibrium } from '../equilibrium/equilibrium';
import { INTERVALS, newTable, readTable, tableLevels } from '../equilibrium/fluxFunctions';
import { Solution } from '../equilibrium/solution';
import { Splines } from '../equilibrium/splines';
import { Vector } from '../math/arrays';
import { mix, MU0, resample } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Compression } from './compression';
import { Confinement } from './confinement';
import { Core } from './core';
import { FirstProfiles } from './firstProfiles';
import { Geometry } from './geometry';
import { Imposed } from './imposed';
import { Mesh } from './mesh';
import { PressureLink } from './pressureLink';
import { ProfileDrift } from './profileDrift';
import { Profiles } from './profiles';
import { flattenConductivity } from './sawteeth';

/**
 * Transport's exchange with the equilibrium. A step first moves heat and particles in the last geometry, which
 * gives the pressure and resistivity for the next equilibrium, and then compresses the result.
 */
@final
export class Kinetics {
  /** The accepted profiles. */
  readonly profiles: Profiles;
  readonly core: Core;
  readonly confinement: Confinement;
  readonly first: FirstProfiles;
  /** [W] */
  ohmicPower: f64 = 0;
  edgePower: f64 = 0;
  /** Electrons that cross the edge [1/s]. */
  edgeFlow: f64 = 0;
  /** By how much straight lines missed the profiles that were last tried, relative to their peaks. */
  miss: f64 = 0;

  private readonly mesh: Mesh;
  private readonly trial: Profiles;
  private readonly between: Profiles;
  private readonly densityDrift: ProfileDrift;
  private readonly electronDrift: ProfileDrift;
  private readonly ionDrift: ProfileDrift;
  private readonly imposed: Imposed;
  private readonly compression: Compression;
  readonly pressure: PressureLink;
  private readonly evolvesTemperatures: bool;
  private readonly evolvesDensity: bool;
  private readonly holdsAverageDensity: bool;
  /** [Ω·m], or NaN where it is neoclassical. */
  private readonly uniformResistivity: f64;
  private expelled: f64 = 0;
  private heldDensity: f64 = NaN;
  private fixesAverage: bool = false;
  private readonly nonInductive: Vector;
  private readonly levels: Vector = tableLevels();
  private readonly table: Vector = newTable();

  constructor(
    run: Spec,
    private readonly geometry: Geometry,
    private readonly plasma: DiffusingPlasma,
    splines: Splines,
  ) {
    const spec = run.at('plasma');
    const mesh = geometry.mesh;
    const core = new Core(run, mesh);
    const imposed = new Imposed(run.at('imposed'), mesh);
    this.mesh = mesh;
    this.core = core;
    this.imposed = imposed;
    this.profiles = new Profiles(mesh.points);
    this.trial = new Profiles(mesh.points);
    this.between = new Profiles(mesh.points);
    this.densityDrift = new ProfileDrift(mesh.points);
    this.electronDrift = new ProfileDrift(mesh.points);
    this.ionDrift = new ProfileDrift(mesh.points);
    this.confinement = new Confinement(run, core, geometry);
    this.first = new FirstProfiles(run, mesh, imposed, core.ions);
    this.compression = new Compression(mesh);
    this.pressure = new PressureLink(mesh, splines);
    this.nonInductive = Vector.of(mesh.points);
    this.evolvesTemperatures = spec.flag('evolveTemperatures');
    this.evolvesDensity = spec.flag('evolveDensity');
    this.holdsAverageDensity = spec.flag('holdAverageDensity');
    this.uniformResistivity = spec.at('resistivity').numberOr('value', NaN);
  }

  /** Thermal, and of the fast ions [J]. */
  get energy(): f64 {
    return this.profiles.energy(this.mesh.volume);
  }

  get fastEnergy(): f64 {
    return 1.5 * this.profiles.fastPressure.dot(this.mesh.volume);
  }

  get averageDensity(): f64 {
    return this.mesh.average(this.profiles.density);
  }

  /** External, ohmic and by alphas [W]. */
  get heating(): f64 {
    return this.core.deposition.power + this.core.deposition.alphaPower + this.ohmicPower;
  }

  /** Fast ions start in their steady state, unless the first equilibrium's pressure is all taken as thermal. */
  fillFirstProfiles(equilibrium: Equilibrium): void {
    this.first.fill(this.profiles, equilibrium);
    this.core.observe(this.profiles, this.first.setPressure);
  }

  /** −dp/dψn of the first profiles, in the mesh's present geometry. */
  fitFirstPressure(equilibrium: Equilibrium, slope: Vector): void {
    this.fillFirstProfiles(equilibrium);
    this.pressure.fitAfresh(this.profiles, slope);
  }

  start(equilibrium: Equilibrium): void {
    const profiles = this.profiles;
    this.fillFirstProfiles(equilibrium);
    this.pressure.start(equilibrium, profiles);
    this.chooseEquations();
    if (this.holdsAverageDensity) this.heldDensity = this.averageDensity;
    this.publishResistivity(profiles);
    this.measureOhmicHeating(equilibrium);
    // Step 0 counts as steady.
    this.edgePower = this.heating - this.core.heat.radiated;
    this.confinement.start(profiles, this.heating);
    this.core.turbulence.update(profiles);
  }

  /** Once the start stands. */
  acceptStart(): void {
    this.core.commit();
  }

  /**
   * Tries a step, and gives the plasma model its tables.
   * @param approach the fraction of the way to the imposed values
   * @param cooling a factor on the temperatures, whose loss crosses the edge
   * @param pieces in which heat and particles move, so that a stride leaves their accuracy as it is
   * @returns the largest relative change of pressure, measured against its peak
   */
  advance(dt: f64, approach: f64, cooling: f64, pieces: i32): f64 {
    const trial = this.trial;
    const imposed = this.imposed;
    const core = this.core;
    const average = imposed.averageDensity;
    this.chooseEquations();
    core.averageDensity = !this.fixesAverage
      ? NaN
      : average.isGiven
        ? mix(this.averageDensity, average.value, approach)
        : this.heldDensity;
    core.particles.edgeAtoms = imposed.edgeNeutralDensity.value;
    trial.copyFrom(this.profiles);
    imposed.electronDensity.approach(approach, trial.density);
    imposed.electronTemperature.approach(approach, trial.electronTemperature);
    imposed.ionTemperature.approach(approach, trial.ionTemperature);
    imposed.approachCharge(approach, trial, core.ions);
    for (let piece = 0; piece < pieces; piece++) {
      const before = piece == 0 ? this.profiles : this.between;
      const elapsed = (dt * (piece + 1)) / pieces;
      if (piece > 0) before.copyFrom(trial);
      this.confinement.begin(before, dt / pieces, elapsed);
      core.advance(before, trial, dt / pieces, elapsed);
    }
    this.expelled = cooling == 1 ? 0 : this.cool(trial, cooling);
    this.publishResistivity(trial);
    const accepted = this.profiles;
    this.miss = max(
      this.densityDrift.miss(accepted.density, trial.density, dt),
      max(
        this.electronDrift.miss(accepted.electronTemperature, trial.electronTemperature, dt),
        this.ionDrift.miss(accepted.ionTemperature, trial.ionTemperature, dt),
      ),
    );
    if (core.deposition.isPulse) this.miss = Infinity;
    return this.pressure.publish(trial, this.plasma.pressureSlope, dt);
  }

  /** @returns the energy that it takes [J] */
  private cool(profiles: Profiles, factor: f64): f64 {
    const before = profiles.energy(this.mesh.volume);
    for (let i = 0; i < this.mesh.points - 1; i++) {
      profiles.electronTemperature[i] *= factor;
      profiles.ionTemperature[i] *= factor;
    }
    return before - profiles.energy(this.mesh.volume);
  }

  /** What is imposed is not solved. */
  private chooseEquations(): void {
    const imposed = this.imposed;
    const core = this.core;
    const isDensityGiven = imposed.electronDensity.isGiven;
    this.fixesAverage = imposed.averageDensity.isGiven || (this.holdsAverageDensity && !isDensityGiven);
    core.solvesDensity = this.evolvesDensity && !isDensityGiven;
    core.heat.solvesElectrons = this.evolvesTemperatures && !imposed.electronTemperature.isGiven;
    core.heat.solvesIons = this.evolvesTemperatures && !imposed.ionTemperature.isGiven;
  }

  /** Accepts the step, in the geometry of its equilibrium. */
  commit(solution: Solution, dt: f64): void {
    const core = this.core;
    core.commit();
    this.densityDrift.commit();
    this.electronDrift.commit();
    this.ionDrift.commit();
    this.carry(this.trial, this.profiles, solution);
    this.edgePower = core.heat.edgeLoss + (this.compression.lostEnergy + this.expelled) / dt;
    this.edgeFlow = core.particles.edgeLoss + this.compression.lostParticles / dt;
    this.pressure.commit(this.profiles, this.plasma.pressureSlope, dt);
    this.measureOhmicHeating(solution.equilibrium);
    this.confinement.commit(this.profiles, dt, this.heating, core.heat.edgeLoss);
  }

  /** −dp/dψn of the accepted profiles, if they were carried to another equilibrium at a rate [1/s]. */
  pressureIn(other: Solution, accepted: Solution, rate: f64, slope: Vector): void {
    this.carry(this.profiles, this.trial, other);
    this.confinement.mendPedestal(this.profiles, this.trial, 1 / rate);
    this.pressure.slopeOf(this.trial, slope);
    this.geometry.update(accepted);
  }

  /** Moves the mesh to another equilibrium, and the profiles with it. */
  private carry(before: Profiles, after: Profiles, solution: Solution): void {
    const heat = this.core.heat;
    const average = this.mesh.average(before.density);
    this.compression.remember();
    this.geometry.update(solution);
    after.copyFrom(before);
    this.compression.apply(before, after, this.core.solvesDensity, heat.solvesElectrons, heat.solvesIons);
    if (this.fixesAverage)
      this.core.scaleDensity(after.density, average, before.density[this.mesh.points - 1]);
  }

  private publishResistivity(profiles: Profiles): void {
    const mesh = this.mesh;
    const plasma = this.plasma;
    const neoclassical = this.core.neoclassical;
    if (isNaN(this.uniformResistivity)) {
      neoclassical.update(profiles);
      flattenConductivity(mesh, neoclassical.conductivity);
    } else {
      neoclassical.conductivity.fill(1 / max(this.uniformResistivity, 1e-100));
    }
    resample(mesh.psiNorm, neoclassical.conductivity, this.levels, this.table);
    for (let i = 0; i <= INTERVALS; i++) plasma.resistivity[i] = 1 / this.table[i];
    this.nonInductive.combine(1, neoclassical.bootstrap, 1, this.core.deposition.current);
    resample(mesh.psiNorm, this.nonInductive, this.levels, plasma.nonInductive);
  }

  /** η ⟨j·B⟩(⟨j·B⟩ − ⟨j·B⟩ of bootstrap and drive)/⟨B²⟩ */
  private measureOhmicHeating(equilibrium: Equilibrium): void {
    const mesh = this.mesh;
    const functions = equilibrium.functions;
    const cells = this.core.heat.ohmic;
    this.ohmicPower = 0;
    for (let i = 0; i < mesh.points - 1; i++) {
      const pprime = readTable(functions.pprime, mesh.psiNorm[i]);
      const ffprime = readTable(functions.ffprime, mesh.psiNorm[i]);
      const parallel = mesh.f[i] * pprime + (ffprime * mesh.fieldSquared[i]) / (MU0 * mesh.f[i]);
      const driven = (parallel - this.nonInductive[i]) / this.core.neoclassical.conductivity[i];
      cells[i] = (mesh.volume[i] * parallel * driven) / mesh.fieldSquared[i];
      this.ohmicPower += cells[i];
    }
  }
}
