// Ions that slow down where they are born: Stix, Plasma Phys. 14, 367 (1972); Mikkelsen and Singer, Nucl.
// Technol./Fusion 4, 237 (1983).
import { Vector } from '../../math/arrays';
import { square } from '../../math/scalars';
import { coulombLogarithm } from '../collisions';
import { Deposition } from './source';

const ROOT_3: f64 = 1.7320508075688772;

/** At which ions and electrons take equal shares [eV]. @param drag Σ nⱼZⱼ²/(ne·Aⱼ) */
export function criticalEnergy(mass: f64, te: f64, drag: f64): f64 {
  return 14.8 * mass * te * Math.cbrt(drag * drag);
}

/** On electrons alone [s]. */
export function slowingTime(mass: f64, charge: f64, density: f64, te: f64): f64 {
  return (6.27e14 * mass * te * sqrt(te)) / (square(charge) * density * coulombLogarithm(density, te));
}

/** The ions' share of the birth energy. @param u the root of that energy over the critical one */
export function ionShare(u: f64): f64 {
  if (u < 0.05) return 1 - 0.4 * u * u * u;
  const logarithm = Math.log((1 - u + u * u) / square(1 + u)) / 6;
  return (2 / (u * u)) * (logarithm + (Math.atan((2 * u - 1) / ROOT_3) + Math.PI / 6) / ROOT_3);
}

/** The energy that one kind of fast ion holds in each cell. In a steady state it is P·(1 − φ)·τs/2. */
@final
export class FastIons {
  private readonly accepted: Vector;
  private readonly trial: Vector;

  constructor(points: i32) {
    this.accepted = Vector.of(points);
    this.trial = Vector.of(points);
  }

  /** @param born [W] @param toIons φ @returns the power that the plasma gets in the step */
  slow(deposition: Deposition, i: i32, born: f64, toIons: f64, time: f64, dt: f64): f64 {
    const lifetime = ((1 - toIons) * time) / 2;
    const isSettled = dt == Infinity || lifetime == 0;
    const power = isSettled ? born : (this.accepted[i] + born * dt) / (lifetime + dt);
    this.trial[i] = dt == 0 ? 0 : power * lifetime;
    deposition.fastEnergy[i] += this.trial[i];
    deposition.ionHeat[i] += toIons * power;
    deposition.electronHeat[i] += (1 - toIons) * power;
    return power;
  }

  commit(): void {
    this.accepted.copyFrom(this.trial);
  }
}
