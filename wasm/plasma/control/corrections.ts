import { Regulator } from '../circuits/circuits';
import { Drive } from '../circuits/drives';
import { Equilibrium } from '../equilibrium/equilibrium';
import { Vector } from '../math/arrays';
import { mix } from '../math/scalars';

/** What the user's own controllers add to the signals. Like those, a current ramps through its step. */
@final
export class Corrections extends Regulator {
  private readonly accepted: Vector;
  private readonly trial: Vector;

  /** @param wanted for the end of the step: amperes per turn, or volts */
  constructor(
    private readonly wanted: Vector,
    private readonly drives: Vector,
    private readonly sign: f64,
  ) {
    super();
    this.accepted = Vector.of(wanted.length);
    this.trial = Vector.of(wanted.length);
  }

  begin(approach: f64): void {
    for (let i = 0; i < this.trial.length; i++) {
      const wanted = this.sign * this.wanted[i];
      const ramps = this.drives[i] == Drive.current && approach < 1;
      this.trial[i] = ramps ? mix(this.accepted[i], wanted, approach) : wanted;
    }
  }

  addTo(_equilibrium: Equilibrium, signals: Vector): void {
    signals.addScaled(1, this.trial);
  }

  commit(): void {
    this.accepted.copyFrom(this.trial);
  }
}
