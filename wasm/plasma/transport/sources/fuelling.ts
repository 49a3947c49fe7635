import { Spec } from '../../spec/spec';
import { Waveform } from '../../spec/waveforms';
import { Mesh } from '../mesh';
import { Profiles } from '../profiles';
import { newShape, RadialShape } from './radialShape';
import { Deposition, Source } from './source';

/** A given number of cold atoms a second, ionised where they arrive: in a given shape, or as a gas puff that decays from the edge. */
@final
export class Fuelling extends Source {
  private readonly rate: Waveform;
  private readonly shape: RadialShape;

  constructor(spec: Spec, mesh: Mesh) {
    super();
    this.rate = spec.waveform('rate');
    this.shape = newShape(spec, mesh);
  }

  addTo(deposition: Deposition, _profiles: Profiles, _dt: f64): void {
    if (this.rate.value > 0) this.shape.spread(this.rate.value, deposition.particles);
  }
}
