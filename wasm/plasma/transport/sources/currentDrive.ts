import { Spec } from '../../spec/spec';
import { Mesh } from '../mesh';
import { Profiles } from '../profiles';
import { newShape, RadialShape } from './radialShape';
import { Deposition, Source } from './source';

/** A given current along the field, which needs no loop voltage. */
@final
export class CurrentDrive extends Source {
  private readonly shape: RadialShape;

  constructor(
    spec: Spec,
    private readonly mesh: Mesh,
  ) {
    super();
    this.level = spec.waveform('current');
    this.shape = newShape(spec, mesh);
  }

  addTo(deposition: Deposition, _profiles: Profiles, _dt: f64): void {
    if (!(abs(this.level.value) > 0)) return;
    const parallel = this.shape.density();
    deposition.current.addScaled(this.level.value / this.mesh.toroidalCurrent(parallel), parallel);
  }
}
