import { Control, Imposed, Setting } from '../../../src/model/simulation/codes';
import { DiffusingPlasma } from '../circuits/diffusingPlasma';
import { Equilibrium } from '../equilibrium/equilibrium';
import { INTERVALS, newTable, readTable, tableLevels } from '../equilibrium/fluxFunctions';
import { Splines } from '../equilibrium/splines';
import { Surfaces } from '../equilibrium/surfaces';
import { Vector } from '../math/arrays';
import { clamp, ELECTRON_VOLT, intervalOf, mix, MU0, resample } from '../math/scalars';
import { Controls } from '../run/controls';
import { Compression } from './compression';
import { Heat, IMPURITY_CHARGE } from './heat';
import { Heaters } from './heaters';
import { Mesh } from './mesh';
import { Neoclassical } from './neoclassical';
import { Particles } from './particles';
import { PressureLink } from './pressureLink';
import { LEAST_DENSITY, Profiles } from './profiles';
import { flattenConductivity, mixCore } from './sawteeth';
import { BohmGyroBohm, TransportModel, UniformTransport } from './turbulence';

/**
 * Transport, and its exchange with the equilibrium. A step first moves heat and particles in the last
 * geometry, which gives the pressure and resistivity for the next equilibrium, and then compresses the result.
 */
@final
export class Kinetics {
  /** The accepted profiles. */
  readonly profiles: Profiles;
  readonly neoclassical: Neoclassical;
  readonly heaters: Heaters;
  readonly heat: Heat;
  readonly particles: Particles;
  /** [W] */
  ohmicPower: f64 = 0;
  edgePower: f64 = 0;
  /** Electrons that cross the edge [1/s]. */
  edgeFlow: f64 = 0;

  private readonly trial: Profiles;
  private readonly model: TransportModel;
  private readonly compression: Compression;
  /** In each cell [W]. */
  private readonly ohmic: Vector;
  private readonly f: Vector;
  private depth: f64 = 0;
  private heldDensity: f64 = NaN;
  private fixesAverage: bool = false;
  private solvesDensity: bool = false;
  private solvesElectrons: bool = false;
  private solvesIons: bool = false;
  private readonly pressure: PressureLink;
  private readonly levels: Vector = tableLevels();
  private readonly table: Vector = newTable();
  private readonly scratch: Vector;

  constructor(
    private readonly settings: Vector,
    private readonly mesh: Mesh,
    private readonly plasma: DiffusingPlasma,
    splines: Splines,
  ) {
    const diffusivity = settings[Setting.uniformDiffusivity];
    this.profiles = new Profiles(mesh.points);
    this.trial = new Profiles(mesh.points);
    this.neoclassical = new Neoclassical(mesh);
    this.heaters = new Heaters(mesh);
    this.heat = new Heat(mesh, isNaN(diffusivity));
    this.particles = new Particles(mesh);
    this.compression = new Compression(mesh);
    this.pressure = new PressureLink(mesh, splines);
    this.ohmic = Vector.of(mesh.points);
    this.f = Vector.of(mesh.points);
    this.scratch = Vector.of(mesh.points);
    this.model = isNaN(diffusivity)
      ? (new BohmGyroBohm(mesh) as TransportModel)
      : new UniformTransport(mesh, diffusivity);
  }

  get averageDensity(): f64 {
    return this.profiles.density.dot(this.mesh.volume) / this.mesh.totalVolume;
  }

  /**
   * The first profiles: parabolic temperatures, and the density that gives the equilibrium's pressure.
   * @returns whether that pressure is positive
   */
  start(equilibrium: Equilibrium, controls: Controls): bool {
    const settings = this.settings;
    const mesh = this.mesh;
    const profiles = this.profiles;
    const te = profiles.electronTemperature;
    const ti = profiles.ionTemperature;
    const density = profiles.density;
    const last = mesh.points - 1;
    for (let i = 0; i <= last; i++) {
      const rho = mesh.rho[i];
      te[i] = mix(
        settings[Setting.electronTemperatureAxis],
        settings[Setting.electronTemperatureEdge],
        rho * rho,
      );
      ti[i] = mix(settings[Setting.ionTemperatureAxis], settings[Setting.ionTemperatureEdge], rho * rho);
      profiles.effectiveCharge[i] = mix(
        settings[Setting.effectiveChargeAxis],
        settings[Setting.effectiveChargeEdge],
        rho,
      );
    }
    controls.approach(Imposed.electronTemperature, 1, te);
    controls.approach(Imposed.ionTemperature, 1, ti);

    const pressure = equilibrium.functions.pressure;
    for (let i = 0; i <= last; i++) {
      density[i] = readTable(pressure, mesh.psiNorm[i]) / (ELECTRON_VOLT * (te[i] + ti[i]));
    }
    // That pressure is zero at the boundary and says nothing of the density there, so the edge is left flat.
    const near = intervalOf(mesh.rho, 0.9);
    const least = max(100 * LEAST_DENSITY, 0.05 * density[0]);
    for (let i = 0; i <= last; i++) density[i] = max(least, density[min(i, near)]);
    this.pressure.start(equilibrium, profiles);
    this.imposeDensity(profiles, controls, 1, controls.values[Control.averageDensity]);
    this.imposeCharge(profiles, controls, 1);
    this.pressure.defer(profiles);
    if (settings[Setting.holdAverageDensity] != 0) this.heldDensity = this.averageDensity;

    this.readEquilibrium(equilibrium);
    this.publishResistivity(profiles);
    this.heaters.update(controls.heaters, controls.heaterCount);
    this.heat.observe(profiles);
    this.measureOhmicHeating(equilibrium);
    return pressure[0] > 0;
  }

  /**
   * Tries a step, and gives the plasma model its tables.
   * @param approach the fraction of the way to the imposed values
   * @returns the largest relative change of pressure, measured against its peak
   */
  advance(controls: Controls, dt: f64, approach: f64): f64 {
    const trial = this.trial;
    const profiles = this.profiles;
    const evolveTemperatures = this.settings[Setting.evolveTemperatures] != 0;
    trial.copyFrom(profiles);
    this.model.update(profiles);
    if (isNaN(this.settings[Setting.uniformDiffusivity])) mixCore(this.mesh, this.model);

    this.solvesDensity =
      this.settings[Setting.evolveDensity] != 0 && !controls.imposes(Imposed.electronDensity);
    this.particles.flows.clear();
    this.particles.source = 0;
    if (this.solvesDensity)
      this.particles.advance(trial, this.model, dt, controls.values[Control.edgeNeutralDensity]);
    const average = controls.values[Control.averageDensity];
    const held = controls.imposes(Imposed.electronDensity) ? NaN : this.heldDensity;
    this.imposeDensity(
      trial,
      controls,
      approach,
      isNaN(average) ? held : mix(this.averageDensity, average, approach),
    );
    this.imposeCharge(trial, controls, approach);

    this.solvesElectrons =
      !controls.approach(Imposed.electronTemperature, approach, trial.electronTemperature) &&
      evolveTemperatures;
    this.solvesIons =
      !controls.approach(Imposed.ionTemperature, approach, trial.ionTemperature) && evolveTemperatures;
    this.heaters.update(controls.heaters, controls.heaterCount);
    this.heat.advance(
      profiles,
      trial,
      this.model,
      this.particles.flows,
      this.ohmic,
      this.heaters,
      dt,
      this.solvesElectrons,
      this.solvesIons,
    );
    this.publishResistivity(trial);
    return this.pressure.publish(trial, approach, this.plasma.pressureSlope);
  }

  /** Accepts the step, in the geometry of its equilibrium. */
  commit(equilibrium: Equilibrium, surfaces: Surfaces, dt: f64): void {
    const average = this.trial.density.dot(this.mesh.volume) / this.mesh.totalVolume;
    this.compression.remember();
    this.mesh.update(surfaces, equilibrium.topology.depth);
    this.profiles.copyFrom(this.trial);
    this.compression.apply(
      this.trial,
      this.profiles,
      this.solvesDensity,
      this.solvesElectrons,
      this.solvesIons,
    );
    this.edgePower = this.heat.edgeLoss + this.compression.lostEnergy / dt;
    this.edgeFlow = this.particles.flows[this.mesh.points - 2] + this.compression.lostParticles / dt;
    if (this.fixesAverage) this.profiles.density.scale(average / this.averageDensity);
    this.pressure.commit(this.profiles, this.plasma.pressureSlope);
    this.readEquilibrium(equilibrium);
    this.measureOhmicHeating(equilibrium);
  }

  /** @param average the volume average to scale the profile to, or NaN */
  private imposeDensity(profiles: Profiles, controls: Controls, approach: f64, average: f64): void {
    controls.approach(Imposed.electronDensity, approach, profiles.density);
    this.fixesAverage = !isNaN(average);
    if (this.fixesAverage)
      profiles.density.scale((average * this.mesh.totalVolume) / profiles.density.dot(this.mesh.volume));
  }

  private imposeCharge(profiles: Profiles, controls: Controls, approach: f64): void {
    controls.approach(Imposed.effectiveCharge, approach, profiles.effectiveCharge);
    if (!controls.approach(Imposed.impurityDensity, 1, this.scratch)) return;
    const z = IMPURITY_CHARGE;
    for (let i = 0; i < this.mesh.points; i++) {
      profiles.effectiveCharge[i] = clamp(1 + (z * (z - 1) * this.scratch[i]) / profiles.density[i], 1, z);
    }
  }

  private readEquilibrium(equilibrium: Equilibrium): void {
    this.depth = equilibrium.topology.depth;
    for (let i = 0; i < this.mesh.points; i++)
      this.f[i] = readTable(equilibrium.functions.f, this.mesh.psiNorm[i]);
  }

  private publishResistivity(profiles: Profiles): void {
    const mesh = this.mesh;
    const plasma = this.plasma;
    const neoclassical = this.neoclassical;
    const uniform = this.settings[Setting.uniformResistivity];
    if (isNaN(uniform)) {
      neoclassical.update(profiles, this.f, this.depth);
      flattenConductivity(mesh, neoclassical.conductivity);
    } else {
      neoclassical.conductivity.fill(1 / max(uniform, 1e-100));
    }
    resample(mesh.psiNorm, neoclassical.conductivity, this.levels, this.table);
    for (let i = 0; i <= INTERVALS; i++) plasma.resistivity[i] = 1 / this.table[i];
    resample(mesh.psiNorm, neoclassical.bootstrap, this.levels, plasma.bootstrap);
  }

  /** η ⟨j·B⟩(⟨j·B⟩ − ⟨j_bs·B⟩)/⟨B²⟩ */
  private measureOhmicHeating(equilibrium: Equilibrium): void {
    const mesh = this.mesh;
    const functions = equilibrium.functions;
    this.ohmicPower = 0;
    for (let i = 0; i < mesh.points - 1; i++) {
      const pprime = readTable(functions.pprime, mesh.psiNorm[i]);
      const ffprime = readTable(functions.ffprime, mesh.psiNorm[i]);
      const parallel = this.f[i] * pprime + (ffprime * mesh.fieldSquared[i]) / (MU0 * this.f[i]);
      const driven = (parallel - this.neoclassical.bootstrap[i]) / this.neoclassical.conductivity[i];
      this.ohmic[i] = (mesh.volume[i] * parallel * driven) / mesh.fieldSquared[i];
      this.ohmicPower += this.ohmic[i];
    }
  }
}
