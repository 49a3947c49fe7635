import { Drive } from '../circuits/drives';
import { Vector } from '../math/arrays';
import { Discharge } from './discharge';

/** The equilibrium takes up its own compression by halves, so it needs a few instants to settle. */
const INSTANTS = 4;

/**
 * Shows how the discharge answers impulses. A channel is a conductor, or after those an equation of the
 * plasma's current. Probing changes the discharge, so the caller saves and restores its memory.
 */
@final
export class Prober {
  /** The resistive voltage in each channel, at which its flux decays [V]. */
  readonly drops: Vector;

  constructor(private readonly discharge: Discharge) {
    this.drops = Vector.of(discharge.equilibrium.currents.length + discharge.plasma.unknowns.length);
    discharge.openLoop();
  }

  /** @param amount of flux [Wb], or of current [A] in a coil whose current is prescribed */
  probe(channel: i32, amount: f64): bool {
    const discharge = this.discharge;
    const equilibrium = discharge.equilibrium;
    const plasma = discharge.plasma;
    const sign = discharge.sign;
    const tokamak = equilibrium.tokamak;
    const conductors = tokamak.resistance.length;
    if (channel >= conductors) plasma.kick(channel - conductors, sign * amount);
    else if (channel < tokamak.coils && discharge.circuits.drives[channel] == Drive.current)
      discharge.signals[channel] += sign * amount;
    else discharge.circuits.kick(channel, sign * amount);

    for (let i = 0; i < INSTANTS; i++) if (!discharge.passInstant()) return false;
    for (let i = 0; i < conductors; i++)
      this.drops[i] = sign * tokamak.resistance[i] * equilibrium.currents[i];
    for (let i = conductors; i < this.drops.length; i++)
      this.drops[i] = sign * plasma.resistiveDrop(equilibrium, i - conductors);
    return true;
  }
}
