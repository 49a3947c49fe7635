import { Spec } from '../spec/spec';
import { ProfileWaveform, Waveform } from '../spec/waveforms';
import { Ions } from './ions';
import { Mesh } from './mesh';
import { Profiles } from './profiles';

/** What a run may give in place of what transport would solve. */
@final
export class Imposed {
  readonly averageDensity: Waveform;
  readonly edgeNeutralDensity: Waveform;
  readonly electronDensity: ProfileWaveform;
  readonly electronTemperature: ProfileWaveform;
  readonly ionTemperature: ProfileWaveform;
  private readonly effectiveCharge: ProfileWaveform;
  private readonly impurityDensity: ProfileWaveform;

  constructor(spec: Spec, mesh: Mesh) {
    this.averageDensity = spec.waveform('averageDensity');
    this.edgeNeutralDensity = spec.waveform('edgeNeutralDensity');
    this.electronDensity = spec.profileWaveform('electronDensity', mesh.rho);
    this.electronTemperature = spec.profileWaveform('electronTemperature', mesh.rho);
    this.ionTemperature = spec.profileWaveform('ionTemperature', mesh.rho);
    this.effectiveCharge = spec.profileWaveform('effectiveCharge', mesh.rho);
    this.impurityDensity = spec.profileWaveform('impurityDensity', mesh.rho);
  }

  approachCharge(fraction: f64, profiles: Profiles, ions: Ions): void {
    this.effectiveCharge.approach(fraction, profiles.effectiveCharge);
    if (this.impurityDensity.isGiven) ions.contaminate(profiles, this.impurityDensity.values);
  }
}
