import { Vector } from '../../math/arrays';
import { clamp, ELECTRON_VOLT } from '../../math/scalars';
import { Spec } from '../../spec/spec';
import { Ions } from '../ions';
import { Mesh } from '../mesh';
import { PROTON_MASS } from '../models/model';
import { Profiles } from '../profiles';
import { criticalEnergy, FastIons, ionShare, slowingTime } from './fastIons';
import { newShape, RadialShape } from './radialShape';
import { Deposition, Source } from './source';

/** The share of a beam's current that the electrons' return current leaves: Start and Cordey, Phys. Fluids 23, 1477. */
function unshielded(inverseAspect: f64, z: f64): f64 {
  const trapping = (1.55 + 0.85 / z) * sqrt(inverseAspect) - (0.2 + 1.55 / z) * inverseAspect;
  return 1 - (1 - trapping) / z;
}

/** A neutral beam of one energy, absorbed in a given shape. It heats, fuels, drives current and holds pressure. */
@final
export class Beam extends Source {
  /** [eV] */
  private readonly energy: f64;
  /** The speed along the plasma current, over the whole. */
  private readonly pitch: f64;
  private readonly mass: f64;
  private readonly shape: RadialShape;
  private readonly born: Vector;
  private readonly fast: FastIons;

  constructor(
    spec: Spec,
    private readonly mesh: Mesh,
    private readonly ions: Ions,
  ) {
    super();
    this.level = spec.waveform('power');
    this.energy = spec.number('energy');
    this.pitch = spec.number('pitch');
    this.mass = spec.number('mass');
    this.shape = newShape(spec, mesh);
    this.born = Vector.of(mesh.points);
    this.fast = new FastIons(mesh.points);
  }

  addTo(deposition: Deposition, profiles: Profiles, dt: f64): void {
    const mesh = this.mesh;
    const speed = sqrt((2 * ELECTRON_VOLT * this.energy) / (this.mass * PROTON_MASS));
    this.born.clear();
    if (this.level.value > 0) this.shape.spread(this.level.value, this.born);
    for (let i = 0; i < mesh.points; i++) {
      const te = profiles.electronTemperature[i];
      const z = profiles.effectiveCharge[i];
      const u = sqrt(this.energy / criticalEnergy(this.mass, te, this.ions.drag[i]));
      const time = slowingTime(this.mass, 1, profiles.density[i], te);
      const slowed = this.fast.slow(deposition, i, this.born[i], ionShare(u), time, dt);
      deposition.power += this.born[i];
      deposition.particles[i] += this.born[i] / (ELECTRON_VOLT * this.energy);
      if (slowed == 0) continue;

      const y = (0.8 * z) / this.mass;
      const survival = (u * u * u) / (4 + 3 * y + u * u * (u + 1.39 + 0.61 * Math.pow(y, 0.7)));
      const fastCurrent = (slowed / (mesh.volume[i] * this.energy)) * time * speed * this.pitch * survival;
      const inverseAspect = clamp(mesh.minorRadius[i] / mesh.majorRadius[i], 0, 0.9);
      deposition.current[i] += fastCurrent * unshielded(inverseAspect, z) * sqrt(mesh.fieldSquared[i]);
    }
  }

  commit(): void {
    this.fast.commit();
  }
}
