// Parallel resistivity and bootstrap current: Sauter, Angioni and Lin-Liu, Phys. Plasmas 6, 2834 (1999).
import { Vector } from '../math/arrays';
import { clamp, ELECTRON_VOLT, square } from '../math/scalars';
import { coulombLogarithm } from './collisions';
import { Mesh } from './mesh';
import { Profiles } from './profiles';
import { Terms } from './terms';

/** Sauter, Fusion Eng. Des. 112, 633 (2016). */
export function trappedFraction(inverseAspect: f64, triangularity: f64): f64 {
  const effective = clamp(0.67 * (1 - 1.4 * triangularity * abs(triangularity)) * inverseAspect, 0, 0.99);
  return 1 - (sqrt((1 - inverseAspect) / (1 + inverseAspect)) * (1 - effective)) / (1 + 2 * sqrt(effective));
}

function l31(x: f64, z: f64): f64 {
  return x + (x * (1.4 + x * (-1.9 + x * (0.3 + 0.2 * x)))) / (z + 1);
}

function l32(trapped: f64, collisionality: f64, z: f64): f64 {
  const root = sqrt(collisionality);
  const damped = (1 - 0.37 * trapped) * collisionality;
  const x = trapped / (1 + 0.26 * (1 - trapped) * root + (0.18 * damped) / sqrt(z));
  const y = trapped / (1 + (1 + 0.6 * trapped) * root + 0.85 * damped * (1 + z));
  const x4 = square(x * x);
  const y4 = square(y * y);
  const linear = ((0.05 + 0.62 * z) * (x - x4) - (0.56 + 1.93 * z) * (y - y4)) / (z * (1 + 0.44 * z));
  const electrons = (x * x - x4 - 1.2 * (x * x * x - x4)) / (1 + 0.22 * z);
  const ions = (4.95 * (y * y - y4 - 0.55 * (y * y * y - y4))) / (1 + 2.48 * z);
  return linear + electrons + ions + (1.2 * (x4 - y4)) / (1 + 0.5 * z);
}

function ionFlowCoefficient(trapped: f64, collisionality: f64): f64 {
  const banana = (-1.17 * (1 - trapped)) / (1 - 0.22 * trapped - 0.19 * square(trapped));
  const root = sqrt(collisionality);
  const collisional = square(collisionality * trapped * square(trapped));
  const plateau = (banana + 0.25 * (1 - square(trapped)) * root) / (1 + 0.5 * root);
  return (plateau + 0.315 * collisional) / (1 + 0.15 * collisional);
}

@final
export class Neoclassical {
  /** [S/m] */
  readonly conductivity: Vector;
  /** ⟨j_bs·B⟩ [A·T/m²] */
  readonly bootstrap: Vector;

  constructor(
    private readonly mesh: Mesh,
    private readonly terms: Terms,
  ) {
    this.conductivity = Vector.of(mesh.points);
    this.bootstrap = Vector.of(mesh.points);
  }

  update(profiles: Profiles): void {
    const mesh = this.mesh;
    for (let i = 0; i < mesh.points; i++) {
      const n = profiles.density[i];
      const te = profiles.electronTemperature[i];
      const ti = profiles.ionTemperature[i];
      const z = profiles.effectiveCharge[i];
      const logarithm = coulombLogarithm(n, te);
      const epsilon = clamp(mesh.minorRadius[i] / mesh.majorRadius[i], 1e-6, 0.99);
      const trapped = trappedFraction(epsilon, mesh.triangularity[i]);
      const transit = (mesh.q[i] * mesh.radius * n) / (epsilon * sqrt(epsilon));
      const collisionality = (6.921e-18 * transit * z * logarithm) / (te * te);
      const root = sqrt(collisionality);

      const spitzer = (1.9012e4 * te * sqrt(te)) / (z * (0.58 + 0.74 / (0.76 + z)) * logarithm);
      const x =
        trapped /
        (1 + (0.55 - 0.1 * trapped) * root + (0.45 * (1 - trapped) * collisionality) / (z * sqrt(z)));
      this.conductivity[i] = spitzer * (1 - x + (x * (-0.36 + x * (0.59 - 0.23 * x))) / z);
      if (i == 0) continue;

      const share = profiles.ionShare[i];
      const ionLogarithm = max(5, 30 - Math.log(sqrt((share * n) / ti) / ti));
      const colliders = this.terms.asTorax ? share * square(z * z) : z;
      const ionCollisionality = (4.9e-18 * transit * colliders * ionLogarithm) / (ti * ti);
      const shared = 1 + (1 - 0.1 * trapped) * root;
      const byPressure = l31(trapped / (shared + (0.5 * (1 - trapped) * collisionality) / z), z);
      const byIons = l31(trapped / (shared + (0.5 * (1 - 0.5 * trapped) * collisionality) / z), z);
      const outer = min(i + 1, mesh.points - 1);
      const electronDrop = profiles.electronTemperature[i - 1] - profiles.electronTemperature[outer];
      const ionDrop = profiles.ionTemperature[i - 1] - profiles.ionTemperature[outer];
      const thermal =
        l32(trapped, collisionality, z) * electronDrop +
        byIons * ionFlowCoefficient(trapped, ionCollisionality) * share * ionDrop;
      const drop =
        byPressure * (profiles.pressure(i - 1) - profiles.pressure(outer)) + ELECTRON_VOLT * n * thermal;
      this.bootstrap[i] =
        (mesh.f[i] * drop) / (mesh.poloidalFlux * (mesh.psiNorm[outer] - mesh.psiNorm[i - 1]));
    }
  }
}
