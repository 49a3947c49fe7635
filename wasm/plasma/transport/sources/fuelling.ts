import { Spec } from '../../spec/spec';
import { Waveform } from '../../spec/waveforms';
import { Mesh } from '../mesh';
import { RadialShape } from './radialShape';
import { Deposition, Source } from './source';

/** A given number of cold atoms a second, ionised where they arrive. */
@final
export class Fuelling extends Source {
  private readonly rate: Waveform;
  private readonly shape: RadialShape;

  constructor(spec: Spec, mesh: Mesh) {
    super();
    this.rate = spec.waveform('rate');
    this.shape = new RadialShape(spec, mesh);
  }

  addTo(deposition: Deposition): void {
    if (this.rate.value > 0) this.shape.spread(this.rate.value, deposition.particles);
  }
}
