import { DiffusingPlasma } from '../circuits/diffusingPlasma';
import { Equilibrium } from '../equilibrium/equilibrium';
import { INTERVALS, newTable, readTable, tableLevels } from '../equilibrium/fluxFunctions';
import { Solution } from '../equilibrium/solution';
import { Splines } from '../equilibrium/splines';
import { Vector } from '../math/arrays';
import { mix, MU0, resample } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Compression } from './compression';
import { FirstProfiles } from './firstProfiles';
import { Heat } from './heat';
import { Imposed } from './imposed';
import { Mesh } from './mesh';
import { Neoclassical } from './neoclassical';
import { Particles } from './particles';
import { PressureLink } from './pressureLink';
import { Profiles } from './profiles';
import { flattenConductivity, mixCore } from './sawteeth';
import { newSource } from './sources';
import { Deposition, Source } from './sources/source';
import { newTransportModel, TransportModel } from './turbulence';

enum Resistivity {
  neoclassical,
  uniform,
}

/**
 * Transport, and its exchange with the equilibrium. A step first moves heat and particles in the last
 * geometry, which gives the pressure and resistivity for the next equilibrium, and then compresses the result.
 */
@final
export class Kinetics {
  /** The accepted profiles. */
  readonly profiles: Profiles;
  readonly neoclassical: Neoclassical;
  readonly deposition: Deposition;
  readonly heat: Heat;
  readonly particles: Particles;
  /** [W] */
  ohmicPower: f64 = 0;
  edgePower: f64 = 0;
  /** Electrons that cross the edge [1/s]. */
  edgeFlow: f64 = 0;

  readonly first: FirstProfiles;
  private readonly trial: Profiles;
  private readonly model: TransportModel;
  private readonly sources: Array<Source> = [];
  private readonly imposed: Imposed;
  private readonly compression: Compression;
  private readonly pressure: PressureLink;
  private readonly evolvesTemperatures: bool;
  private readonly evolvesDensity: bool;
  private readonly holdsAverageDensity: bool;
  private readonly resistivity: Resistivity;
  /** [Ω·m] */
  private readonly uniformResistivity: f64;
  private depth: f64 = 0;
  private heldDensity: f64 = NaN;
  private fixesAverage: bool = false;
  private solvesDensity: bool = false;
  private readonly nonInductive: Vector;
  private readonly levels: Vector = tableLevels();
  private readonly table: Vector = newTable();

  constructor(
    run: Spec,
    private readonly mesh: Mesh,
    private readonly plasma: DiffusingPlasma,
    splines: Splines,
  ) {
    const spec = run.at('plasma');
    const profiles = new Profiles(mesh.points);
    const model = newTransportModel(spec.at('transport'), mesh);
    const deposition = new Deposition(mesh.points);
    const particles = new Particles(mesh, model, deposition);
    const isUniform = spec.at('resistivity').isKind('uniform');
    this.profiles = profiles;
    this.trial = new Profiles(mesh.points);
    this.model = model;
    this.deposition = deposition;
    this.particles = particles;
    this.heat = new Heat(mesh, model, deposition, particles.flows);
    this.neoclassical = new Neoclassical(mesh);
    const imposed = new Imposed(run.at('imposed'), mesh);
    this.imposed = imposed;
    this.first = new FirstProfiles(run, mesh, imposed);
    this.compression = new Compression(mesh);
    this.pressure = new PressureLink(mesh, splines);
    this.nonInductive = Vector.of(mesh.points);
    this.evolvesTemperatures = spec.flag('evolveTemperatures');
    this.evolvesDensity = spec.flag('evolveDensity');
    this.holdsAverageDensity = spec.flag('holdAverageDensity');
    this.resistivity = isUniform ? Resistivity.uniform : Resistivity.neoclassical;
    this.uniformResistivity = isUniform ? spec.at('resistivity').number('value') : 0;
    const sources = run.at('sources');
    for (let i = 0; i < sources.count; i++) this.sources.push(newSource(sources.item(i), mesh));
  }

  /** [J] */
  get energy(): f64 {
    return this.profiles.energy(this.mesh.volume);
  }

  get averageDensity(): f64 {
    return this.mesh.average(this.profiles.density);
  }

  /** −dp/dψn of the first profiles, in the mesh's present geometry. */
  fitFirstPressure(equilibrium: Equilibrium, slope: Vector): void {
    this.first.fill(this.profiles, equilibrium);
    this.pressure.fitAfresh(this.profiles, slope);
  }

  start(equilibrium: Equilibrium): void {
    const profiles = this.profiles;
    this.first.fill(profiles, equilibrium);
    this.pressure.start(equilibrium, profiles);
    this.chooseEquations();
    if (this.holdsAverageDensity) this.heldDensity = this.averageDensity;

    this.depth = equilibrium.topology.depth;
    this.deposit();
    this.publishResistivity(profiles);
    this.heat.observe(profiles);
    this.measureOhmicHeating(equilibrium);
  }

  /**
   * Tries a step, and gives the plasma model its tables.
   * @param approach the fraction of the way to the imposed values
   * @returns the largest relative change of pressure, measured against its peak
   */
  advance(dt: f64, approach: f64): f64 {
    const trial = this.trial;
    const profiles = this.profiles;
    const imposed = this.imposed;
    const heat = this.heat;
    trial.copyFrom(profiles);
    this.model.update(profiles);
    if (!this.model.isIdealised) mixCore(this.mesh, this.model);
    this.deposit();

    this.chooseEquations();
    this.particles.flows.clear();
    this.particles.source = 0;
    if (this.solvesDensity) this.particles.advance(trial, dt, imposed.edgeNeutralDensity.value);
    const average = imposed.averageDensity;
    const held = imposed.electronDensity.isGiven ? NaN : this.heldDensity;
    this.imposeDensity(
      trial,
      approach,
      average.isGiven ? mix(this.averageDensity, average.value, approach) : held,
    );
    imposed.approachCharge(approach, trial);

    imposed.electronTemperature.approach(approach, trial.electronTemperature);
    imposed.ionTemperature.approach(approach, trial.ionTemperature);
    heat.advance(profiles, trial, dt);
    this.publishResistivity(trial);
    return this.pressure.publish(trial, this.plasma.pressureSlope);
  }

  /** What is imposed is not solved. */
  private chooseEquations(): void {
    const imposed = this.imposed;
    const isDensityGiven = imposed.electronDensity.isGiven;
    this.solvesDensity = this.evolvesDensity && !isDensityGiven;
    this.fixesAverage = imposed.averageDensity.isGiven || (this.holdsAverageDensity && !isDensityGiven);
    this.heat.solvesElectrons = this.evolvesTemperatures && !imposed.electronTemperature.isGiven;
    this.heat.solvesIons = this.evolvesTemperatures && !imposed.ionTemperature.isGiven;
  }

  /** Accepts the step, in the geometry of its equilibrium. */
  commit(solution: Solution, dt: f64): void {
    this.carry(this.trial, this.profiles, solution);
    this.edgePower = this.heat.edgeLoss + this.compression.lostEnergy / dt;
    this.edgeFlow = this.particles.flows[this.mesh.points - 2] + this.compression.lostParticles / dt;
    this.pressure.commit(this.profiles, this.plasma.pressureSlope);
    this.depth = solution.equilibrium.topology.depth;
    this.measureOhmicHeating(solution.equilibrium);
  }

  /** −dp/dψn of the accepted profiles, if they were carried to another equilibrium in no time. */
  pressureIn(other: Solution, accepted: Solution, slope: Vector): void {
    this.carry(this.profiles, this.trial, other);
    this.pressure.slopeOf(this.trial, slope);
    this.mesh.update(accepted);
  }

  /** Moves the mesh to another equilibrium, and the profiles with it. */
  private carry(before: Profiles, after: Profiles, solution: Solution): void {
    const average = this.mesh.average(before.density);
    this.compression.remember();
    this.mesh.update(solution);
    after.copyFrom(before);
    this.compression.apply(
      before,
      after,
      this.solvesDensity,
      this.heat.solvesElectrons,
      this.heat.solvesIons,
    );
    if (this.fixesAverage) after.density.scale(average / this.mesh.average(after.density));
  }

  private deposit(): void {
    this.deposition.clear();
    for (let i = 0; i < this.sources.length; i++) this.sources[i].addTo(this.deposition);
  }

  /** @param average the volume average to scale the profile to, or NaN */
  private imposeDensity(profiles: Profiles, approach: f64, average: f64): void {
    this.imposed.electronDensity.approach(approach, profiles.density);
    if (this.fixesAverage) profiles.density.scale(average / this.mesh.average(profiles.density));
  }

  private publishResistivity(profiles: Profiles): void {
    const mesh = this.mesh;
    const plasma = this.plasma;
    const neoclassical = this.neoclassical;
    if (this.resistivity == Resistivity.neoclassical) {
      neoclassical.update(profiles, mesh.f, this.depth);
      flattenConductivity(mesh, neoclassical.conductivity);
    } else {
      neoclassical.conductivity.fill(1 / max(this.uniformResistivity, 1e-100));
    }
    resample(mesh.psiNorm, neoclassical.conductivity, this.levels, this.table);
    for (let i = 0; i <= INTERVALS; i++) plasma.resistivity[i] = 1 / this.table[i];
    this.nonInductive.combine(1, neoclassical.bootstrap, 1, this.deposition.current);
    resample(mesh.psiNorm, this.nonInductive, this.levels, plasma.nonInductive);
  }

  /** η ⟨j·B⟩(⟨j·B⟩ − ⟨j·B⟩ of bootstrap and drive)/⟨B²⟩ */
  private measureOhmicHeating(equilibrium: Equilibrium): void {
    const mesh = this.mesh;
    const functions = equilibrium.functions;
    this.ohmicPower = 0;
    for (let i = 0; i < mesh.points - 1; i++) {
      const pprime = readTable(functions.pprime, mesh.psiNorm[i]);
      const ffprime = readTable(functions.ffprime, mesh.psiNorm[i]);
      const parallel = mesh.f[i] * pprime + (ffprime * mesh.fieldSquared[i]) / (MU0 * mesh.f[i]);
      const driven = (parallel - this.nonInductive[i]) / this.neoclassical.conductivity[i];
      this.heat.ohmic[i] = (mesh.volume[i] * parallel * driven) / mesh.fieldSquared[i];
      this.ohmicPower += this.heat.ohmic[i];
    }
  }
}
