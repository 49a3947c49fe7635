import { Vector } from '../../math/arrays';
import { Spec } from '../../spec/spec';
import { Mesh } from '../mesh';
import { Profiles } from '../profiles';
import { Coefficients, Setting, TransportModel } from './model';

/** Coefficients from tables on ρ. */
@final
export class Given extends TransportModel {
  private readonly electronHeat: Vector;
  private readonly ionHeat: Vector;
  private readonly particles: Vector;
  private readonly velocity: Vector;

  constructor(spec: Spec, mesh: Mesh) {
    super();
    this.electronHeat = spec.at('electronHeat').profile(mesh.faceRho);
    this.ionHeat = spec.at('ionHeat').profile(mesh.faceRho);
    this.particles = spec.at('particles').profile(mesh.faceRho);
    this.velocity = spec.at('velocity').profile(mesh.faceRho);
  }

  update(_profiles: Profiles, _setting: Setting, result: Coefficients): void {
    result.electronHeat.copyFrom(this.electronHeat);
    result.ionHeat.copyFrom(this.ionHeat);
    result.particles.copyFrom(this.particles);
    result.velocity.copyFrom(this.velocity);
  }
}
