import { Control, HeaterSlot, Imposed, MAX_HEATERS } from '../../../src/model/simulation/codes';
import { Matrix, newMatrix, Vector } from '../math/arrays';
import { mix } from '../math/scalars';

/** What the caller writes before each step. */
@final
export class Controls {
  readonly values: Vector = Vector.of(Control.count);
  readonly heaters: Vector = Vector.of(MAX_HEATERS * HeaterSlot.count);
  readonly signals: Vector;
  readonly imposed: Matrix;

  constructor(coils: i32, profilePoints: i32) {
    this.signals = Vector.of(coils);
    this.imposed = newMatrix(Imposed.count, profilePoints);
  }

  get heaterCount(): i32 {
    return this.values[Control.heaters] as i32;
  }

  imposes(profile: Imposed): bool {
    return !isNaN(this.imposed[profile][0]);
  }

  /** Moves values a fraction of the way to an imposed profile. @returns whether there is one */
  approach(profile: Imposed, fraction: f64, values: Vector): bool {
    if (!this.imposes(profile)) return false;
    const target = this.imposed[profile];
    for (let i = 0; i < values.length; i++)
      values[i] = fraction == 1 ? target[i] : mix(values[i], target[i], fraction);
    return true;
  }
}
