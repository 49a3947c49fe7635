import { Vector } from '../../math/arrays';
import { intervalOf, square } from '../../math/scalars';
import { Spec } from '../../spec/spec';
import { Waveform } from '../../spec/waveforms';
import { Mesh } from '../mesh';

const SAMPLES = 8;

/** A density ∝ max(0, 1 − ((ρ − position)/halfWidth)²)^degree. */
@final
export class RadialShape {
  private readonly position: Waveform;
  private readonly halfWidth: Waveform;
  private readonly degree: Waveform;
  private readonly means: Vector;
  /** The three as they were when `means` was made. */
  private readonly sampled: Vector = Vector.of(3);

  constructor(
    spec: Spec,
    private readonly mesh: Mesh,
  ) {
    this.position = spec.waveform('position');
    this.halfWidth = spec.waveform('halfWidth');
    this.degree = spec.waveform('degree');
    this.means = Vector.of(mesh.points);
  }

  /** Its mean in each cell. */
  density(): Vector {
    const sampled = this.sampled;
    const position = this.position.value;
    const halfWidth = this.halfWidth.value;
    const degree = this.degree.value;
    if (sampled[0] != position || sampled[1] != halfWidth || sampled[2] != degree) {
      sampled[0] = position;
      sampled[1] = halfWidth;
      sampled[2] = degree;
      this.sample(position, halfWidth, degree);
    }
    return this.means;
  }

  /** Shares a total among the cells. */
  spread(total: f64, cells: Vector): void {
    const density = this.density();
    const volume = this.mesh.volume;
    const scale = total / density.dot(volume);
    for (let i = 0; i < cells.length; i++) cells[i] += scale * density[i] * volume[i];
  }

  /** The edge's cell, whose values are given, takes nothing. */
  private sample(position: f64, halfWidth: f64, degree: f64): void {
    const means = this.means;
    const faces = this.mesh.faceRho;
    let total: f64 = 0;
    for (let i = 0; i < means.length - 1; i++) {
      const inner = i > 0 ? faces[i - 1] : 0;
      const from = max(inner, position - halfWidth);
      const step = (min(faces[i], position + halfWidth) - from) / SAMPLES;
      let sum: f64 = 0;
      for (let k = 0; k < SAMPLES && step > 0; k++) {
        const rho = from + (k + 0.5) * step;
        sum += 2 * rho * step * Math.pow(1 - square((rho - position) / halfWidth), degree);
      }
      means[i] = sum / (square(faces[i]) - square(inner));
      total += means[i];
    }
    if (!(total > 1e-200)) means[intervalOf(this.mesh.rho, position)] = 1;
  }
}
