import { Spec } from '../../spec/spec';
import { Mesh } from '../mesh';
import { Profiles } from '../profiles';
import { newShape, RadialShape } from './radialShape';
import { Deposition, Source } from './source';

/** A given number of cold atoms a second, ionised where they arrive: in a given shape, or as a gas puff that decays from the edge. */
@final
export class Fuelling extends Source {
  private readonly shape: RadialShape;

  constructor(spec: Spec, mesh: Mesh) {
    super();
    this.level = spec.waveform('rate');
    this.shape = newShape(spec, mesh);
  }

  addTo(deposition: Deposition, _profiles: Profiles, _dt: f64): void {
    if (this.level.value > 0) this.shape.spread(this.level.value, deposition.particles);
  }
}
