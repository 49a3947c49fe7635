import { Vector } from '../../math/arrays';
import { intervalOf, square } from '../../math/scalars';
import { Spec } from '../../spec/spec';
import { Waveform } from '../../spec/waveforms';
import { Mesh } from '../mesh';

const SAMPLES = 8;

/** How a source's density goes with ρ. */
export abstract class RadialShape {
  private readonly means: Vector;
  protected isStale: bool = true;

  constructor(private readonly mesh: Mesh) {
    this.means = Vector.of(mesh.points);
  }

  protected abstract at(rho: f64): f64;
  /** Beyond this distance from `centre` it is as good as zero. */
  protected abstract get centre(): f64;
  protected abstract get reach(): f64;
  /** Sets `isStale` if its waveforms have changed. */
  protected notice(): void {}

  /** Its mean in each cell. */
  density(): Vector {
    this.notice();
    if (this.isStale) this.sample();
    this.isStale = false;
    return this.means;
  }

  /** Shares a total among the cells. */
  spread(total: f64, cells: Vector): void {
    const density = this.density();
    const volume = this.mesh.volume;
    const scale = total / density.dot(volume);
    for (let i = 0; i < cells.length; i++) cells[i] += scale * density[i] * volume[i];
  }

  private sample(): void {
    const means = this.means;
    const faces = this.mesh.faceRho;
    let total: f64 = 0;
    for (let i = 0; i < means.length; i++) {
      const inner = i > 0 ? faces[i - 1] : 0;
      const from = max(inner, this.centre - this.reach);
      const step = (min(faces[i], this.centre + this.reach) - from) / SAMPLES;
      let sum: f64 = 0;
      for (let k = 0; k < SAMPLES && step > 0; k++) {
        const rho = from + (k + 0.5) * step;
        sum += 2 * rho * step * this.at(rho);
      }
      means[i] = sum / (square(faces[i]) - square(inner));
      total += means[i];
    }
    if (!(total > 1e-200)) means[intervalOf(this.mesh.rho, this.centre)] = 1;
  }
}

/** max(0, 1 − ((ρ − position)/halfWidth)²)^degree */
@final
class Parabolic extends RadialShape {
  private readonly position: Waveform;
  private readonly halfWidth: Waveform;
  private readonly degree: Waveform;
  /** The three as they were when it was last sampled. */
  private readonly seen: Vector = Vector.of(3);

  constructor(spec: Spec, mesh: Mesh) {
    super(mesh);
    this.position = spec.waveform('position');
    this.halfWidth = spec.waveform('halfWidth');
    this.degree = spec.waveform('degree');
  }

  protected notice(): void {
    const seen = this.seen;
    if (seen[0] == this.centre && seen[1] == this.reach && seen[2] == this.degree.value) return;
    seen[0] = this.centre;
    seen[1] = this.reach;
    seen[2] = this.degree.value;
    this.isStale = true;
  }

  protected at(rho: f64): f64 {
    return Math.pow(1 - square((rho - this.centre) / this.reach), this.degree.value);
  }
  protected get centre(): f64 {
    return this.position.value;
  }
  protected get reach(): f64 {
    return this.halfWidth.value;
  }
}

/** exp(−|(ρ − centre)/width|^power / power): a Gaussian, or with a power of 1 a decay. */
@final
class Exponential extends RadialShape {
  constructor(
    mesh: Mesh,
    private readonly peak: f64,
    private readonly width: f64,
    private readonly power: f64,
  ) {
    super(mesh);
  }

  protected at(rho: f64): f64 {
    return Math.exp(-Math.pow(abs(rho - this.peak) / this.width, this.power) / this.power);
  }
  protected get centre(): f64 {
    return this.peak;
  }
  protected get reach(): f64 {
    return (16 * this.width) / this.power;
  }
}

export function newShape(spec: Spec, mesh: Mesh): RadialShape {
  if (spec.has('decayLength')) return new Exponential(mesh, 1, spec.number('decayLength'), 1);
  if (spec.has('gaussianWidth'))
    return new Exponential(mesh, spec.number('position'), spec.number('gaussianWidth'), 2);
  return new Parabolic(spec, mesh);
}
