import { FluxProbe } from '../equilibrium/fluxProbe';
import { Solution } from '../equilibrium/solution';
import { Floats, Matrix, newMatrix, Vector } from '../math/arrays';
import { square, TWO_PI } from '../math/scalars';
import { Motion } from './motion';
import { ShapeTargets } from './shapeTargets';

/**
 * The linear model of slow changes, once the wall's currents have died. Its unknowns are the coils' currents and then
 * the axis's radial and vertical shift. The plasma keeps its flux, and shifts as its measured motions do.
 */
@final
export class ShapeModel {
  /** Per unit of each unknown: the targets' misfits, the flux that each coil links [Wb], and the plasma current. */
  readonly misfits: Matrix;
  readonly linkages: Matrix;
  readonly plasmaCurrents: Vector;
  /** The misfits that the whole plasma current makes. */
  readonly ofPlasma: Vector;
  /** [H] */
  plasmaInductance: f64 = 0;
  private readonly flux: Vector;
  private readonly probe: FluxProbe;
  private readonly nodes: Floats;
  private readonly nodeFlux: Floats;
  private readonly unit: Vector;

  constructor(
    private readonly solution: Solution,
    private readonly targets: ShapeTargets,
  ) {
    const tokamak = solution.equilibrium.tokamak;
    const flux = Vector.of(tokamak.grid.size);
    this.misfits = newMatrix(tokamak.coils + 2, targets.rows);
    this.linkages = newMatrix(tokamak.coils + 2, tokamak.coils);
    this.plasmaCurrents = Vector.of(tokamak.coils + 2);
    this.flux = flux;
    this.probe = new FluxProbe(tokamak.grid, flux);
    this.nodes = Floats.of(tokamak.grid.size);
    this.nodeFlux = Floats.of(tokamak.grid.size);
    this.unit = Vector.of(tokamak.resistance.length);
    this.ofPlasma = Vector.of(targets.rows);
  }

  renew(radial: Motion, vertical: Motion, isCurrentImposed: bool): void {
    const equilibrium = this.solution.equilibrium;
    const tokamak = equilibrium.tokamak;
    const coils = tokamak.coils;
    const ip = equilibrium.ip;
    this.targets.aim();
    this.measurePlasma(equilibrium.nodeCurrents, this.ofPlasma);
    this.plasmaInductance = (TWO_PI * this.flux.dot(equilibrium.nodeCurrents)) / square(ip);
    for (let c = 0; c < coils; c++) {
      // The share by which the plasma current answers an ampere.
      const answer = isCurrentImposed
        ? 0
        : -equilibrium.plasmaLinkage[c] / (this.plasmaInductance * square(ip));
      this.unit.clear();
      this.unit[c] = 1;
      this.nodeFlux.clear();
      tokamak.conductorFlux.spread(this.unit, tokamak.grid.activeQuads, this.nodeFlux);
      this.measureFlux(this.misfits[c]);
      this.misfits[c].addScaled(answer, this.ofPlasma);
      for (let i = 0; i < coils; i++)
        this.linkages[c][i] = tokamak.inductance[c][i] + answer * equilibrium.plasmaLinkage[i];
      this.plasmaCurrents[c] = answer * ip;
    }
    for (let k = coils; k < coils + 2; k++) {
      const motion = k == coils ? radial : vertical;
      this.plasmaCurrents[k] = this.measurePlasma(motion.currentShape, this.misfits[k]);
      for (let i = 0; i < coils; i++) this.linkages[k][i] = motion.coupling[i];
    }
  }

  /** @returns the sum of the currents */
  private measurePlasma(currents: Vector, misfits: Vector): f64 {
    let total: f64 = 0;
    for (let i = 0; i < currents.length; i++) {
      this.nodes[i] = currents[i] as f32;
      total += currents[i];
    }
    this.solution.equilibrium.tokamak.poisson.solve(this.nodes, this.nodeFlux);
    this.measureFlux(misfits);
    return total;
  }

  private measureFlux(misfits: Vector): void {
    const quads = this.solution.equilibrium.grid.activeQuads;
    this.flux.clear();
    for (let k = 0; k < quads.length; k++) this.flux.addQuad(quads[k], this.nodeFlux.quad(quads[k]));
    this.targets.effectOf(this.probe, misfits);
  }
}
