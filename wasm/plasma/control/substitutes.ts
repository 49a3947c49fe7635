import { Drive } from '../circuits/drives';
import { Tokamak } from '../machine/tokamak';
import { Vector } from '../math/arrays';
import { distance, square } from '../math/scalars';

/** Coils whose push is less than this fraction of their push across it cannot steer the plasma. */
export const LEAST_AUTHORITY: f64 = 0.3;
/** Nor can those that push less than this fraction as hard as the machine's strongest coil does either way. */
const LEAST_STRENGTH: f64 = 0.02;

/** Single coils and pairs that push the plasma one way and not the other, the strongest per ampere-turn first. */
@final
export class Substitutes {
  /** Per ampere-turn of each coil; zero for a passive one. */
  private readonly along: Vector;
  private readonly across: Vector;
  private weakest: f64 = 0;
  private lastStrength: f64 = Infinity;

  /** @param along, across each conductor's force per ampere */
  constructor(
    private readonly tokamak: Tokamak,
    drives: Vector,
    along: Vector,
    across: Vector,
  ) {
    this.along = Vector.of(tokamak.coils);
    this.across = Vector.of(tokamak.coils);
    for (let i = 0; i < tokamak.coils; i++) {
      if (drives[i] == Drive.passive) continue;
      this.along[i] = along[i] / tokamak.conductors[i].turns;
      this.across[i] = across[i] / tokamak.conductors[i].turns;
      this.weakest = max(this.weakest, LEAST_STRENGTH * distance(this.along[i], this.across[i]));
    }
  }

  /** Writes the next choice's amperes in each coil. @returns whether there is one */
  next(pattern: Vector): bool {
    const along = this.along;
    const across = this.across;
    let best = this.weakest;
    for (let i = 0; i < along.length; i++) {
      for (let j = 0; j <= i; j++) {
        // A pair's currents are weighted to cancel their push across.
        const norm = distance(across[i], across[j]);
        const first = i == j ? 1 : across[j] / norm;
        const second = i == j ? 0 : -across[i] / norm;
        const isUsable = i == j ? square(across[i]) < square(along[i]) : min(abs(first), abs(second)) > 0.1;
        const strength = abs(first * along[i] + second * along[j]);
        if (!(isUsable && strength > best && strength < this.lastStrength)) continue;
        best = strength;
        pattern.clear();
        pattern[i] += first / this.tokamak.conductors[i].turns;
        pattern[j] += second / this.tokamak.conductors[j].turns;
      }
    }
    this.lastStrength = best;
    return best > this.weakest;
  }
}
