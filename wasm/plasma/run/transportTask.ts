import { Vector } from '../math/arrays';
import { ELECTRON_VOLT } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Core } from '../transport/core';
import { FluxDiffusion, loadGeometry } from '../transport/fixedGeometry';
import { Mesh } from '../transport/mesh';
import { GivenPedestal } from '../transport/pedestal';
import { Profiles } from '../transport/profiles';

/** Transport and current diffusion in a geometry that is given as tables, as src/solver/fixedTransport.ts describes it. */
@final
export class TransportTask {
  private readonly core: Core;
  private readonly flux: FluxDiffusion;
  private readonly pedestal: GivenPedestal | null;
  private readonly profiles: Profiles;
  private readonly before: Profiles;
  private readonly evolvesCurrent: bool;
  private readonly hasOhmicHeating: bool;
  private readonly hasBootstrap: bool;
  private readonly results: Vector;

  constructor(spec: Spec) {
    const mesh = new Mesh(spec.numbers('rho'));
    const plasma = spec.at('plasma');
    const start = spec.at('start');
    const profiles = new Profiles(mesh.points);
    loadGeometry(spec.at('geometry'), mesh);
    const core = new Core(spec, mesh);
    this.core = core;
    this.flux = new FluxDiffusion(spec, core, plasma.flag('bootstrap'));
    this.pedestal = plasma.has('pedestal') ? new GivenPedestal(plasma.at('pedestal'), core) : null;
    this.profiles = profiles;
    this.before = new Profiles(mesh.points);
    this.evolvesCurrent = plasma.flag('evolveCurrent');
    this.hasOhmicHeating = plasma.flag('ohmic');
    this.hasBootstrap = plasma.flag('bootstrap');
    this.results = Vector.of(4 * mesh.points + 8);
    core.solvesDensity = plasma.flag('evolveDensity');
    core.heat.solvesElectrons = plasma.flag('evolveElectrons');
    core.heat.solvesIons = plasma.flag('evolveIons');
    core.particles.edgeAtoms = 0;
    profiles.density.copyFrom(start.at('density').profile(mesh.rho));
    profiles.electronTemperature.copyFrom(start.at('electronTemperature').profile(mesh.rho));
    profiles.ionTemperature.copyFrom(start.at('ionTemperature').profile(mesh.rho));
    profiles.effectiveCharge.fill(plasma.number('effectiveCharge'));
  }

  /** A step of 0 only works out what goes with the profiles. */
  step(dt: f64): void {
    const core = this.core;
    const profiles = this.profiles;
    const pedestal = this.pedestal;
    if (pedestal) {
      core.turbulence.setting.hMode = 1;
      pedestal.impose(profiles, 0, 0, 1);
    }
    this.before.copyFrom(profiles);
    if (dt > 0) core.advance(this.before, profiles, dt);
    else core.observe(profiles, true);
    core.commit();
    core.neoclassical.update(profiles);
    this.flux.advance(this.evolvesCurrent ? dt : 0);
    if (this.hasOhmicHeating) this.flux.measureOhmicHeating(core.heat.ohmic);
  }

  /** Te, Ti, ne and q on the mesh, and then the integrals, in the order that the host lists them. */
  report(): Vector {
    const core = this.core;
    const mesh = core.mesh;
    const profiles = this.profiles;
    const results = this.results;
    const n = mesh.points;
    let impurityEnergy: f64 = 0;
    let ohmic: f64 = 0;
    for (let i = 0; i < n; i++) {
      results[i] = profiles.electronTemperature[i];
      results[n + i] = profiles.ionTemperature[i];
      results[2 * n + i] = profiles.density[i];
      results[3 * n + i] = mesh.q[i];
      const impurities = mesh.volume[i] * profiles.density[i] * core.ions.lumpedImpurities[i];
      impurityEnergy += 1.5 * ELECTRON_VOLT * impurities * profiles.ionTemperature[i];
      ohmic += core.heat.ohmic[i];
    }
    results[4 * n] = profiles.energy(mesh.volume) + impurityEnergy;
    results[4 * n + 1] = this.flux.internalInductance;
    results[4 * n + 2] = this.hasBootstrap ? mesh.toroidalCurrent(core.neoclassical.bootstrap) : 0;
    results[4 * n + 3] = core.deposition.fusionPower;
    results[4 * n + 4] = core.deposition.alphaIonPower;
    results[4 * n + 5] = ohmic;
    results[4 * n + 6] = core.heat.radiated;
    results[4 * n + 7] = core.heat.exchanged;
    return results;
  }
}
