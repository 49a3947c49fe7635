import { Vector } from '../math/arrays';
import { square } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Mesh } from './mesh';
import { Profiles } from './profiles';

/** Transport coefficients at the mesh's faces. Another model need only fill these. */
export abstract class TransportModel {
  /** [m²/s] */
  readonly electronHeat: Vector;
  readonly ionHeat: Vector;
  readonly particles: Vector;
  /** The inward pinch would sustain d ln n/dρ = −peaking·ρ. */
  peaking: f64 = 0;
  /** d ln χ/d ln |∇T| of the electrons, which the implicit step must know to stay stable. */
  stiffness: f64 = 0;
  /** A model for checks against exact solutions goes without sawteeth and radiation. */
  isIdealised: bool = false;

  constructor(protected readonly mesh: Mesh) {
    this.electronHeat = Vector.of(mesh.points);
    this.ionHeat = Vector.of(mesh.points);
    this.particles = Vector.of(mesh.points);
  }

  abstract update(profiles: Profiles): void;
}

const BOHM: f64 = 8e-5;
const GYRO_BOHM: f64 = 3.5e-2;
/** Stands in for collisional transport where the gradients vanish [m²/s]. */
const FLOOR: f64 = 0.05;
/** The sound gyroradius of deuterium at 1 eV and 1 T [m]. */
const UNIT_GYRORADIUS: f64 = 1.445e-4;

/**
 * The mixed Bohm and gyro-Bohm model of Erba et al., Nucl. Fusion 38, 1013 (1998), without its edge factor:
 * χ_B = (Te/B)·q²·a|∇pe|/pe and χ_gB = ρs·|∇Te|/B, with Te in eV.
 */
@final
class BohmGyroBohm extends TransportModel {
  constructor(mesh: Mesh) {
    super(mesh);
    this.peaking = 1;
    this.stiffness = 1;
  }

  update(profiles: Profiles): void {
    const mesh = this.mesh;
    const n = profiles.density;
    const te = profiles.electronTemperature;
    const a = mesh.minorRadius[mesh.points - 1];
    const field = sqrt(mesh.fieldSquared[0]);
    for (let i = 0; i < mesh.points - 1; i++) {
      const width = mesh.rho[i + 1] - mesh.rho[i];
      const pressureSlope = (2 * abs(n[i] * te[i] - n[i + 1] * te[i + 1])) / ((n[i] + n[i + 1]) * width);
      const bohm = (BOHM * square((mesh.q[i] + mesh.q[i + 1]) / 2) * pressureSlope) / field;
      const gyroradius = (UNIT_GYRORADIUS * sqrt((te[i] + te[i + 1]) / 2)) / field;
      const gyroBohm = (GYRO_BOHM * gyroradius * abs(te[i] - te[i + 1])) / (a * width * field);
      const electrons = FLOOR + bohm + gyroBohm;
      const ions = FLOOR + 2 * bohm + gyroBohm / 2;
      this.electronHeat[i] = electrons;
      this.ionHeat[i] = ions;
      this.particles[i] = (0.3 * electrons * ions) / (electrons + ions);
    }
  }
}

@final
class UniformTransport extends TransportModel {
  constructor(
    mesh: Mesh,
    private readonly diffusivity: f64,
  ) {
    super(mesh);
    this.isIdealised = true;
  }

  update(_profiles: Profiles): void {
    this.electronHeat.fill(this.diffusivity);
    this.ionHeat.fill(this.diffusivity);
    this.particles.fill(this.diffusivity);
  }
}

export function newTransportModel(spec: Spec, mesh: Mesh): TransportModel {
  if (spec.isKind('bohmGyroBohm')) return new BohmGyroBohm(mesh);
  if (spec.isKind('uniform')) return new UniformTransport(mesh, spec.number('diffusivity'));
  return unreachable();
}
