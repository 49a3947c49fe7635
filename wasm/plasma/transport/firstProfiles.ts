import { Equilibrium } from '../equilibrium/equilibrium';
import { readTable } from '../equilibrium/fluxFunctions';
import { Vector } from '../math/arrays';
import { intervalOf, mix, square } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Imposed } from './imposed';
import { Ions } from './ions';
import { Mesh } from './mesh';
import { LEAST_DENSITY, Profiles } from './profiles';

/** Of the volume average, in a profile that is given by its peaking alone. */
const EDGE_DENSITY: f64 = 0.4;
const DEFAULT_PEAKING: f64 = 1.5;
const FLOOR: f64 = 100 * LEAST_DENSITY;

/** A given table; or from the axis to the edge, a given shape or else 1 − ρ^power. */
function firstProfile(mesh: Mesh, ends: Spec, table: Spec | null, shape: Spec | null, power: f64): Vector {
  if (table && table.exists) return table.profile(mesh.rho);
  const isShaped = shape ? shape.exists : false;
  const profile = isShaped ? shape!.profile(mesh.rho) : Vector.of(mesh.points);
  for (let i = 0; i < mesh.points; i++) {
    const share = isShaped ? profile[i] : 1 - Math.pow(mesh.rho[i], power);
    profile[i] = max(1e-3, mix(ends.number('edge'), ends.number('axis'), share));
  }
  return profile;
}

/** Over its mean, which is 1 where the volume goes as ρ². */
function peakedDensity(mesh: Mesh, peaking: f64): Vector {
  const shape = Vector.of(mesh.points);
  const exponent = (peaking - 1) / (1 - EDGE_DENSITY);
  for (let i = 0; i < mesh.points; i++)
    shape[i] = mix(EDGE_DENSITY, peaking, Math.pow(1 - square(mesh.rho[i]), exponent));
  return shape;
}

/** The density and temperatures of step 0: what it imposes, or else what is given for the start. */
@final
export class FirstProfiles {
  /** Whether the equilibrium had too little pressure to make a density from. */
  isAtFloor: bool = false;
  private readonly electronTemperature: Vector;
  private readonly ionTemperature: Vector;
  private readonly effectiveCharge: Vector;
  private readonly density: Vector;
  private hasDensity: bool;
  private readonly average: f64;

  constructor(
    run: Spec,
    private readonly mesh: Mesh,
    private readonly imposed: Imposed,
    private readonly ions: Ions,
  ) {
    const plasma = run.at('plasma');
    const start = run.at('start');
    const table = start.at('densityProfile');
    this.electronTemperature = firstProfile(
      mesh,
      plasma.at('electronTemperature'),
      start.at('electronTemperatureProfile'),
      start.at('electronTemperatureShape'),
      2,
    );
    this.ionTemperature = firstProfile(
      mesh,
      plasma.at('ionTemperature'),
      start.at('ionTemperatureProfile'),
      start.at('ionTemperatureShape'),
      2,
    );
    this.effectiveCharge = firstProfile(mesh, plasma.at('effectiveCharge'), null, null, 1);
    this.average = start.numberOr('density', NaN);
    this.hasDensity = table.exists || start.has('density');
    this.density = table.exists
      ? table.profile(mesh.rho)
      : peakedDensity(mesh, start.numberOr('densityPeaking', DEFAULT_PEAKING));
  }

  /** Whether the profiles decide the pressure. If not, the equilibrium's pressure decides the density. */
  get setPressure(): bool {
    return this.hasDensity || this.imposed.electronDensity.isGiven || this.imposed.averageDensity.isGiven;
  }

  /** In the mesh's present geometry. */
  fill(profiles: Profiles, equilibrium: Equilibrium): void {
    const imposed = this.imposed;
    profiles.electronTemperature.copyFrom(this.electronTemperature);
    profiles.ionTemperature.copyFrom(this.ionTemperature);
    profiles.effectiveCharge.copyFrom(this.effectiveCharge);
    imposed.electronTemperature.approach(1, profiles.electronTemperature);
    imposed.ionTemperature.approach(1, profiles.ionTemperature);
    if (!this.hasDensity) {
      this.derive(profiles, equilibrium);
      // Scaled or raised to its floor, this density makes another pressure, which it must not then follow.
      this.hasDensity = imposed.averageDensity.isGiven || this.isAtFloor;
    }
    profiles.density.copyFrom(this.density);
    const isImposed = imposed.electronDensity.approach(1, profiles.density);
    const average = imposed.averageDensity.isGiven || isImposed ? imposed.averageDensity.value : this.average;
    if (!isNaN(average)) profiles.density.scale(average / this.mesh.average(profiles.density));
    imposed.approachCharge(1, profiles, this.ions);
  }

  /** n = p/(Te + Ti), with Ti weighted by the ions per electron. An imposed density of impurities is left out. */
  private derive(profiles: Profiles, equilibrium: Equilibrium): void {
    const mesh = this.mesh;
    const density = this.density;
    profiles.density.fill(Infinity);
    this.imposed.approachCharge(1, profiles, this.ions);
    this.ions.update(profiles);
    for (let i = 0; i < mesh.points; i++)
      density[i] = readTable(equilibrium.functions.pressure, mesh.psiNorm[i]) / profiles.heatPerElectron(i);
    // That pressure is zero at the boundary and says nothing of the density there, so the edge is left flat.
    const near = intervalOf(mesh.rho, 0.9);
    const least = max(FLOOR, 0.05 * density[0]);
    this.isAtFloor = !(density[0] > FLOOR);
    for (let i = 0; i < mesh.points; i++) density[i] = max(least, density[min(i, near)]);
  }
}
