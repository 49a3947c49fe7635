import { Floats, Vector } from '../math/arrays';
import { distance } from '../math/scalars';
import { ConductorModel, Equilibrium } from './equilibrium';
import { FluxProbe } from './fluxProbe';

/** A field that costs 1/this times the ampere-turns of the other direction's is taken as out of the coils' reach. */
const WEAKEST: f64 = 0.02;

/** Currents in the coils that make a field at the origin, and the field's two parts [T]. */
@final
class Lever {
  radial: f64 = 0;
  vertical: f64 = 0;
  isFeedback: bool = false;

  constructor(readonly currents: Vector) {}
}

/**
 * The first currents of all conductors. While it `adjusts`, it changes the coils' so that the origin needs no
 * artificial field: through the coils of a feedback, which would take the field over anyway, and otherwise by the
 * least ampere-turns.
 */
@final
export class Trim extends ConductorModel {
  adjusts: bool = false;
  /** Amperes per turn. */
  readonly change: Vector;
  private readonly flux: Vector;
  private readonly probe: FluxProbe;
  private readonly forRadial: Lever;
  private readonly forVertical: Lever;

  /** @param movable 1 for each coil that has a supply */
  constructor(
    private readonly equilibrium: Equilibrium,
    private readonly given: Vector,
    private readonly movable: Vector,
  ) {
    super();
    const flux = Vector.of(equilibrium.grid.size);
    this.flux = flux;
    this.probe = new FluxProbe(equilibrium.grid, flux);
    this.change = Vector.of(given.length);
    this.forRadial = new Lever(Vector.of(given.length));
    this.forVertical = new Lever(Vector.of(given.length));
  }

  /** Whether the coils of the radial feedback make the vertical field. */
  get isByFeedback(): bool {
    return this.forVertical.isFeedback;
  }

  /** @param pushesUp, pushesOut the feedbacks' patterns of coil currents, or zeros */
  chooseCoils(pushesUp: Vector, pushesOut: Vector): void {
    const tokamak = this.equilibrium.tokamak;
    const unit = new Lever(Vector.of(this.given.length));
    const nodes = Floats.of(tokamak.grid.size);
    let strongest: f64 = 0;
    for (let i = 0; i < tokamak.coils; i++) {
      const turns = tokamak.conductors[i].turns;
      unit.currents.clear();
      unit.currents[i] = this.movable[i] / turns;
      this.measure(unit, nodes);
      strongest = max(strongest, distance(unit.radial, unit.vertical));
      this.forRadial.currents[i] = unit.radial / turns;
      this.forVertical.currents[i] = unit.vertical / turns;
    }
    this.settle(this.forRadial, pushesUp, true, strongest, nodes);
    this.settle(this.forVertical, pushesOut, false, strongest, nodes);
  }

  private settle(lever: Lever, pattern: Vector, isRadial: bool, strongest: f64, nodes: Floats): void {
    const named = new Lever(Vector.of(this.given.length));
    for (let i = 0; i < pattern.length; i++) named.currents[i] = pattern[i];
    this.measure(named, nodes);
    const along = abs(isRadial ? named.radial : named.vertical);
    lever.isFeedback = along > max(WEAKEST * strongest, 0.3 * abs(isRadial ? named.vertical : named.radial));
    if (lever.isFeedback) lever.currents.copyFrom(named.currents);
    else lever.currents.scale(1 / strongest);
    this.measure(lever, nodes);
    const field = abs(isRadial ? lever.radial : lever.vertical);
    if (!lever.isFeedback && field < WEAKEST * WEAKEST * strongest) lever.radial = lever.vertical = 0;
  }

  private measure(lever: Lever, nodes: Floats): void {
    const equilibrium = this.equilibrium;
    const quads = equilibrium.grid.activeQuads;
    nodes.clear();
    this.flux.clear();
    equilibrium.tokamak.conductorFlux.spread(lever.currents, quads, nodes);
    for (let k = 0; k < quads.length; k++) this.flux.addQuad(quads[k], nodes.quad(quads[k]));
    this.probe.slope(equilibrium.originR, equilibrium.originZ);
    lever.radial = -this.probe.dz / equilibrium.originR;
    lever.vertical = this.probe.dr / equilibrium.originR;
  }

  respond(equilibrium: Equilibrium, currents: Vector): void {
    if (this.adjusts) {
      equilibrium.pendingFlux(this.flux);
      this.probe.slope(equilibrium.originR, equilibrium.originZ);
      this.supply(
        equilibrium.radialField + this.probe.dz / equilibrium.originR,
        equilibrium.verticalField - this.probe.dr / equilibrium.originR,
      );
    }
    currents.combine(1, this.given, 1, this.change);
  }

  /** Where the coils cannot make the two fields apart, they make the vertical one. */
  private supply(radial: f64, vertical: f64): void {
    const a = this.forRadial;
    const b = this.forVertical;
    const determinant = a.radial * b.vertical - a.vertical * b.radial;
    if (abs(determinant) > WEAKEST * distance(a.radial, a.vertical) * distance(b.radial, b.vertical)) {
      this.change.addScaled((radial * b.vertical - vertical * b.radial) / determinant, a.currents);
      this.change.addScaled((vertical * a.radial - radial * a.vertical) / determinant, b.currents);
    } else if (b.vertical != 0) {
      this.change.addScaled(vertical / b.vertical, b.currents);
    }
  }
}
