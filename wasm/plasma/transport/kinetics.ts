import { DiffusingPlasma } from '../circuits/diffusingPlasma';
import { Equilibrium } from '../equilibrium/equilibrium';
import { INTERVALS, newTable, readTable, tableLevels } from '../equilibrium/fluxFunctions';
import { Solution } from '../equilibrium/solution';
import { Splines } from '../equilibrium/splines';
import { Vector } from '../math/arrays';
import { ELECTRON_VOLT, intervalOf, mix, MU0, resample } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Compression } from './compression';
import { Heat } from './heat';
import { Imposed } from './imposed';
import { Mesh } from './mesh';
import { Neoclassical } from './neoclassical';
import { Particles } from './particles';
import { PressureLink } from './pressureLink';
import { LEAST_DENSITY, Profiles } from './profiles';
import { flattenConductivity, mixCore } from './sawteeth';
import { newSource } from './sources';
import { Deposition, Source } from './sources/source';
import { newTransportModel, TransportModel } from './turbulence';

enum Resistivity {
  neoclassical,
  uniform,
}

/** From the axis to the edge, linear in ρ or in ρ². */
function fillProfile(profile: Vector, ends: Spec, rho: Vector, isParabolic: bool): void {
  const axis = ends.number('axis');
  const edge = ends.number('edge');
  for (let i = 0; i < rho.length; i++) profile[i] = mix(axis, edge, isParabolic ? rho[i] * rho[i] : rho[i]);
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
    this.imposed = new Imposed(run.at('imposed'), mesh);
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
    fillProfile(profiles.electronTemperature, spec.at('electronTemperature'), mesh.rho, true);
    fillProfile(profiles.ionTemperature, spec.at('ionTemperature'), mesh.rho, true);
    fillProfile(profiles.effectiveCharge, spec.at('effectiveCharge'), mesh.rho, false);
  }

  /** [J] */
  get energy(): f64 {
    return this.profiles.energy(this.mesh.volume);
  }

  get averageDensity(): f64 {
    return this.profiles.density.dot(this.mesh.volume) / this.mesh.totalVolume;
  }

  /**
   * Takes the first density from the equilibrium's pressure and the temperatures.
   * @returns whether that pressure is positive
   */
  start(equilibrium: Equilibrium): bool {
    const imposed = this.imposed;
    const mesh = this.mesh;
    const profiles = this.profiles;
    const te = profiles.electronTemperature;
    const ti = profiles.ionTemperature;
    const density = profiles.density;
    const last = mesh.points - 1;
    imposed.electronTemperature.approach(1, te);
    imposed.ionTemperature.approach(1, ti);

    const pressure = equilibrium.functions.pressure;
    for (let i = 0; i <= last; i++) {
      density[i] = readTable(pressure, mesh.psiNorm[i]) / (ELECTRON_VOLT * (te[i] + ti[i]));
    }
    // That pressure is zero at the boundary and says nothing of the density there, so the edge is left flat.
    const near = intervalOf(mesh.rho, 0.9);
    const least = max(100 * LEAST_DENSITY, 0.05 * density[0]);
    for (let i = 0; i <= last; i++) density[i] = max(least, density[min(i, near)]);
    this.pressure.start(equilibrium, profiles);
    this.imposeDensity(profiles, 1, imposed.averageDensity.value);
    imposed.approachCharge(1, profiles);
    this.pressure.defer(profiles);
    if (this.holdsAverageDensity) this.heldDensity = this.averageDensity;

    this.depth = equilibrium.topology.depth;
    this.deposit();
    this.publishResistivity(profiles);
    this.heat.observe(profiles);
    this.measureOhmicHeating(equilibrium);
    return pressure[0] > 0;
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

    this.solvesDensity = this.evolvesDensity && !imposed.electronDensity.isGiven;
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

    heat.solvesElectrons =
      !imposed.electronTemperature.approach(approach, trial.electronTemperature) && this.evolvesTemperatures;
    heat.solvesIons =
      !imposed.ionTemperature.approach(approach, trial.ionTemperature) && this.evolvesTemperatures;
    heat.advance(profiles, trial, dt);
    this.publishResistivity(trial);
    return this.pressure.publish(trial, approach, this.plasma.pressureSlope);
  }

  /** Accepts the step, in the geometry of its equilibrium. */
  commit(solution: Solution, dt: f64): void {
    const average = this.trial.density.dot(this.mesh.volume) / this.mesh.totalVolume;
    this.compression.remember();
    this.mesh.update(solution);
    this.profiles.copyFrom(this.trial);
    this.compression.apply(
      this.trial,
      this.profiles,
      this.solvesDensity,
      this.heat.solvesElectrons,
      this.heat.solvesIons,
    );
    this.edgePower = this.heat.edgeLoss + this.compression.lostEnergy / dt;
    this.edgeFlow = this.particles.flows[this.mesh.points - 2] + this.compression.lostParticles / dt;
    if (this.fixesAverage) this.profiles.density.scale(average / this.averageDensity);
    this.pressure.commit(this.profiles, this.plasma.pressureSlope);
    this.depth = solution.equilibrium.topology.depth;
    this.measureOhmicHeating(solution.equilibrium);
  }

  private deposit(): void {
    this.deposition.clear();
    for (let i = 0; i < this.sources.length; i++) this.sources[i].addTo(this.deposition);
  }

  /** @param average the volume average to scale the profile to, or NaN */
  private imposeDensity(profiles: Profiles, approach: f64, average: f64): void {
    this.imposed.electronDensity.approach(approach, profiles.density);
    this.fixesAverage = !isNaN(average);
    if (this.fixesAverage)
      profiles.density.scale((average * this.mesh.totalVolume) / profiles.density.dot(this.mesh.volume));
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
