import { ConductorModel, Equilibrium } from '../equilibrium/equilibrium';
import { ShapeConditions } from '../equilibrium/shapeConditions';
import { Matrix, newMatrix, Vector } from '../math/arrays';
import { BoundedFit } from '../math/boundedFit';
import { Spec } from '../spec/spec';
import { Circuits } from './circuits';

/** More current deepens the flux, whose mean cannot change: the boundary takes about this share of the deepening. */
const INNER_FLUX: f64 = 0.4;

/**
 * The inverse problem within a discharge: the least change of the coils' currents that gives a shape and keeps the
 * boundary's flux. The wall answers that change, and the plasma's, as in one implicit step as long as their ramp.
 */
@final
export class ShapeChange extends ConductorModel {
  private readonly conditions: ShapeConditions;
  private readonly fit: BoundedFit;
  /** Of every conductor on each misfit. */
  private readonly effects: Matrix;
  /** All the currents that go with one ampere more in a coil. */
  private readonly answers: Matrix;
  /** How far each coil is from the current that it should stay near: at the start, and in the fit. */
  private readonly firstOffsets: Vector;
  private readonly offsets: Vector;
  private readonly firstCurrents: Vector;
  private readonly firstLinkage: Vector;
  private readonly linkageChange: Vector;
  private readonly trial: Vector;

  constructor(
    equilibrium: Equilibrium,
    private readonly circuits: Circuits,
    spec: Spec,
  ) {
    super();
    const tokamak = equilibrium.tokamak;
    const count = tokamak.resistance.length;
    const topology = equilibrium.topology;
    const gain = abs(spec.number('plasmaCurrent')) / equilibrium.ip - 1;
    const conditions = new ShapeConditions(
      tokamak,
      spec,
      topology.boundary.psi - INNER_FLUX * topology.depth * gain,
    );
    const effects = conditions.effects(count);
    const answers = newMatrix(tokamak.coils, count);
    const screened = newMatrix(tokamak.coils, effects[0].length);
    circuits.beginPerturbation(1 / spec.number('rampTime'));
    for (let c = 0; c < tokamak.coils; c++) {
      circuits.screen(tokamak.inductance[c], answers[c]);
      answers[c][c] += 1;
      for (let i = 0; i < count; i++) screened[c].addScaled(answers[c][i], effects[i]);
    }
    this.conditions = conditions;
    this.effects = effects;
    this.answers = answers;
    this.fit = new BoundedFit(
      screened,
      spec.numbers('lowest'),
      spec.numbers('highest'),
      spec.numbers('costs'),
    );
    this.firstOffsets = spec.numbers('offsets');
    this.offsets = spec.numbers('offsets');
    this.firstCurrents = equilibrium.currents.clone();
    this.firstLinkage = equilibrium.plasmaLinkage.clone();
    this.linkageChange = Vector.of(count);
    this.trial = Vector.of(count);
  }

  respond(equilibrium: Equilibrium, currents: Vector): void {
    const misfit = this.conditions.measure(equilibrium);
    this.linkageChange.combine(1, equilibrium.plasmaLinkage, -1, this.firstLinkage);
    this.writeCurrents(this.trial);
    for (let i = 0; i < currents.length; i++) misfit.addScaled(this.trial[i] - currents[i], this.effects[i]);
    this.fit.solve(misfit, this.offsets);
    this.writeCurrents(currents);
  }

  private writeCurrents(currents: Vector): void {
    this.circuits.screen(this.linkageChange, currents);
    currents.addScaled(1, this.firstCurrents);
    for (let c = 0; c < this.offsets.length; c++)
      currents.addScaled(this.offsets[c] - this.firstOffsets[c], this.answers[c]);
  }
}
