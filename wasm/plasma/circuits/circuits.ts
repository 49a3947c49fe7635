import { ConductorModel, Equilibrium } from '../equilibrium/equilibrium';
import { Tokamak } from '../machine/tokamak';
import { Vector } from '../math/arrays';
import { History, TimeStep } from '../math/history';
import { Drive } from './drives';
import { Modes } from './modes';

/** Something that adds to the coils' signals inside the implicit step. */
export abstract class Regulator {
  abstract addTo(equilibrium: Equilibrium, signals: Vector): void;
}

/** What turns the commands in `Circuits.applied` into what the coils get, and solves the circuits with that. */
export abstract class Power {
  abstract drive(plasmaLinkage: Vector, currents: Vector): void;
}

/** dΛ/dt + R·I = V for every coil and wall segment, where Λ = M·I + the plasma's flux. */
@final
export class Circuits extends ConductorModel {
  readonly modes: Modes;
  /** Each coil's amperes or volts at the step's end: as asked, and with the regulators' part. */
  readonly signals: Vector;
  readonly applied: Vector;
  readonly regulators: Array<Regulator> = [];
  /** Without any, the coils get what they are asked for. */
  supplies: Power | null = null;
  /** Voltages of a disturbance, in any conductor. */
  readonly pushes: Vector;
  /** Λ [Wb] */
  readonly linkage: History;
  private rate: f64 = 0;
  /** The factor on this step's voltages; 0 in a perturbation, which leaves the signals as they are. */
  private voltageWeight: f64 = 0;
  private readonly baseCurrents: Vector;
  private readonly basePlasmaLinkage: Vector;
  private readonly lastApplied: Vector;
  private readonly lastPushes: Vector;
  private readonly forcing: Vector;
  private readonly voltages: Vector;

  constructor(
    private readonly tokamak: Tokamak,
    readonly drives: Vector,
  ) {
    super();
    const n = tokamak.resistance.length;
    this.modes = new Modes(tokamak, drives);
    this.signals = Vector.of(tokamak.coils);
    this.applied = Vector.of(tokamak.coils);
    this.lastApplied = Vector.of(tokamak.coils);
    this.linkage = new History(n);
    this.baseCurrents = Vector.of(n);
    this.basePlasmaLinkage = Vector.of(n);
    this.pushes = Vector.of(n);
    this.lastPushes = Vector.of(n);
    this.forcing = Vector.of(n);
    this.voltages = Vector.of(n);
  }

  /** Accepts a state, from which the next step starts. */
  commit(currents: Vector, plasmaLinkage: Vector): void {
    const linkage = this.voltages;
    for (let i = 0; i < linkage.length; i++)
      linkage[i] = this.tokamak.inductance[i].dot(currents) + plasmaLinkage[i];
    this.linkage.push(linkage);
    this.baseCurrents.copyFrom(currents);
    this.basePlasmaLinkage.copyFrom(plasmaLinkage);
    this.lastApplied.copyFrom(this.applied);
    this.lastPushes.copyFrom(this.pushes);
  }

  /** A voltage holds for its whole step. Differencing its integral like Λ keeps a jump from lagging. */
  begin(step: TimeStep): void {
    this.rate = step.rate;
    this.voltageWeight = step.rate * step.length;
    this.forcing.combine(-step.lag, this.linkage.last, step.lag, this.linkage.before);
    for (let i = 0; i < this.forcing.length; i++)
      this.forcing[i] -= this.tokamak.resistance[i] * this.baseCurrents[i];
    for (let i = 0; i < this.tokamak.coils; i++)
      this.forcing[i] += step.lag * step.previous * this.lastApplied[i];
    this.forcing.addScaled(this.voltageWeight, this.pushes);
    this.forcing.addScaled(step.lag * step.previous, this.lastPushes);
  }

  /** Adds to the flux that a conductor links [Wb], as an impulse of voltage would. */
  kick(conductor: i32, flux: f64): void {
    this.basePlasmaLinkage[conductor] += flux;
  }

  /** From here to the next `begin`, currents answer a change of the plasma that grows at this rate. */
  beginPerturbation(rate: f64): void {
    this.rate = rate;
    this.voltageWeight = 0;
    this.forcing.clear();
  }

  respond(equilibrium: Equilibrium, currents: Vector): void {
    if (this.voltageWeight != 0) {
      this.applied.copyFrom(this.signals);
      for (let i = 0; i < this.regulators.length; i++) this.regulators[i].addTo(equilibrium, this.applied);
      const supplies = this.supplies;
      if (supplies) return supplies.drive(equilibrium.plasmaLinkage, currents);
    }
    this.solve(equilibrium.plasmaLinkage, currents);
  }

  /** The currents that go with the applied signals and this plasma flux. */
  solve(plasmaLinkage: Vector, currents: Vector): void {
    const voltages = this.voltages;
    currents.copyFrom(this.baseCurrents);
    voltages.combine(-this.rate, plasmaLinkage, this.rate, this.basePlasmaLinkage);
    voltages.addScaled(1, this.forcing);
    for (let i = 0; i < this.tokamak.coils && this.voltageWeight != 0; i++) {
      if (this.drives[i] != Drive.current) {
        voltages[i] += this.voltageWeight * this.applied[i];
      } else if (this.applied[i] != currents[i]) {
        voltages.addScaled(this.rate * (currents[i] - this.applied[i]), this.tokamak.inductance[i]);
        currents[i] = this.applied[i];
      }
    }
    this.modes.addResponse(this.rate, voltages, currents);
  }

  /** The currents that one more unit of a coil's command makes in this substep. */
  answerCommand(coil: i32, currents: Vector): void {
    if (this.drives[coil] == Drive.current) {
      this.screen(this.tokamak.inductance[coil], currents);
      currents[coil] = 1;
      return;
    }
    this.voltages.clear();
    this.voltages[coil] = this.voltageWeight;
    currents.clear();
    this.modes.addResponse(this.rate, this.voltages, currents);
  }

  /** The currents that a small extra plasma flux induces at the present rate. */
  screen(plasmaLinkage: Vector, currents: Vector): void {
    currents.clear();
    this.modes.addResponse(this.rate, plasmaLinkage, currents);
    currents.scale(-this.rate);
  }
}
