import { FLUX_TABLE_POINTS } from '../../../src/solver/bridge/codes';
import { INTERVALS } from '../equilibrium/fluxFunctions';
import { Solution } from '../equilibrium/solution';
import { Tokamak } from '../machine/tokamak';
import { Floats, Vector } from '../math/arrays';
import { interpolate } from '../math/scalars';

/** The flux on the whole grid, of which stepping keeps only the active part, and the flux functions. */
@final
export class FluxMap {
  /** Without the rows' padding. */
  readonly psi: Floats;
  /** p′, FF′, p, F and q, one after another. */
  readonly tables: Vector = Vector.of(5 * FLUX_TABLE_POINTS);
  private readonly nodeCurrents: Floats;
  private readonly flux: Floats;
  private readonly artificialFlux: Vector;

  constructor(readonly tokamak: Tokamak) {
    const grid = tokamak.grid;
    this.psi = Floats.of(grid.points * grid.points);
    this.nodeCurrents = Floats.of(grid.size);
    this.flux = Floats.of(grid.size);
    this.artificialFlux = Vector.of(grid.size);
  }

  write(solution: Solution): void {
    const tokamak = this.tokamak;
    const grid = tokamak.grid;
    const equilibrium = solution.equilibrium;
    const sign = solution.sign;
    for (let i = 0; i < grid.size; i += 4) this.nodeCurrents.setQuad(i, equilibrium.nodeCurrents.narrowed(i));
    tokamak.poisson.solve(this.nodeCurrents, this.flux);
    tokamak.conductorFlux.spread(equilibrium.currents, tokamak.allQuads, this.flux);
    this.artificialFlux.clear();
    equilibrium.addArtificialFlux(equilibrium.radialField, equilibrium.verticalField, this.artificialFlux);
    for (let row = 0; row < grid.points; row++) {
      for (let i = 0, node = row * grid.stride; i < grid.points; i++, node++) {
        this.psi[row * grid.points + i] = (sign * (this.artificialFlux[node] + this.flux[node])) as f32;
      }
    }

    const functions = equilibrium.functions;
    const n = FLUX_TABLE_POINTS;
    for (let i = 0; i < n; i++) {
      const at = (i * INTERVALS) / (n - 1);
      this.tables[i] = sign * functions.pprime[at];
      this.tables[n + i] = sign * functions.ffprime[at];
      this.tables[2 * n + i] = functions.pressure[at];
      this.tables[3 * n + i] = copysign(functions.f[at], solution.fieldSign);
      this.tables[4 * n + i] = interpolate(
        solution.surfaces.psiNorm,
        solution.surfaces.q,
        (at as f64) / INTERVALS,
      );
    }
  }
}
