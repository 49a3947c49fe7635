import { Equilibrium } from '../equilibrium/equilibrium';
import { History, TimeStep } from '../math/history';

/** What a stride aims at: the relative misses of the flux by a parabola and by a line, and of the profiles by a line. */
const PARABOLA_MISS: f64 = 3e-5;
const LINE_MISS: f64 = 2e-4;
const PROFILE_MISS: f64 = 4e-3;

/** Predicts the flux at a substep's end. By how much that misses tells the error in time. */
@final
export class Prediction {
  /** Of the last solution by a straight line, relative to the plasma's flux. */
  miss: f64 = 0;
  private readonly estimates: History;

  constructor(
    private readonly equilibrium: Equilibrium,
    private readonly step: TimeStep,
  ) {
    this.estimates = new History(equilibrium.grid.size);
  }

  /** Takes the present flux as the whole past. */
  start(): void {
    this.estimates.reset(this.equilibrium.psi);
  }

  /** Sets the equilibrium's trial flux. */
  apply(curved: bool): void {
    this.estimates.extrapolate(this.step, curved, this.equilibrium.psi);
  }

  /** Once the substep is solved. */
  compare(): void {
    this.miss = this.missOf(false);
  }

  commit(): void {
    this.estimates.push(this.equilibrium.psi);
    this.equilibrium.addStep(this.estimates.last);
  }

  /**
   * The substep's length over the longest that would be accurate. The circuits and the current are of second order in time.
   * @param isFirstOrder whether loops or transport act on them
   */
  roughness(isFirstOrder: bool, profileMiss: f64): f64 {
    const step = this.step;
    if (step.beforePrevious == 0) return Infinity;
    // Each miss is scaled to what it would be after substeps of this one's length.
    const straight = (2 * step.length) / (step.length + step.previous);
    const curved = (3 * step.length * straight) / (step.length + step.previous + step.beforePrevious);
    const second = straight * max(isFirstOrder ? this.miss / LINE_MISS : 0, profileMiss / PROFILE_MISS);
    return max(Math.cbrt((curved * this.missOf(true)) / PARABOLA_MISS), sqrt(second));
  }

  /** Flux is smooth, so a sample of the cells will do. */
  private missOf(curved: bool): f64 {
    const equilibrium = this.equilibrium;
    const region = equilibrium.region;
    const psi = equilibrium.psi;
    const next = equilibrium.anderson.step;
    let largest: f64 = 0;
    for (let i = 0; i < region.count; i += 7) {
      const node = region.node[i];
      const miss = abs(psi[node] + next[node] - this.estimates.extrapolated(this.step, curved, node));
      if (miss > largest) largest = miss;
    }
    return largest / equilibrium.topology.depth;
  }
}
