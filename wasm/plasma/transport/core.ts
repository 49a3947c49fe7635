import { Vector } from '../math/arrays';
import { Spec } from '../spec/spec';
import { Heat } from './heat';
import { Ions } from './ions';
import { Mesh } from './mesh';
import { Setting } from './models/model';
import { Neoclassical } from './neoclassical';
import { Particles } from './particles';
import { Profiles } from './profiles';
import { newSource } from './sources';
import { Fusion } from './sources/fusion';
import { Deposition, Source } from './sources/source';
import { Terms } from './terms';
import { Turbulence } from './turbulence';

/** The passes of a step end once no gradient of a temperature has changed by more than this, in d ln T/dρ. */
const TOLERANCE: f64 = 0.03;
const MOST_PASSES = 12;

/** Density and both temperatures on a mesh whose geometry is given: one implicit step at a time. */
@final
export class Core {
  readonly terms: Terms;
  readonly ions: Ions;
  readonly turbulence: Turbulence;
  readonly deposition: Deposition;
  readonly particles: Particles;
  readonly heat: Heat;
  readonly neoclassical: Neoclassical;
  solvesDensity: bool = false;
  /** The volume average that the density is scaled to, or NaN. */
  averageDensity: f64 = NaN;
  readonly sources: Array<Source> = [];
  private readonly lastElectrons: Vector;
  private readonly lastIons: Vector;

  /** @param run has `plasma` and `sources` */
  constructor(
    run: Spec,
    readonly mesh: Mesh,
  ) {
    const spec = run.at('plasma');
    const terms = new Terms(spec.at('terms'));
    const ions = new Ions(spec.at('ions'), mesh.points, terms);
    const turbulence = new Turbulence(spec.at('transport'), new Setting(mesh, ions), spec.flag('sawteeth'));
    const deposition = new Deposition(mesh.points);
    const particles = new Particles(mesh, turbulence.coefficients, deposition);
    this.terms = terms;
    this.ions = ions;
    this.turbulence = turbulence;
    this.deposition = deposition;
    this.particles = particles;
    this.heat = new Heat(mesh, ions, terms, turbulence.coefficients, deposition, particles.flows);
    this.neoclassical = new Neoclassical(mesh, terms);
    this.lastElectrons = Vector.of(mesh.points);
    this.lastIons = Vector.of(mesh.points);
    const sources = run.at('sources');
    for (let i = 0; i < sources.count; i++) this.sources.push(newSource(sources.item(i), mesh, ions));
    if (terms.fusion) this.sources.push(new Fusion(mesh, ions, terms.asTorax));
  }

  /**
   * Works out what goes with given profiles, before any step.
   * @param isSteady whether the fast ions have had time to build up
   */
  observe(profiles: Profiles, isSteady: bool): void {
    this.prepare(profiles, isSteady ? Infinity : 0);
    this.heat.observe(profiles);
  }

  private prepare(profiles: Profiles, dt: f64): void {
    const deposition = this.deposition;
    this.ions.update(profiles);
    this.turbulence.update(profiles);
    deposition.clear();
    for (let i = 0; i < this.sources.length; i++) this.sources[i].addTo(deposition, profiles, dt);
    for (let i = 0; i < this.mesh.points; i++)
      profiles.fastPressure[i] = deposition.fastEnergy[i] / (1.5 * this.mesh.volume[i]);
  }

  /**
   * @param after holds what is not solved, and a first estimate of the rest
   * @param elapsed at its end, since the sources were last committed [s]
   */
  advance(before: Profiles, after: Profiles, dt: f64, elapsed: f64 = dt): void {
    const edge =
      (before.density[this.mesh.points - 1] * this.averageDensity) / this.mesh.average(before.density);
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      this.prepare(after, elapsed);
      this.particles.clear();
      if (this.solvesDensity) this.particles.advance(before, after, dt, !isNaN(this.averageDensity));
      if (!isNaN(this.averageDensity)) this.scaleDensity(after.density, this.averageDensity, edge);
      this.lastElectrons.copyFrom(after.electronTemperature);
      this.lastIons.copyFrom(after.ionTemperature);
      this.heat.advance(before, after, dt);
      const electrons = this.change(this.lastElectrons, after.electronTemperature);
      if (max(electrons, this.change(this.lastIons, after.ionTemperature)) < TOLERANCE) break;
    }
  }

  /** @param edge what a solved density has there. Scaled with the rest, it would drift with every loss. */
  scaleDensity(density: Vector, average: f64, edge: f64): void {
    const mesh = this.mesh;
    const last = mesh.points - 1;
    const kept = this.solvesDensity ? mesh.volume[last] / mesh.totalVolume : 0;
    density.scale((average - kept * edge) / (mesh.average(density) - kept * density[last]));
    if (this.solvesDensity) density[last] = edge;
  }

  private change(last: Vector, next: Vector): f64 {
    const rho = this.mesh.rho;
    const inPedestal = this.turbulence.setting.inPedestal;
    let largest: f64 = 0;
    for (let i = 0; i < rho.length - 1; i++) {
      const drop = next[i] - next[i + 1];
      // Where the profile is steep, a change counts against that steepness.
      const scale = max(next[i] * (rho[i + 1] - rho[i]), abs(drop) / 3);
      if (inPedestal[i] == 0) largest = max(largest, abs(drop - last[i] + last[i + 1]) / scale);
    }
    return largest;
  }

  /** Accepts the last step or observation. */
  commit(): void {
    for (let i = 0; i < this.sources.length; i++) this.sources[i].commit();
  }
}
