import { mix } from '../../math/scalars';
import { Spec } from '../../spec/spec';
import { atFace } from '../mesh';
import { Profiles } from '../profiles';
import { CriticalGradient } from './criticalGradient';
import { gyroBohmTerm, MixedBohm } from './mixedBohm';
import { Coefficients, Setting, TransportModel } from './model';

/** Under the critical gradient's diffusivities [m²/s]. */
const FLOOR: f64 = 0.1;
/** The electrons' own turbulence, which the critical gradient lacks, in units of their gyro-Bohm term. */
const ELECTRON_GYRO_BOHM: f64 = 0.07;
/** It leaves the pedestal's top about 0.8 of the line density. */
const PEAKING: f64 = 0.8;

/** The default: the mixed Bohm model in L-mode, and the critical gradient inside the pedestal of an H-mode. */
@final
export class Standard extends TransportModel {
  private readonly low: MixedBohm = new MixedBohm();
  private readonly high: CriticalGradient;
  private readonly stiff: Coefficients;

  /** @param spec of the critical gradient */
  constructor(spec: Spec, points: i32) {
    super();
    this.high = new CriticalGradient(spec);
    this.stiff = new Coefficients(points);
  }

  update(profiles: Profiles, setting: Setting, result: Coefficients): void {
    this.low.update(profiles, setting, result);
    if (setting.hMode == 0) return;
    const stiff = this.stiff;
    const te = profiles.electronTemperature;
    this.high.update(profiles, setting, stiff);
    for (let i = 0; i < setting.mesh.points - 1; i++) {
      const weight = setting.hMode * (1 - setting.inPedestal[i]);
      const own = ELECTRON_GYRO_BOHM * gyroBohmTerm(atFace(te, i), te[i] - te[i + 1], i, setting);
      const particles = FLOOR / 2 + stiff.particles[i] + own / 5;
      result.electronHeat[i] = mix(result.electronHeat[i], FLOOR + stiff.electronHeat[i] + own, weight);
      result.electronSlope[i] = mix(result.electronSlope[i], own, weight);
      result.ionHeat[i] = mix(result.ionHeat[i], FLOOR + stiff.ionHeat[i], weight);
      result.ionSlope[i] = mix(result.ionSlope[i], stiff.ionSlope[i], weight);
      result.particles[i] = mix(result.particles[i], particles, weight);
      result.velocity[i] = mix(result.velocity[i], particles * setting.mesh.pinch(i, PEAKING), weight);
    }
  }
}
