import { Tokamak } from '../machine/tokamak';
import { Vector } from '../math/arrays';
import { BoundedFit } from '../math/boundedFit';
import { Spec } from '../spec/spec';
import { ConductorModel, Equilibrium } from './equilibrium';
import { ShapeConditions } from './shapeConditions';

/** The inverse problem: at each iteration, the coil currents that best hold a shape, with a small cost on them. */
@final
export class ShapeFit extends ConductorModel {
  private readonly conditions: ShapeConditions;
  private readonly fit: BoundedFit;

  constructor(tokamak: Tokamak, spec: Spec) {
    super();
    const conditions = new ShapeConditions(tokamak, spec, NaN);
    const effects = conditions.effects(tokamak.coils);
    this.conditions = conditions;
    this.fit = new BoundedFit(
      effects,
      spec.numbers('lowest'),
      spec.numbers('highest'),
      spec.numbers('costs'),
    );
  }

  respond(equilibrium: Equilibrium, currents: Vector): void {
    this.fit.solve(this.conditions.measure(equilibrium), currents);
  }
}
