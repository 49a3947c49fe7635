import { Solution } from '../equilibrium/solution';
import { Tokamak } from '../machine/tokamak';
import { Floats, Vector } from '../math/arrays';
import { FluxSources } from './fluxSources';

/** The flux on the whole grid, of which stepping keeps only the active part. */
@final
export class FluxMap {
  readonly sources: FluxSources;
  /** Without the rows' padding. */
  readonly psi: Floats;
  private readonly flux: Floats;
  private readonly artificialFlux: Vector;

  constructor(readonly tokamak: Tokamak) {
    const grid = tokamak.grid;
    this.sources = new FluxSources(tokamak);
    this.psi = Floats.of(grid.points * grid.points);
    this.flux = Floats.of(grid.size);
    this.artificialFlux = Vector.of(grid.size);
  }

  /** From its sources. @param solution gives the sign, and the artificial fields' origin */
  write(solution: Solution): void {
    const tokamak = this.tokamak;
    const sources = this.sources;
    const points = tokamak.grid.points;
    const flux = this.flux;
    const artificial = this.artificialFlux;
    const psi = this.psi;
    const sign = solution.sign as f32;
    tokamak.poisson.solve(sources.nodeCurrents, flux);
    tokamak.conductorFlux.spread(sources.currents, tokamak.allQuads, flux);
    if (sources.radialField != 0 || sources.verticalField != 0) {
      artificial.clear();
      solution.equilibrium.addArtificialFlux(sources.radialField, sources.verticalField, artificial);
      for (let i = 0; i < flux.length; i += 4)
        flux.setQuad(i, f32x4.add(flux.quad(i), artificial.narrowed(i)));
    }
    for (let row = 0; row < points; row++) {
      const from = flux.from(row * tokamak.grid.stride);
      const to = psi.from(row * points);
      for (let i = 0; i < points; i++) to[i] = sign * from[i];
    }
  }
}
