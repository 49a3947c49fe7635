import { INTERVALS } from '../equilibrium/fluxFunctions';
import { Solution } from '../equilibrium/solution';
import { OUTLINE_LEVEL, SURFACE_95 } from '../equilibrium/surfaces';
import { Floats, Vector } from '../math/arrays';
import { MU0, square, TWO_PI } from '../math/scalars';
import { Frame } from './frame';
import { Outlines } from './outlines';

/** The quantities that an equilibrium has by itself, in or out of a run. */
@final
export class EquilibriumReport {
  private readonly outlines: Outlines;
  private readonly nodeCurrents: Floats;
  private readonly readings: Vector;

  constructor(
    private readonly solution: Solution,
    readonly outlinePoints: i32,
  ) {
    const tokamak = solution.equilibrium.tokamak;
    this.outlines = new Outlines(solution.equilibrium, solution.surfaces, outlinePoints);
    this.nodeCurrents = Floats.of(tokamak.grid.size);
    this.readings = Vector.of(tokamak.sensors.length);
  }

  write(frame: Frame): void {
    this.writeTopology(frame);
    this.writeShape(frame);
    this.writeIntegrals(frame);
    this.outlines.write(frame);
    this.writeConductors(frame);
    this.writeSensors(frame);
  }

  private writeTopology(frame: Frame): void {
    const sign = this.solution.sign;
    const equilibrium = this.solution.equilibrium;
    const topology = equilibrium.topology;
    frame.set('axisR', topology.axis.r);
    frame.set('axisZ', topology.axis.z);
    frame.set('xPoint1R', topology.boundary.r);
    frame.set('xPoint1Z', topology.boundary.z);
    let next = topology.diverted ? 1 : 0;
    while (next < topology.xPointCount) {
      if (equilibrium.tokamak.limiter.contains(topology.xPoints[next].r, topology.xPoints[next].z)) break;
      next++;
    }
    const found = next < topology.xPointCount;
    frame.set('xPoint2R', found ? topology.xPoints[next].r : NaN);
    frame.set('xPoint2Z', found ? topology.xPoints[next].z : NaN);
    frame.set('psiXPoint2', found ? sign * topology.xPoints[next].psi : NaN);
    frame.set('diverted', topology.diverted ? 1 : 0);
    frame.set('psiAxis', sign * topology.axis.psi);
    frame.set('psiOutline', sign * (topology.axis.psi - OUTLINE_LEVEL * topology.depth));
    frame.set('psiSeparatrix', sign * topology.boundary.psi);
    frame.set(
      'artificialRadialField',
      (sign * equilibrium.radialField * equilibrium.originR) / topology.axis.r,
    );
    frame.set('artificialVerticalField', sign * equilibrium.verticalField);
  }

  private writeShape(frame: Frame): void {
    const shape = this.solution.shape;
    frame.set('geometricR', shape.geometricR);
    frame.set('minorRadius', shape.minorRadius);
    frame.set('elongation', shape.elongation);
    frame.set('upperTriangularity', shape.upperTriangularity);
    frame.set('lowerTriangularity', shape.lowerTriangularity);
    frame.set('triangularity', (shape.upperTriangularity + shape.lowerTriangularity) / 2);
    frame.set('volume', this.solution.equilibrium.region.volume);
  }

  private writeIntegrals(frame: Frame): void {
    const solution = this.solution;
    const equilibrium = solution.equilibrium;
    const region = equilibrium.region;
    // ∫ Bp² dV = 2π μ0 ∫ j (ψ − ψ_boundary) dA
    let linked: f64 = 0;
    for (let i = 0, n = region.count; i < n; i++) {
      linked +=
        equilibrium.nodeCurrents[region.node[i]] * (INTERVALS - region.interval[i] - region.fraction[i]);
    }
    linked *= equilibrium.topology.depth / INTERVALS;
    const pressure = region.integrate(equilibrium.functions.pressure);
    const scale = MU0 * square(equilibrium.ip) * solution.shape.geometricR;
    frame.set('ip', solution.sign * equilibrium.ip);
    frame.set('toroidalField', (solution.fieldSign * equilibrium.functions.vacuumF) / solution.fieldRadius);
    frame.set('internalInductance', (2 * TWO_PI * linked) / scale);
    frame.set('poloidalBeta', (4 * pressure) / scale);
    frame.set('q0', solution.surfaces.q[0]);
    frame.set('q95', solution.surfaces.q[SURFACE_95]);
    frame.set('storedEnergy', 1.5 * pressure);
  }

  private writeConductors(frame: Frame): void {
    const sign = this.solution.sign;
    const currents = this.solution.equilibrium.currents;
    const coils = this.solution.equilibrium.tokamak.coils;
    const first = frame.slot('coilCurrents');
    const wall = frame.slot('passiveCurrents');
    for (let i = 0; i < currents.length; i++)
      frame.values[i < coils ? first + i : wall + i - coils] = sign * currents[i];
  }

  private writeSensors(frame: Frame): void {
    const equilibrium = this.solution.equilibrium;
    const tokamak = equilibrium.tokamak;
    const quads = tokamak.grid.activeQuads;
    const readings = this.readings;
    for (let k = 0; k < quads.length; k++)
      this.nodeCurrents.setQuad(quads[k], equilibrium.nodeCurrents.narrowed(quads[k]));
    for (let i = 0; i < readings.length; i++)
      readings[i] = tokamak.conductorReadings[i].dot(equilibrium.currents);
    tokamak.plasmaReadings.gather(this.nodeCurrents, 1, readings);
    // The probes follow the loops, among the sensors and in the frame.
    frame.setList('loops', readings, this.solution.sign);
  }
}
