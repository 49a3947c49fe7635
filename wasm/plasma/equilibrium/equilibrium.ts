import { Grid } from '../machine/grid';
import { Tokamak } from '../machine/tokamak';
import { Floats, Vector } from '../math/arrays';
import { square, TWO_PI } from '../math/scalars';
import { narrow } from '../math/simd';
import { Anderson } from './anderson';
import { FluxFunctions } from './fluxFunctions';
import { FluxProbe } from './fluxProbe';
import { Region } from './region';
import { Topology } from './topology';

/** Room after the grid's nodes, in the iteration's vectors, for a plasma model's unknowns. */
export const MAX_UNKNOWNS = 16;
/** Above this error the iteration is too nonlinear for its history to help. */
const PLAIN_ITERATION_ERROR: f64 = 0.05;
/** Such an iteration changes the flux by at most this fraction of the plasma's. */
const LONGEST_STEP: f64 = 0.15;

/** A plasma on fewer cells is an artefact of the grid. */
const LEAST_CELLS = 30;

/** Decides p′ and FF′. */
export abstract class PlasmaModel {
  /** Fills the equilibrium's flux functions for its present region. */
  abstract prepare(equilibrium: Equilibrium): void;
  /** Writes the correction that the model's own equations ask for: its flux, and then its unknowns. */
  abstract correct(equilibrium: Equilibrium, correction: Floats): void;
  /** Takes the iteration's step in the unknowns. */
  abstract move(step: Floats): void;
  /** Adds a current that the flux functions do not give. It must sum to zero. */
  addCurrent(_nodes: Vector): void {}
}

/** Decides the currents in coils and wall. */
export abstract class ConductorModel {
  /** @param currents holds the present currents and receives the new ones */
  abstract respond(equilibrium: Equilibrium, currents: Vector): void;
}

/**
 * The free-boundary Grad–Shafranov problem. An iteration turns the trial flux `psi` into plasma current,
 * and that into `field`. Only the changes of the currents go through the linear operators, which therefore
 * run in single precision while the sums stay double.
 */
@final
export class Equilibrium {
  readonly grid: Grid;
  /** The trial flux [Wb/rad], which the topology and the region describe. */
  readonly psi: Vector;
  /** The flux of `nodeCurrents`, `currents` and the artificial fields. It equals `psi` at a solution. */
  readonly field: Vector;
  readonly nodeCurrents: Vector;
  ip: f64 = 0;
  /** Of each conductor: its current, and the plasma's flux through it [Wb]. */
  readonly currents: Vector;
  readonly plasmaLinkage: Vector;
  readonly functions: FluxFunctions = new FluxFunctions();
  readonly probe: FluxProbe;
  readonly fieldProbe: FluxProbe;
  readonly topology: Topology;
  readonly region: Region;

  /** Artificial fields hold the axis at whichever of these is not NaN. */
  heldR: f64 = NaN;
  heldZ: f64 = NaN;
  /** [T] at the origin (originR, originZ): ψ = B_Z (R² − R0²)/2 − B_R R0 (Z − Z0). */
  radialField: f64 = 0;
  verticalField: f64 = 0;
  /** Iterations so far, of all solves. */
  iterations: i32 = 0;

  /** Set before a solve whose slopes are those of the last one, so that the iteration need not learn them again. */
  isLikeLast: bool = false;

  anderson: Anderson;
  private readonly nextNodeCurrents: Vector;
  private readonly nextCurrents: Vector;
  private readonly currentChange: Floats;
  private readonly fluxChange: Floats;
  private readonly residual: Floats;

  constructor(
    readonly tokamak: Tokamak,
    readonly originR: f64,
    readonly originZ: f64,
  ) {
    const grid = tokamak.grid;
    const psi = Vector.of(grid.size);
    const field = Vector.of(grid.size);
    const probe = new FluxProbe(grid, psi);
    const topology = new Topology(grid, tokamak.limiter, probe);
    this.grid = grid;
    this.psi = psi;
    this.field = field;
    this.probe = probe;
    this.topology = topology;
    this.fieldProbe = new FluxProbe(grid, field);
    this.region = new Region(grid, psi, topology);
    this.nodeCurrents = Vector.of(grid.size);
    this.nextNodeCurrents = Vector.of(grid.size);
    this.currents = Vector.of(tokamak.resistance.length);
    this.nextCurrents = Vector.of(tokamak.resistance.length);
    this.plasmaLinkage = Vector.of(tokamak.resistance.length);
    this.currentChange = Floats.of(grid.size);
    this.fluxChange = Floats.of(grid.size);
    this.residual = Floats.of(grid.size + MAX_UNKNOWNS);
    this.anderson = new Anderson(grid, MAX_UNKNOWNS);
  }

  /** Removes all currents and fields. */
  clear(): void {
    this.field.clear();
    this.nodeCurrents.clear();
    this.currents.clear();
    this.plasmaLinkage.clear();
    this.radialField = this.verticalField = 0;
  }

  copyFrom(other: Equilibrium): void {
    this.psi.copyFrom(other.psi);
    this.field.copyFrom(other.field);
    this.nodeCurrents.copyFrom(other.nodeCurrents);
    this.currents.copyFrom(other.currents);
    this.plasmaLinkage.copyFrom(other.plasmaLinkage);
    this.ip = other.ip;
    this.radialField = other.radialField;
    this.verticalField = other.verticalField;
    this.functions.vacuumF = other.functions.vacuumF;
    this.topology.axis.set(other.topology.axis.r, other.topology.axis.z, other.topology.axis.psi);
  }

  /** Starts from a parabolic current in an ellipse. */
  seed(ip: f64, r: f64, z: f64, halfWidth: f64, halfHeight: f64, conductors: ConductorModel): void {
    const grid = this.grid;
    const next = this.nextNodeCurrents;
    let total: f64 = 0;
    next.clear();
    for (let row = 1; row < grid.points - 1; row++) {
      for (let i = max(1, grid.rowStart[row]); i < min(grid.rowEnd[row], grid.points - 1); i++) {
        const weight = max(
          0,
          1 - square((grid.radius[i] - r) / halfWidth) - square((grid.height(row) - z) / halfHeight),
        );
        next[row * grid.stride + i] = weight;
        total += weight;
      }
    }
    next.scale(ip / total);
    this.ip = ip;
    this.topology.axis.set(r, z, 0);
    this.updateField(conductors);
    this.psi.copyFrom(this.field);
  }

  /**
   * Iterates from the present `psi`.
   * @param tolerance on the largest residual, relative to the flux between axis and boundary
   * @param search whether to look for new X-points at the start; a large residual always asks for that
   */
  solve(plasma: PlasmaModel, conductors: ConductorModel, tolerance: f64, limit: i32, search: bool): bool {
    const anderson = this.anderson;
    anderson.restart(this.isLikeLast);
    this.isLikeLast = false;
    for (let iteration = 0; iteration < limit; iteration++) {
      this.iterations++;
      if (!this.topology.update(search)) return false;
      this.region.update();
      if (this.region.count < LEAST_CELLS) return false;
      plasma.prepare(this);
      this.nextNodeCurrents.clear();
      this.ip = this.region.deposit(this.functions.pprime, this.functions.ffprime, this.nextNodeCurrents);
      plasma.addCurrent(this.nextNodeCurrents);
      this.updateField(conductors);
      const error = this.measureResidual(plasma);
      if (!isFinite(error)) return false;
      if (error > PLAIN_ITERATION_ERROR) {
        anderson.restart();
        anderson.step.combine(0, this.residual, min(1, LONGEST_STEP / error), this.residual);
      } else {
        anderson.update(this.residual);
      }
      if (error < tolerance) return true;
      this.addStep(this.psi);
      plasma.move(anderson.step);
      search = error > 3e-3;
    }
    return false;
  }

  /** Adds the iteration's next step. After a solve, that gives a better estimate than `psi` itself. */
  addStep(flux: Vector): void {
    flux.addQuads(this.grid.activeQuads, this.anderson.step);
  }

  private updateField(conductors: ConductorModel): void {
    const tokamak = this.tokamak;
    const quads = this.grid.activeQuads;
    const next = this.nextNodeCurrents;
    const present = this.nodeCurrents;
    const currentChange = this.currentChange;
    for (let k = 0, n = quads.length; k < n; k++) {
      const i = quads[k];
      const lower = next.pair(i);
      const upper = next.pair(i + 2);
      currentChange.setQuad(
        i,
        narrow(f64x2.sub(lower, present.pair(i)), f64x2.sub(upper, present.pair(i + 2))),
      );
      present.setPair(i, lower);
      present.setPair(i + 2, upper);
    }
    tokamak.poisson.solve(this.currentChange, this.fluxChange);
    tokamak.conductorFlux.gather(this.currentChange, TWO_PI, this.plasmaLinkage);

    const change = this.nextCurrents;
    change.copyFrom(this.currents);
    conductors.respond(this, change);
    let changed = false;
    for (let i = 0; i < change.length; i++) {
      const current = change[i];
      change[i] -= this.currents[i];
      this.currents[i] = current;
      changed = changed || change[i] != 0;
    }
    if (changed) tokamak.conductorFlux.spread(change, quads, this.fluxChange);
    this.field.addQuads(quads, this.fluxChange);
    this.holdAxis();
  }

  /** For a `ConductorModel`: the flux of the new plasma current and the conductors' present currents. */
  pendingFlux(result: Vector): void {
    result.copyFrom(this.field);
    result.addQuads(this.grid.activeQuads, this.fluxChange);
  }

  private holdAxis(): void {
    const holdsR = !isNaN(this.heldR);
    const holdsZ = !isNaN(this.heldZ);
    if (!holdsR && !holdsZ) return;
    const r = holdsR ? this.heldR : this.topology.axis.r;
    const probe = this.fieldProbe;
    probe.slope(r, holdsZ ? this.heldZ : this.topology.axis.z);
    this.addArtificialField(holdsZ ? probe.dz / this.originR : 0, holdsR ? -probe.dr / r : 0);
  }

  addArtificialField(radial: f64, vertical: f64): void {
    this.radialField += radial;
    this.verticalField += vertical;
    this.addArtificialFlux(radial, vertical, this.field);
  }

  addArtificialFlux(radial: f64, vertical: f64, flux: Vector): void {
    const grid = this.grid;
    const curve = f64x2.splat(vertical / 2);
    for (let row = 0; row < grid.points; row++) {
      const level =
        -radial * this.originR * (grid.height(row) - this.originZ) - (vertical * square(this.originR)) / 2;
      for (let i = 0, node = row * grid.stride; i < grid.stride; i += 2, node += 2) {
        const r = grid.radius.pair(i);
        const added = f64x2.add(f64x2.splat(level), f64x2.mul(curve, f64x2.mul(r, r)));
        flux.setPair(node, f64x2.add(flux.pair(node), added));
      }
    }
  }

  private measureResidual(plasma: PlasmaModel): f64 {
    const residual = this.residual;
    const quads = this.grid.activeQuads;
    const field = this.field;
    const psi = this.psi;
    residual.clear();
    plasma.correct(this, residual);
    for (let k = 0, n = quads.length; k < n; k++) {
      const i = quads[k];
      const gap = narrow(
        f64x2.sub(field.pair(i), psi.pair(i)),
        f64x2.sub(field.pair(i + 2), psi.pair(i + 2)),
      );
      residual.setQuad(i, f32x4.add(residual.quad(i), gap));
    }
    return residual.largestMagnitude() / this.topology.depth;
  }
}
