import { FLUX_TABLE_POINTS } from '../../../src/solver/bridge/codes';
import { INTERVALS } from '../equilibrium/fluxFunctions';
import { Solution } from '../equilibrium/solution';
import { Tokamak } from '../machine/tokamak';
import { Floats, Vector } from '../math/arrays';
import { interpolate, mix } from '../math/scalars';

/** What a flux map is made of. The map is linear in all of it. */
@final
export class FluxSources {
  readonly nodeCurrents: Floats;
  readonly currents: Vector;
  radialField: f64 = 0;
  verticalField: f64 = 0;
  /** p′, FF′, p, F and q, one after another, with the caller's signs. */
  readonly tables: Vector = Vector.of(5 * FLUX_TABLE_POINTS);

  constructor(tokamak: Tokamak) {
    this.nodeCurrents = Floats.of(tokamak.grid.size);
    this.currents = Vector.of(tokamak.resistance.length);
  }

  take(solution: Solution): void {
    const equilibrium = solution.equilibrium;
    const functions = equilibrium.functions;
    const surfaces = solution.surfaces;
    const from = equilibrium.nodeCurrents;
    const to = this.nodeCurrents;
    for (let i = 0, n = to.length; i < n; i += 4) to.setQuad(i, from.narrowed(i));
    this.currents.copyFrom(equilibrium.currents);
    this.radialField = equilibrium.radialField;
    this.verticalField = equilibrium.verticalField;

    const n = FLUX_TABLE_POINTS;
    for (let i = 0; i < n; i++) {
      const at = (i * INTERVALS) / (n - 1);
      this.tables[i] = solution.sign * functions.pprime[at];
      this.tables[n + i] = solution.sign * functions.ffprime[at];
      this.tables[2 * n + i] = functions.pressure[at];
      this.tables[3 * n + i] = copysign(functions.f[at], solution.fieldSign);
      this.tables[4 * n + i] = interpolate(surfaces.psiNorm, surfaces.q, (at as f64) / INTERVALS);
    }
  }

  /** Goes back toward earlier ones, until only a share of the change is left. */
  recede(earlier: FluxSources, share: f64): void {
    this.nodeCurrents.combine(share, this.nodeCurrents, 1 - share, earlier.nodeCurrents);
    this.currents.combine(share, this.currents, 1 - share, earlier.currents);
    this.tables.combine(share, this.tables, 1 - share, earlier.tables);
    this.radialField = mix(earlier.radialField, this.radialField, share);
    this.verticalField = mix(earlier.verticalField, this.verticalField, share);
  }
}
