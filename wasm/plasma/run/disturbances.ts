import { Circuits } from '../circuits/circuits';
import { Motion } from '../control/motion';
import { Tokamak } from '../machine/tokamak';
import { Vector } from '../math/arrays';
import { Spec } from '../spec/spec';

/** A displacement takes this many growth times, unless its duration is given. */
const SUDDEN: f64 = 0.05;

@final
class Disturbance {
  readonly time: f64;
  duration: f64;
  /** The share of the temperatures that is left, and the rise of the axis [m]. */
  readonly remaining: f64;
  readonly height: f64;

  constructor(spec: Spec, timeStep: f64) {
    this.time = spec.number('time');
    this.duration = spec.numberOr('duration', spec.has('height') ? NaN : timeStep);
    this.remaining = 1 - spec.numberOr('share', 0);
    this.height = spec.numberOr('height', 0);
  }

  /** How much of it falls within a substep. */
  shareIn(time: f64, length: f64): f64 {
    const overlap = min(time + length, this.time + this.duration) - max(time, this.time);
    return overlap > 1e-6 * min(length, this.duration) ? overlap / this.duration : 0;
  }
}

/** Upsets that test a controller: a loss of pressure, and a vertical displacement along the unstable mode. */
@final
export class Disturbances {
  /** The factor on the temperatures in this substep. */
  cooling: f64 = 1;
  /** The substep's length over the longest that resolves them. */
  difficulty: f64 = 0;
  private readonly each: Array<Disturbance> = [];
  private readonly currents: Vector;

  constructor(
    list: Spec,
    timeStep: f64,
    private readonly tokamak: Tokamak,
    private readonly circuits: Circuits,
    private readonly motion: Motion,
  ) {
    this.currents = Vector.of(tokamak.resistance.length);
    for (let i = 0; i < list.count; i++) this.each.push(new Disturbance(list.item(i), timeStep));
  }

  /** Before the circuits begin the substep. */
  begin(time: f64, length: f64): void {
    this.cooling = 1;
    this.difficulty = 0;
    if (this.each.length > 0) this.circuits.pushes.clear();
    const rate = max(this.motion.growthRate, this.each.length > 0 ? this.motion.slowRate : 0);
    for (let i = 0; i < this.each.length; i++) {
      const upset = this.each[i];
      if (isNaN(upset.duration) && time + length > upset.time) upset.duration = SUDDEN / rate;
      const share = upset.shareIn(time, length);
      if (share == 0) continue;
      this.difficulty = max(this.difficulty, min(2, length / upset.duration));
      this.cooling *= Math.pow(upset.remaining, share);
      if (upset.height != 0) this.push((share * upset.height) / length, rate);
    }
  }

  /** Gives each conductor the flux that it would link, had the plasma drifted there at this rate. */
  private push(speed: f64, rate: f64): void {
    const circuits = this.circuits;
    const motion = this.motion;
    const ideal = motion.stiffness(Infinity);
    const size = (speed * (ideal - motion.drive)) / (ideal - motion.stiffness(rate));
    circuits.beginPerturbation(rate);
    circuits.screen(motion.coupling, this.currents);
    for (let i = 0; i < this.currents.length; i++)
      circuits.pushes[i] += size * (this.tokamak.inductance[i].dot(this.currents) + motion.coupling[i]);
  }
}
