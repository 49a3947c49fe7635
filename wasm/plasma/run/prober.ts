import { Drive } from '../circuits/drives';
import { Vector } from '../math/arrays';
import { Discharge } from './discharge';

/** The equilibrium takes up its own compression by halves, so it needs a few instants to settle. */
const INSTANTS = 4;

/**
 * Shows how the discharge answers impulses. A channel is a conductor, or after those an equation of the
 * plasma's current, or last the pressure. Probing changes the discharge, so the caller saves and restores its memory.
 */
@final
export class Prober {
  /** The resistive voltage in each channel, at which its flux decays [V]. */
  readonly drops: Vector;
  /** The flux that each coil links [Wb]. */
  readonly linkages: Vector;

  constructor(private readonly discharge: Discharge) {
    this.drops = Vector.of(discharge.equilibrium.currents.length + discharge.plasma.unknowns.length);
    this.linkages = Vector.of(discharge.signals.length);
    discharge.openLoop();
  }

  /** @param amount of flux [Wb], of current [A] in a coil whose current is prescribed, or a share of the pressure */
  probe(channel: i32, amount: f64): bool {
    const discharge = this.discharge;
    const equilibrium = discharge.equilibrium;
    const plasma = discharge.plasma;
    const sign = discharge.sign;
    const tokamak = equilibrium.tokamak;
    const conductors = tokamak.resistance.length;
    let heating: f64 = 1;
    if (channel == this.drops.length) heating += amount;
    else if (channel >= conductors) plasma.kick(channel - conductors, sign * amount);
    else if (channel < tokamak.coils && discharge.circuits.drives[channel] == Drive.current)
      discharge.signals[channel] += sign * amount;
    else discharge.circuits.kick(channel, sign * amount);

    for (let i = 0; i < INSTANTS; i++) if (!discharge.passInstant(i == 0 ? heating : 1)) return false;
    for (let i = 0; i < conductors; i++)
      this.drops[i] = sign * tokamak.resistance[i] * equilibrium.currents[i];
    for (let i = conductors; i < this.drops.length; i++)
      this.drops[i] = sign * plasma.resistiveDrop(equilibrium, i - conductors);
    for (let i = 0; i < tokamak.coils; i++) this.linkages[i] = sign * discharge.circuits.linkage.last[i];
    return true;
  }
}
