import { Spec } from '../../spec/spec';
import { Mesh } from '../mesh';
import { Profiles } from '../profiles';
import { newShape, RadialShape } from './radialShape';
import { Deposition, Source } from './source';

/** Pellets of one size. Each is ionised within the step in which it arrives, the first after one period. */
@final
export class Pellets extends Source {
  private readonly shape: RadialShape;
  /** Periods so far. */
  private phase: f64 = 0;
  private trialPhase: f64 = 0;

  constructor(spec: Spec, mesh: Mesh) {
    super();
    this.level = spec.waveform('frequency');
    this.yieldPerUnit = spec.number('size');
    this.shape = newShape(spec, mesh);
  }

  addTo(deposition: Deposition, _profiles: Profiles, dt: f64): void {
    this.trialPhase = this.phase + (this.level.value > 0 && isFinite(dt) ? this.level.value * dt : 0);
    const arrivals = floor(this.trialPhase + 1e-9) - floor(this.phase + 1e-9);
    if (!(arrivals > 0)) return;
    this.shape.spread((arrivals * this.yieldPerUnit) / dt, deposition.particles);
    deposition.isPulse = true;
  }

  commit(): void {
    this.phase = this.trialPhase;
  }
}
