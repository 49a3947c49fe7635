import { Spec } from '../../spec/spec';
import { Waveform } from '../../spec/waveforms';
import { Mesh } from '../mesh';
import { RadialShape } from './radialShape';
import { Deposition, Source } from './source';

/** A given current along the field, which needs no loop voltage. */
@final
export class CurrentDrive extends Source {
  private readonly current: Waveform;
  private readonly shape: RadialShape;

  constructor(
    spec: Spec,
    private readonly mesh: Mesh,
  ) {
    super();
    this.current = spec.waveform('current');
    this.shape = new RadialShape(spec, mesh);
  }

  addTo(deposition: Deposition): void {
    if (!(abs(this.current.value) > 0)) return;
    const parallel = this.shape.density();
    deposition.current.addScaled(this.current.value / this.mesh.toroidalCurrent(parallel), parallel);
  }
}
