import { Drive, Profile, Scalar, Setting } from '../../../src/model/simulation/codes';
import { INTERVALS, readTable } from '../equilibrium/fluxFunctions';
import { Rays } from '../equilibrium/rays';
import { OUTLINE_LEVEL, SURFACE_95, SURFACES } from '../equilibrium/surfaces';
import { Tokamak } from '../machine/tokamak';
import { Floats, Vector } from '../math/arrays';
import { MU0, square, TWO_PI } from '../math/scalars';
import { Discharge } from './discharge';

/** One step's results, in the order of src/model/simulation/frame.ts, with the signs of the input. */
@final
export class Frame {
  readonly values: Vector;
  private readonly outlineRays: Rays;
  private readonly outlineDistances: Vector;
  private readonly nodeCurrents: Floats;
  private readonly readings: Vector;
  /** Each coil's linked flux at the previous step. */
  private readonly linkage: Vector;
  private cursor: i32 = 0;
  private iterations: i32 = 0;

  constructor(
    private readonly tokamak: Tokamak,
    private readonly discharge: Discharge,
  ) {
    const outlinePoints = discharge.settings[Setting.outlinePoints] as i32;
    const circuits = tokamak.resistance.length + tokamak.coils;
    this.values = Vector.of(
      Scalar.count +
        Profile.count * discharge.mesh.points +
        2 * outlinePoints +
        tokamak.sensors.length +
        circuits,
    );
    this.outlineRays = new Rays(discharge.equilibrium, outlinePoints - 1);
    this.outlineDistances = Vector.of(outlinePoints - 1);
    this.nodeCurrents = Floats.of(tokamak.grid.size);
    this.readings = Vector.of(tokamak.sensors.length);
    this.linkage = Vector.of(tokamak.coils);
  }

  write(step: i32): void {
    this.values[Scalar.time] = step * this.discharge.settings[Setting.timeStep];
    this.writeTopology();
    this.writeIntegrals();
    this.writeProfiles();
    this.writeOutline();
    this.writeSensors();
    this.writeCircuits(step);
  }

  private put(value: f64): void {
    this.values[this.cursor++] = value;
  }

  private writeTopology(): void {
    const out = this.values;
    const sign = this.discharge.sign;
    const shape = this.discharge.shape;
    const equilibrium = this.discharge.equilibrium;
    const topology = equilibrium.topology;
    out[Scalar.axisR] = topology.axis.r;
    out[Scalar.axisZ] = topology.axis.z;
    out[Scalar.xPoint1R] = topology.boundary.r;
    out[Scalar.xPoint1Z] = topology.boundary.z;
    out[Scalar.xPoint2R] = out[Scalar.xPoint2Z] = out[Scalar.psiXPoint2] = NaN;
    for (let i = topology.diverted ? 1 : 0; i < topology.xPointCount; i++) {
      const point = topology.xPoints[i];
      if (!this.tokamak.limiter.contains(point.r, point.z)) continue;
      out[Scalar.xPoint2R] = point.r;
      out[Scalar.xPoint2Z] = point.z;
      out[Scalar.psiXPoint2] = sign * point.psi;
      break;
    }
    out[Scalar.diverted] = topology.diverted ? 1 : 0;
    out[Scalar.psiAxis] = sign * topology.axis.psi;
    out[Scalar.psiOutline] = sign * (topology.axis.psi - OUTLINE_LEVEL * topology.depth);
    out[Scalar.psiSeparatrix] = sign * topology.boundary.psi;
    out[Scalar.geometricR] = shape.geometricR;
    out[Scalar.minorRadius] = shape.minorRadius;
    out[Scalar.elongation] = shape.elongation;
    out[Scalar.upperTriangularity] = shape.upperTriangularity;
    out[Scalar.lowerTriangularity] = shape.lowerTriangularity;
    out[Scalar.triangularity] = (shape.upperTriangularity + shape.lowerTriangularity) / 2;
    out[Scalar.artificialRadialField] =
      (sign * equilibrium.radialField * equilibrium.originR) / topology.axis.r;
    out[Scalar.artificialVerticalField] = sign * equilibrium.verticalField;
  }

  private writeIntegrals(): void {
    const out = this.values;
    const discharge = this.discharge;
    const settings = discharge.settings;
    const equilibrium = discharge.equilibrium;
    const region = equilibrium.region;
    // ∫ Bp² dV = 2π μ0 ∫ j (ψ − ψ_boundary) dA
    let linked: f64 = 0;
    for (let i = 0, n = region.count; i < n; i++) {
      linked +=
        equilibrium.nodeCurrents[region.node[i]] * (INTERVALS - region.interval[i] - region.fraction[i]);
    }
    linked *= equilibrium.topology.depth / INTERVALS;
    const pressure = region.integrate(equilibrium.functions.pressure);
    const scale = MU0 * square(equilibrium.ip) * discharge.shape.geometricR;
    out[Scalar.ip] = discharge.sign * equilibrium.ip;
    out[Scalar.plasmaResistance] = discharge.resistance;
    out[Scalar.loopVoltage] = out[Scalar.ip] * discharge.resistance;
    out[Scalar.artificialVoltage] = discharge.sign * discharge.plasma.loopVoltage;
    out[Scalar.volume] = discharge.health.volume;
    out[Scalar.internalInductance] = (2 * TWO_PI * linked) / scale;
    out[Scalar.poloidalBeta] = (4 * pressure) / scale;
    out[Scalar.q0] = discharge.surfaces.q[0];
    out[Scalar.q95] = discharge.surfaces.q[SURFACE_95];
    out[Scalar.growthRate] = discharge.control.vertical.motion.growthRate;
    out[Scalar.toroidalField] = copysign(
      equilibrium.functions.vacuumF / settings[Setting.fieldRadius],
      settings[Setting.toroidalField],
    );
    out[Scalar.ohmicPower] = discharge.resistance * square(equilibrium.ip);
    out[Scalar.storedEnergy] = 1.5 * pressure;
    out[Scalar.iterations] = equilibrium.iterations - this.iterations;
    this.iterations = equilibrium.iterations;

    const kinetics = discharge.kinetics;
    if (!kinetics) return;
    out[Scalar.averageDensity] = kinetics.averageDensity;
    out[Scalar.storedEnergy] = kinetics.profiles.energy(discharge.mesh.volume);
    out[Scalar.heatingPower] = kinetics.heaters.total;
    out[Scalar.radiatedPower] = kinetics.heat.radiated;
    out[Scalar.edgePower] = kinetics.edgePower;
    out[Scalar.electrons] = kinetics.averageDensity * discharge.mesh.totalVolume;
    out[Scalar.ionisationRate] = kinetics.particles.source;
    out[Scalar.edgeFlow] = kinetics.edgeFlow;
  }

  /** A toroidal current density is ⟨j/R⟩/⟨1/R⟩, whose integral over area is the current. */
  private writeProfiles(): void {
    const discharge = this.discharge;
    const mesh = discharge.mesh;
    const functions = discharge.equilibrium.functions;
    const kinetics = discharge.kinetics;
    const out = this.values;
    const n = mesh.points;
    let bootstrapCurrent: f64 = 0;
    for (let i = 0, at = Scalar.count as i32; i < n; i++, at++) {
      const level = mesh.psiNorm[i];
      const weight = mesh.inverseRSquared[i] / mesh.inverseR[i];
      const total =
        readTable(functions.pprime, level) / mesh.inverseR[i] +
        (readTable(functions.ffprime, level) * weight) / MU0;
      let bootstrap: f64 = 0;
      if (kinetics) {
        bootstrap =
          (kinetics.neoclassical.bootstrap[i] * readTable(functions.f, level) * weight) /
          mesh.fieldSquared[i];
        out[at + n * Profile.electronDensity] = kinetics.profiles.density[i];
        out[at + n * Profile.electronTemperature] = kinetics.profiles.electronTemperature[i];
        out[at + n * Profile.ionTemperature] = kinetics.profiles.ionTemperature[i];
        out[at + n * Profile.effectiveCharge] = kinetics.profiles.effectiveCharge[i];
      }
      out[at + n * Profile.q] = mesh.q[i];
      out[at + n * Profile.currentDensity] = discharge.sign * total;
      out[at + n * Profile.ohmicCurrentDensity] = discharge.sign * (total - bootstrap);
      out[at + n * Profile.bootstrapCurrentDensity] = discharge.sign * bootstrap;
      bootstrapCurrent += (bootstrap * mesh.volume[i] * mesh.inverseR[i]) / TWO_PI;
    }
    out[Scalar.bootstrapCurrent] = discharge.sign * bootstrapCurrent;
    this.cursor = Scalar.count + Profile.count * n;
  }

  private writeOutline(): void {
    const topology = this.discharge.equilibrium.topology;
    const level = topology.axis.psi - OUTLINE_LEVEL * topology.depth;
    const rays = this.outlineRays;
    const traced = this.discharge.surfaces.distances[SURFACES - 1];
    const start = this.cursor;
    rays.aim();
    for (let i = 0; i < rays.count; i++) {
      // The last distance is the better guess, unless the plasma has moved far since.
      const nearby = traced[(i * traced.length) / rays.count];
      const last = this.outlineDistances[i];
      const s = rays.cast(i, level, 0, abs(last - nearby) < 0.1 * nearby ? last : 0.9 * nearby);
      this.outlineDistances[i] = s;
      this.put(topology.axis.r + s * rays.cosine[i]);
      this.put(topology.axis.z + s * rays.sine[i]);
    }
    this.put(this.values[start]);
    this.put(this.values[start + 1]);
  }

  private writeSensors(): void {
    const tokamak = this.tokamak;
    const equilibrium = this.discharge.equilibrium;
    const quads = tokamak.grid.activeQuads;
    const readings = this.readings;
    for (let k = 0; k < quads.length; k++)
      this.nodeCurrents.setQuad(quads[k], equilibrium.nodeCurrents.narrowed(quads[k]));
    for (let i = 0; i < readings.length; i++)
      readings[i] = tokamak.conductorReadings[i].dot(equilibrium.currents);
    tokamak.plasmaReadings.gather(this.nodeCurrents, 1, readings);
    for (let i = 0; i < readings.length; i++) this.put(this.discharge.sign * readings[i]);
  }

  private writeCircuits(step: i32): void {
    const tokamak = this.tokamak;
    const sign = this.discharge.sign;
    const circuits = this.discharge.circuits;
    const currents = this.discharge.equilibrium.currents;
    const linkage = circuits.linkage.last;
    for (let i = 0; i < tokamak.coils; i++) this.put(sign * currents[i]);
    for (let i = 0; i < tokamak.coils; i++) {
      const induced =
        step > 0 ? (linkage[i] - this.linkage[i]) / this.discharge.settings[Setting.timeStep] : 0;
      this.put(
        sign *
          (circuits.drives[i] == Drive.current
            ? induced + tokamak.resistance[i] * currents[i]
            : circuits.applied[i]),
      );
      this.linkage[i] = linkage[i];
    }
    for (let i = tokamak.coils; i < currents.length; i++) this.put(sign * currents[i]);
  }
}
