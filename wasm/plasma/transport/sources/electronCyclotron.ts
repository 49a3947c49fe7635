import { Vector } from '../../math/arrays';
import { Spec } from '../../spec/spec';
import { Mesh } from '../mesh';
import { Profiles } from '../profiles';
import { newShape, RadialShape } from './radialShape';
import { Deposition, Source } from './source';

/** Heats electrons, and drives ζ·P·Te[keV]/(32.7·n20·R) amperes: Lin-Liu et al., Phys. Plasmas 10, 4064 (2003). */
@final
export class ElectronCyclotron extends Source {
  /** ζ */
  private readonly efficiency: f64;
  private readonly shape: RadialShape;
  private readonly absorbed: Vector;

  constructor(
    spec: Spec,
    private readonly mesh: Mesh,
  ) {
    super();
    this.level = spec.waveform('power');
    this.efficiency = spec.number('efficiency');
    this.shape = newShape(spec, mesh);
    this.absorbed = Vector.of(mesh.points);
  }

  addTo(deposition: Deposition, profiles: Profiles, _dt: f64): void {
    const mesh = this.mesh;
    if (!(this.level.value > 0)) return;
    this.absorbed.clear();
    this.shape.spread(this.level.value, this.absorbed);
    deposition.electronHeat.addScaled(1, this.absorbed);
    deposition.power += this.level.value;
    for (let i = 0; i < mesh.points; i++) {
      const perWatt = (1e17 * profiles.electronTemperature[i]) / (32.7 * profiles.density[i] * mesh.radius);
      deposition.current[i] += (this.efficiency * perWatt * this.absorbed[i]) / mesh.cellCurrent(i, 1);
    }
  }
}
