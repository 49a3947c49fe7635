import { Matrix, newMatrix, Vector } from '../../math/arrays';
import { clamp, ELECTRON_VOLT, MU0, square } from '../../math/scalars';
import { Spec } from '../../spec/spec';
import { collisionTime, ELECTRON_MASS } from '../collisions';
import { atFace, Mesh } from '../mesh';
import { Profiles } from '../profiles';
import { Coefficients, Setting, TransportModel } from './model';
import { Network } from './network';

// prettier-ignore
enum Input { ati, ate, ane, ani, q, shear, x, tiOverTe, logCollisionality, fuelShare, count }
// prettier-ignore
enum Target { itg, itgElectronHeat, tem, temIonHeat, temParticles, etg, itgParticles }

/** In ρ, at half height. */
const SMOOTHING: f64 = 0.1;
/** Fluxes are divided by gradients, which count as at least this. */
const LEAST_STEEPNESS: f64 = 0.5;
/** The core's training set ends at this R/Ln. Beyond it, plain diffusion acts. */
const STEEPEST_DENSITY: f64 = 5;
/** Bounds on the slope of a flux, in place of two more evaluations: times χ, and in gyro-Bohm units. */
const STIFFNESS: f64 = 8;
const SLOPE_AT_THRESHOLD: f64 = 6;

/** ⟨|∇ρ|²⟩/⟨|∇ρ|⟩ at a face [1/m]. */
function gradientOfRho(mesh: Mesh, i: i32): f64 {
  return (mesh.conductance[i] * (mesh.rho[i + 1] - mesh.rho[i])) / mesh.area[i];
}

/** QLKNN, a network that stands in for QuaLiKiz: van de Plassche et al., Phys. Plasmas 27, 022310 (2020). */
@final
export class Qlknn extends TransportModel {
  private readonly network: Network;
  private readonly lowest: Vector;
  private readonly highest: Vector;
  private readonly inputs: Vector = Vector.of(Input.count);
  private readonly fuelDensity: Vector;
  private readonly densitySteepness: Vector;
  private readonly raw: Coefficients;
  private readonly kernel: Matrix;

  constructor(spec: Spec, mesh: Mesh) {
    super();
    this.network = new Network(spec);
    this.lowest = spec.numbers('inputLowest');
    this.highest = spec.numbers('inputHighest');
    this.fuelDensity = Vector.of(mesh.points);
    this.densitySteepness = Vector.of(mesh.points);
    this.raw = new Coefficients(mesh.points);
    this.kernel = newMatrix(mesh.points - 1, mesh.points);
    for (let i = 0; i < mesh.points - 1; i++) {
      for (let j = 0; j < mesh.points - 1; j++) {
        const apart = (mesh.faceRho[i] - mesh.faceRho[j]) / SMOOTHING;
        this.kernel[i][j] = (mesh.rho[j + 1] - mesh.rho[j]) * Math.pow(0.5, apart * apart);
      }
    }
  }

  update(profiles: Profiles, setting: Setting, result: Coefficients): void {
    const mesh = setting.mesh;
    for (let i = 0; i < mesh.points; i++) this.fuelDensity[i] = profiles.density[i] * setting.ions.fuel[i];
    for (let i = 0; i < mesh.points - 1; i++) {
      this.describe(profiles, setting, i);
      this.densitySteepness[i] = clamp(this.inputs[Input.ane], -STEEPEST_DENSITY, STEEPEST_DENSITY);
      this.network.evaluate(this.inputs);
      this.toCoefficients(setting, i, atFace(profiles.ionTemperature, i));
    }
    this.smooth(setting, result);
  }

  /** With TORAX's corrections of the shear for the pressure gradient and for sawteeth. */
  private describe(profiles: Profiles, setting: Setting, i: i32): void {
    const mesh = setting.mesh;
    const inputs = this.inputs;
    const r = atFace(mesh.minorRadius, i);
    const width = mesh.minorRadius[i + 1] - mesh.minorRadius[i];
    const te = atFace(profiles.electronTemperature, i);
    const q = mesh.faceQ[i];
    const pressureSlope = (profiles.pressure(i) - profiles.pressure(i + 1)) / width;
    const alpha = (2 * MU0 * q * q * mesh.radius * pressureSlope) / square(mesh.field);
    const shear = (mesh.shear[i] * r * (mesh.rho[i + 1] - mesh.rho[i])) / (mesh.faceRho[i] * width);
    const epsilon = (mesh.faceRho[i] * sqrt(mesh.toroidalFlux / (Math.PI * mesh.field))) / mesh.radius;
    const bounceTime = (q * mesh.radius) / (epsilon * sqrt((epsilon * ELECTRON_VOLT * te) / ELECTRON_MASS));
    const collisions = atFace(profiles.effectiveCharge, i) / collisionTime(atFace(profiles.density, i), te);
    inputs[Input.ati] = mesh.steepness(profiles.ionTemperature, i);
    inputs[Input.ate] = mesh.steepness(profiles.electronTemperature, i);
    inputs[Input.ane] = mesh.steepness(profiles.density, i);
    inputs[Input.ani] = mesh.steepness(this.fuelDensity, i);
    inputs[Input.q] = max(1, q);
    inputs[Input.shear] = max(q < 1 ? 0.1 : shear - alpha / 2, alpha - 0.2);
    inputs[Input.x] = (3 * r) / mesh.radius;
    inputs[Input.tiOverTe] = atFace(profiles.ionTemperature, i) / te;
    inputs[Input.logCollisionality] = Math.log10(collisions * bounceTime);
    inputs[Input.fuelShare] = atFace(setting.ions.fuel, i);
    for (let k = 0; k < Input.count; k++) inputs[k] = clamp(inputs[k], this.lowest[k], this.highest[k]);
  }

  private toCoefficients(setting: Setting, i: i32, ti: f64): void {
    const mesh = setting.mesh;
    const inputs = this.inputs;
    const targets = this.network.targets;
    const raw = this.raw;
    const a = mesh.edgeRadius;
    const unit = setting.gyroBohm(ti) / a;
    const itg = max(0, targets[Target.itg]);
    const tem = max(0, targets[Target.tem]);
    const ionFlux = itg + tem * targets[Target.temIonHeat];
    const electronFlux = itg * targets[Target.itgElectronHeat] + tem + max(0, targets[Target.etg]) / 3;
    const particleFlux = itg * targets[Target.itgParticles] + tem * targets[Target.temParticles];
    const perFlux = (mesh.radius / a) * unit;
    raw.ionHeat[i] = (perFlux * max(0, ionFlux)) / max(LEAST_STEEPNESS, inputs[Input.ati]);
    raw.electronHeat[i] = (perFlux * max(0, electronFlux)) / max(LEAST_STEEPNESS, inputs[Input.ate]);
    raw.ionSlope[i] = SLOPE_AT_THRESHOLD * perFlux;
    raw.velocity[i] =
      (unit * particleFlux) / (a * sqrt(mesh.toroidalFlux / (Math.PI * mesh.field)) * gradientOfRho(mesh, i));
  }

  /** The pedestal's gradients must not reach the core's coefficients. */
  private smooth(setting: Setting, result: Coefficients): void {
    const raw = this.raw;
    const mesh = setting.mesh;
    for (let i = 0; i < this.kernel.length; i++) {
      let total: f64 = 0, electrons: f64 = 0, ions: f64 = 0, velocity: f64 = 0, steepness: f64 = 0; // prettier-ignore
      for (let j = 0; j < this.kernel.length; j++) {
        const weight = this.kernel[i][j] * (1 - setting.hMode * min(1, 4 * setting.inPedestal[j]) + 1e-9);
        total += weight;
        electrons += weight * raw.electronHeat[j];
        ions += weight * raw.ionHeat[j];
        velocity += weight * raw.velocity[j];
        steepness += weight * this.densitySteepness[j];
      }
      result.electronHeat[i] = result.particles[i] = electrons / total;
      result.ionHeat[i] = ions / total;
      // The velocity makes up what D = χe leaves of the particles' flux. Both are smoothed, so D damps any ripple.
      const perSteepness = (result.particles[i] * gradientOfRho(mesh, i) * (mesh.minorRadius[i + 1] - mesh.minorRadius[i])) / ((mesh.rho[i + 1] - mesh.rho[i]) * mesh.radius); // prettier-ignore
      const most = 2 * STEEPEST_DENSITY * perSteepness;
      result.velocity[i] = clamp((velocity - steepness * perSteepness) / total, -most, most);
      result.electronSlope[i] = (STIFFNESS * electrons) / total + raw.ionSlope[i];
      result.ionSlope[i] = (STIFFNESS * ions) / total + raw.ionSlope[i];
    }
  }
}
