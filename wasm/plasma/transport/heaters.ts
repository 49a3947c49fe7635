import { HeaterSlot, MAX_HEATERS } from '../../../src/model/simulation/codes';
import { Matrix, newMatrix, Vector } from '../math/arrays';
import { intervalOf, square } from '../math/scalars';
import { Mesh } from './mesh';

const SAMPLES = 8;

/** External heating: each heater's power density is max(0, 1 − ((ρ − position)/halfWidth)²)^degree. */
@final
export class Heaters {
  /** Into each cell [W]. */
  readonly electronPower: Vector;
  readonly ionPower: Vector;
  total: f64 = 0;
  /** Each heater's mean density in each cell, and the settings that it was made for. */
  private readonly shapes: Matrix;
  private readonly shaped: Vector = Vector.of(MAX_HEATERS * HeaterSlot.count);

  constructor(private readonly mesh: Mesh) {
    this.electronPower = Vector.of(mesh.points);
    this.ionPower = Vector.of(mesh.points);
    this.shapes = newMatrix(MAX_HEATERS, mesh.points);
  }

  /** @param slots the `HeaterSlot`s of each heater */
  update(slots: Vector, count: i32): void {
    const volume = this.mesh.volume;
    this.electronPower.clear();
    this.ionPower.clear();
    this.total = 0;
    for (let h = 0; h < count; h++) {
      const at = h * HeaterSlot.count;
      const shape = this.shapes[h];
      let changed = false;
      for (let i = at + HeaterSlot.position; i <= at + HeaterSlot.degree; i++) {
        changed = changed || this.shaped[i] != slots[i];
        this.shaped[i] = slots[i];
      }
      if (changed)
        this.sample(
          shape,
          slots[at + HeaterSlot.position],
          slots[at + HeaterSlot.halfWidth],
          slots[at + HeaterSlot.degree],
        );
      const power = slots[at + HeaterSlot.power];
      const scale = power / shape.dot(volume);
      const target = slots[at + HeaterSlot.heatsIons] != 0 ? this.ionPower : this.electronPower;
      for (let i = 0; i < shape.length; i++) target[i] += scale * shape[i] * volume[i];
      this.total += power;
    }
  }

  /** The edge's cell, whose temperature is given, takes nothing. */
  private sample(shape: Vector, position: f64, halfWidth: f64, degree: f64): void {
    const faces = this.mesh.faceRho;
    let total: f64 = 0;
    for (let i = 0; i < shape.length - 1; i++) {
      const inner = i > 0 ? faces[i - 1] : 0;
      const from = max(inner, position - halfWidth);
      const step = (min(faces[i], position + halfWidth) - from) / SAMPLES;
      let sum: f64 = 0;
      for (let k = 0; k < SAMPLES && step > 0; k++) {
        const rho = from + (k + 0.5) * step;
        sum += 2 * rho * step * Math.pow(1 - square((rho - position) / halfWidth), degree);
      }
      shape[i] = sum / (square(faces[i]) - square(inner));
      total += shape[i];
    }
    if (!(total > 1e-200)) shape[intervalOf(this.mesh.rho, position)] = 1;
  }
}
