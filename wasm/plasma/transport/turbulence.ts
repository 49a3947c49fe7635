import { Vector } from '../math/arrays';
import { clamp, mix } from '../math/scalars';
import { Spec } from '../spec/spec';
import { newTransportModel } from './models';
import { Coefficients, Setting, TransportModel } from './models/model';
import { Profiles } from './profiles';
import { mixCore } from './sawteeth';

/** A model's coefficients, with what is done to those of any model: bounds, a patch, sawteeth and the edge's barrier. */
@final
export class Turbulence {
  readonly coefficients: Coefficients;
  /** On all the coefficients. */
  factor: f64 = 1;
  /** Of heat and particles in the barrier [m²/s]. NaN stands for the lower bound. */
  barrierHeat: f64 = NaN;
  barrierParticles: f64 = NaN;

  private readonly model: TransportModel;
  /** Each a least and a most value. */
  private readonly heatRange: Vector;
  private readonly particleRange: Vector;
  private readonly velocityRange: Vector;
  /** Inside this ρ, the patch's χe, χi, D and v hold. */
  private readonly patchRho: f64;
  private readonly patch: Vector = Vector.of(4);

  constructor(
    spec: Spec,
    readonly setting: Setting,
    private readonly hasSawteeth: bool,
  ) {
    const patch = spec.at('corePatch');
    this.model = newTransportModel(spec, setting.mesh);
    this.coefficients = new Coefficients(setting.mesh.points);
    this.heatRange = spec.numbers('heatRange');
    this.particleRange = spec.numbers('particleRange');
    this.velocityRange = spec.numbers('velocityRange');
    this.patchRho = patch.numberOr('rho', 0);
    this.patch[0] = patch.numberOr('electronHeat', 0);
    this.patch[1] = patch.numberOr('ionHeat', 0);
    this.patch[2] = patch.numberOr('particles', 0);
    this.patch[3] = patch.numberOr('velocity', 0);
  }

  update(profiles: Profiles): void {
    const setting = this.setting;
    const mesh = setting.mesh;
    const result = this.coefficients;
    this.model.update(profiles, setting, result);
    for (let i = 0; i < mesh.points - 1; i++) {
      const isPatched = mesh.faceRho[i] < this.patchRho;
      this.bound(result.electronHeat, result.electronSlope, i, isPatched ? this.patch[0] : NaN);
      this.bound(result.ionHeat, result.ionSlope, i, isPatched ? this.patch[1] : NaN);
      const particles = clamp(result.particles[i], this.particleRange[0], this.particleRange[1]);
      const velocity = clamp(result.velocity[i], this.velocityRange[0], this.velocityRange[1]);
      result.particles[i] = this.factor * (isPatched ? this.patch[2] : particles);
      result.velocity[i] = this.factor * (isPatched ? this.patch[3] : velocity);
      if (setting.hMode * setting.inPedestal[i] > 0) this.raiseBarrier(i);
    }
    if (this.hasSawteeth) mixCore(mesh, result);
  }

  private bound(heat: Vector, slope: Vector, i: i32, patch: f64): void {
    // The slope stays under the lower bound, or a gradient that is about to pass its threshold would overshoot.
    slope[i] = !isNaN(patch) || heat[i] > this.heatRange[1] ? 0 : this.factor * slope[i];
    heat[i] = this.factor * (isNaN(patch) ? clamp(heat[i], this.heatRange[0], this.heatRange[1]) : patch);
  }

  private raiseBarrier(i: i32): void {
    const result = this.coefficients;
    const heat = isNaN(this.barrierHeat) ? this.heatRange[0] : this.barrierHeat;
    const particles = isNaN(this.barrierParticles) ? this.particleRange[0] : this.barrierParticles;
    const turbulent = 1 - this.setting.hMode * this.setting.inPedestal[i];
    const electrons = this.reduction(i, heat / result.electronHeat[i]);
    const ions = this.reduction(i, heat / result.ionHeat[i]);
    const diffusion = this.reduction(i, particles / result.particles[i]);
    result.electronHeat[i] *= electrons;
    result.electronSlope[i] *= electrons * turbulent;
    result.ionHeat[i] *= ions;
    result.ionSlope[i] *= ions * turbulent;
    result.particles[i] *= diffusion;
    result.velocity[i] *= diffusion * turbulent;
  }

  /** The barrier and the rest of a face's interval conduct in series, so the top moves between points without a jump. */
  private reduction(i: i32, full: f64): f64 {
    if (!(full < 1)) return 1;
    const depth = this.setting.hMode;
    return 1 / mix(1, 1 / (depth == 1 ? full : Math.pow(full, depth)), this.setting.inPedestal[i]);
  }
}
