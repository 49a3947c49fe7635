import { Vector } from '../math/arrays';
import { mix } from '../math/scalars';

/** A number as it stands at the end of the present step. */
@final
export class Waveform {
  readonly cell: Vector = Vector.of(1);
  /** By a loop that drives it. */
  added: f64 = 0;

  /** NaN while it is not given. */
  @inline get value(): f64 {
    return this.cell[0] + this.added;
  }

  @inline get isGiven(): bool {
    return !isNaN(this.cell[0]);
  }
}

/** Likewise a profile, on the mesh's points. */
@final
export class ProfileWaveform {
  constructor(readonly values: Vector) {}

  get isGiven(): bool {
    return !isNaN(this.values[0]);
  }

  /** Moves a profile a fraction of the way to this one. @returns whether this one is given */
  approach(fraction: f64, profile: Vector): bool {
    if (!this.isGiven) return false;
    for (let i = 0; i < profile.length; i++)
      profile[i] = fraction == 1 ? this.values[i] : mix(profile[i], this.values[i], fraction);
    return true;
  }
}
