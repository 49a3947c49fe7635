import { Equilibrium } from '../equilibrium/equilibrium';
import { Vector } from '../math/arrays';

/** A sample of the cells will do. */
const STRIDE = 7;

/** How far an equilibrium has come from one that was noted. */
@final
export class Departure {
  private readonly psi: Vector;
  private readonly currents: Vector;
  private axisFlux: f64 = 0;
  private depth: f64 = 0;

  constructor(private readonly equilibrium: Equilibrium) {
    this.psi = Vector.of(equilibrium.grid.size);
    this.currents = Vector.of(equilibrium.grid.size);
  }

  note(): void {
    const equilibrium = this.equilibrium;
    this.psi.copyFrom(equilibrium.psi);
    this.axisFlux = equilibrium.topology.axis.psi;
    this.depth = equilibrium.topology.depth;
    this.currents.copyFrom(equilibrium.nodeCurrents);
  }

  /** The largest change of normalised flux, which shows place and shape, plus the share of the current that has moved. */
  measure(): f64 {
    const equilibrium = this.equilibrium;
    const region = equilibrium.region;
    const topology = equilibrium.topology;
    const stretch = this.depth / topology.depth;
    const level = this.axisFlux - stretch * topology.axis.psi;
    let largest: f64 = 0;
    let moved: f64 = 0;
    for (let i = 0; i < region.count; i += STRIDE) {
      const node = region.node[i];
      largest = max(largest, abs(stretch * equilibrium.psi[node] + level - this.psi[node]));
      moved += abs(equilibrium.nodeCurrents[node] - this.currents[node]);
    }
    return largest / this.depth + (STRIDE * moved) / equilibrium.ip;
  }
}
