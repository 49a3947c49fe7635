import { Spec } from '../../spec/spec';
import { atFace } from '../mesh';
import { Profiles } from '../profiles';
import { Coefficients, Setting, TransportModel } from './model';

/** Transport that sets in above the ion temperature gradient of Guo and Romanelli, Phys. Fluids B 5, 520 (1993). */
@final
export class CriticalGradient extends TransportModel {
  private readonly stiffness: f64;
  private readonly exponent: f64;
  private readonly ionOverElectron: f64;
  private readonly ionOverParticle: f64;
  /** R·v/D */
  private readonly pinch: f64;

  constructor(spec: Spec) {
    super();
    this.stiffness = spec.number('stiffness');
    this.exponent = spec.number('exponent');
    this.ionOverElectron = spec.number('ionOverElectron');
    this.ionOverParticle = spec.number('ionOverParticle');
    this.pinch = spec.number('pinch');
  }

  update(profiles: Profiles, setting: Setting, result: Coefficients): void {
    const mesh = setting.mesh;
    for (let i = 0; i < mesh.points - 1; i++) {
      const ti = atFace(profiles.ionTemperature, i);
      const shearOverQ = mesh.faceQ[i] < 1 ? 0 : abs(mesh.shear[i]) / mesh.faceQ[i];
      const threshold = (4.0 / 3) * (1 + ti / atFace(profiles.electronTemperature, i)) * (1 + 2 * shearOverQ);
      const steepness = mesh.steepness(profiles.ionTemperature, i);
      const excess = steepness - threshold;
      const power = excess <= 0 ? 0 : this.exponent == 2 ? excess * excess : Math.pow(excess, this.exponent);
      const ions = (this.stiffness * power * setting.gyroBohm(ti)) / mesh.radius;
      result.ionHeat[i] = ions;
      result.ionSlope[i] = excess > 0 ? (this.exponent * ions * steepness) / excess : 0;
      result.electronHeat[i] = ions / this.ionOverElectron;
      result.electronSlope[i] = 0;
      result.particles[i] = ions / this.ionOverParticle;
      result.velocity[i] = (this.pinch * result.particles[i]) / mesh.radius;
    }
  }
}
