import { Spec } from '../../spec/spec';
import { Mesh } from '../mesh';
import { Profiles } from '../profiles';
import { newShape, RadialShape } from './radialShape';
import { Deposition, Source } from './source';

/** A given power, into electrons or ions. */
@final
export class Heating extends Source {
  private readonly heatsIons: bool;
  private readonly shape: RadialShape;

  constructor(spec: Spec, mesh: Mesh) {
    super();
    this.heatsIons = spec.at('species').is('ions');
    this.level = spec.waveform('power');
    this.shape = newShape(spec, mesh);
  }

  addTo(deposition: Deposition, _profiles: Profiles, _dt: f64): void {
    const power = this.level.value;
    if (!(power > 0)) return;
    this.shape.spread(power, this.heatsIons ? deposition.ionHeat : deposition.electronHeat);
    deposition.power += power;
  }
}
