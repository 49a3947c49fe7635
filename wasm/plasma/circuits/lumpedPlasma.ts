import { Equilibrium } from '../equilibrium/equilibrium';
import { ProfileShape } from '../equilibrium/fixedShape';
import { TWO_PI } from '../math/scalars';
import { Circuits } from './circuits';
import { InductivePlasma } from './inductivePlasma';

/**
 * One circuit with fixed profile shapes: Σ wᵢ d(2πψᵢ)/dt + R·Ip = 0, where wᵢ is the fraction of the current
 * at the fixed node i. The one unknown is Ip.
 */
@final
export class LumpedPlasma extends InductivePlasma {
  constructor(
    circuits: Circuits,
    equilibrium: Equilibrium,
    readonly shape: ProfileShape,
    public resistance: f64,
  ) {
    super(circuits, equilibrium, 1);
  }

  start(equilibrium: Equilibrium): void {
    this.unknowns[0] = equilibrium.ip;
    super.start(equilibrium);
  }

  newTwin(equilibrium: Equilibrium): InductivePlasma {
    return new LumpedPlasma(this.circuits, equilibrium, new ProfileShape(), this.resistance);
  }

  protected adopt(_source: InductivePlasma, base: Equilibrium): void {
    this.shape.pprime.copyFrom(base.functions.pprime);
    this.shape.ffprime.copyFrom(base.functions.ffprime);
    this.unknowns[0] = base.ip;
  }

  prepare(equilibrium: Equilibrium): void {
    this.shape.impose(equilibrium, this.unknowns[0]);
  }

  protected measure(equilibrium: Equilibrium): void {
    const region = equilibrium.region;
    let sum: f64 = 0;
    for (let i = 0, n = region.count; i < n; i++) {
      const node = region.node[i];
      sum += equilibrium.nodeCurrents[node] * (this.rate * equilibrium.field[node] - this.pastFlux[node]);
    }
    this.residuals[0] = (TWO_PI * sum) / equilibrium.ip + this.resistance * equilibrium.ip;
    this.perVolt[0] = -1;
  }

  resistiveDrop(equilibrium: Equilibrium, _equation: i32): f64 {
    return this.resistance * equilibrium.ip;
  }

  protected basisCurrent(equilibrium: Equilibrium, _unknown: i32, cell: i32): f64 {
    return equilibrium.nodeCurrents[equilibrium.region.node[cell]] / equilibrium.ip;
  }

  protected linearise(equilibrium: Equilibrium): void {
    const region = equilibrium.region;
    let sum: f64 = 0;
    for (let i = 0; i < region.count; i++)
      sum += this.basisCurrent(equilibrium, 0, i) * this.responses[0][region.node[i]];
    this.inductive[0][0] = TWO_PI * sum;
    this.resistive[0][0] = this.resistance;
  }
}
