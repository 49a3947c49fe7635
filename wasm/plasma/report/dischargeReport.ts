import { Drive } from '../circuits/drives';
import { readTable } from '../equilibrium/fluxFunctions';
import { Vector } from '../math/arrays';
import { intervalOf, mix, MU0, square, TWO_PI } from '../math/scalars';
import { Discharge } from '../run/discharge';
import { Kinetics } from '../transport/kinetics';
import { greenwaldDensity, ipb98Time, iter89Time, normalisedBeta } from '../transport/scalings';
import { Frame } from './frame';

function totalEnergy(frame: Frame): f64 {
  return frame.get('storedEnergy') + frame.get('fastEnergy');
}

/** The quantities that a run adds to those of its equilibrium, which the frame must already hold. */
@final
export class DischargeReport {
  /** The flux that each coil's supply has paid for, in the state that was last written [Wb]. */
  readonly linkage: Vector;
  /** As of the last step. */
  private readonly lastLinkage: Vector;
  private iterations: i32 = 0;
  private energy: f64 = 0;
  /** dW/dt over the last step [W]. */
  private energyRate: f64 = 0;
  private readonly firstFlux: f64;

  /** @param discharge in its first state */
  constructor(
    private readonly discharge: Discharge,
    private readonly timeStep: f64,
  ) {
    this.linkage = Vector.of(discharge.signals.length);
    this.lastLinkage = Vector.of(discharge.signals.length);
    this.firstFlux = discharge.equilibrium.topology.boundary.psi;
  }

  /** What compares a step with the one before. Call it once a step, on a frame that holds the step's state. */
  writeChanges(frame: Frame, linkage: Vector, step: i32): void {
    const discharge = this.discharge;
    const equilibrium = discharge.equilibrium;
    if (step > 0) this.energyRate = (totalEnergy(frame) - this.energy) / this.timeStep;
    frame.set('energyRate', this.energyRate);
    frame.set('time', step * this.timeStep);
    frame.set('iterations', equilibrium.iterations - this.iterations);

    const circuits = discharge.circuits;
    const out = frame.values;
    const currents = frame.slot('coilCurrents');
    const voltages = frame.slot('coilVoltages');
    for (let i = 0; i < linkage.length; i++) {
      const induced = step > 0 ? (linkage[i] - this.lastLinkage[i]) / this.timeStep : 0;
      out[voltages + i] =
        circuits.drives[i] == Drive.current
          ? discharge.sign * induced + equilibrium.tokamak.resistance[i] * out[currents + i]
          : discharge.sign * circuits.applied[i];
    }
    this.writeConfinement(frame);
    this.startChanges(frame, linkage);
  }

  /** Takes a state as the one with which the next step is compared. */
  startChanges(frame: Frame, linkage: Vector): void {
    this.energy = totalEnergy(frame);
    this.iterations = this.discharge.equilibrium.iterations;
    this.lastLinkage.copyFrom(linkage);
  }

  /** Over the steps since it was last called. */
  writeSaturation(frame: Frame, steps: i32): void {
    const times = this.discharge.system.supplies.saturatedTime;
    const slot = frame.slot('coilSaturation');
    for (let i = 0; i < times.length; i++) frame.values[slot + i] = times[i] / (steps * this.timeStep);
    times.clear();
  }

  writeState(frame: Frame): void {
    const discharge = this.discharge;
    const equilibrium = discharge.equilibrium;
    const spent = TWO_PI * (this.firstFlux - equilibrium.topology.boundary.psi);
    frame.set('plasmaResistance', discharge.resistance);
    frame.set('loopVoltage', frame.get('ip') * discharge.resistance);
    frame.set('artificialVoltage', discharge.sign * discharge.plasma.loopVoltage);
    frame.set('fluxConsumed', spent + discharge.artificialFlux);
    frame.set('growthRate', discharge.control.vertical.motion.growthRate);
    frame.set('ohmicPower', discharge.resistance * square(equilibrium.ip));
    const kinetics = discharge.kinetics;
    if (kinetics) this.writeKinetics(frame, kinetics);
    this.writeCurrentProfiles(frame);
    for (let i = 0; i < this.linkage.length; i++)
      this.linkage[i] = discharge.circuits.linkage.last[i] - discharge.system.supplies.pushedFlux[i];
  }

  private writeKinetics(frame: Frame, kinetics: Kinetics): void {
    const mesh = this.discharge.mesh;
    const profiles = kinetics.profiles;
    const core = kinetics.core;
    frame.set('averageDensity', kinetics.averageDensity);
    frame.set('lineDensity', mesh.lineAverage(profiles.density));
    frame.set('storedEnergy', kinetics.energy);
    frame.set('fastEnergy', kinetics.fastEnergy);
    frame.set('heatingPower', core.deposition.power);
    frame.set('radiatedPower', core.heat.radiated);
    frame.set('fusionPower', core.deposition.fusionPower);
    frame.set('alphaPower', core.deposition.alphaPower);
    const external = core.deposition.power + kinetics.ohmicPower;
    frame.set('fusionGain', external > 0 ? core.deposition.fusionPower / external : 0);
    frame.set('edgePower', kinetics.edgePower);
    frame.set('electrons', kinetics.averageDensity * mesh.totalVolume);
    frame.set('ionisationRate', core.particles.source);
    frame.set('edgeFlow', kinetics.edgeFlow);
    frame.setList('electronDensity', profiles.density);
    frame.setList('electronTemperature', profiles.electronTemperature);
    frame.setList('ionTemperature', profiles.ionTemperature);
    frame.setList('effectiveCharge', profiles.effectiveCharge);
    const coefficients = core.turbulence.coefficients;
    const out = frame.values;
    for (let i = 0; i < mesh.points; i++) {
      const inner = max(0, i - 1);
      const outer = min(i, mesh.points - 2);
      out[frame.slot('electronDiffusivity') + i] =
        (coefficients.electronHeat[inner] + coefficients.electronHeat[outer]) / 2;
      out[frame.slot('ionDiffusivity') + i] = (coefficients.ionHeat[inner] + coefficients.ionHeat[outer]) / 2;
      out[frame.slot('electronHeating') + i] = core.deposition.electronHeat[i] / mesh.volume[i];
      out[frame.slot('ionHeating') + i] = core.deposition.ionHeat[i] / mesh.volume[i];
    }
    this.writePedestal(frame, kinetics);
  }

  private writePedestal(frame: Frame, kinetics: Kinetics): void {
    const confinement = kinetics.confinement;
    const profiles = kinetics.profiles;
    const rho = this.discharge.mesh.rho;
    const top = confinement.isHMode ? confinement.pedestal.top : NaN;
    // The profiles bend at the top, so their values there come from the core's side.
    const outer = confinement.isHMode ? max(1, intervalOf(rho, top + 1e-9)) : 1;
    const reach = (top - rho[outer - 1]) / (rho[outer] - rho[outer - 1]);
    frame.set('hMode', confinement.isHMode ? 1 : 0);
    frame.set('thresholdPower', confinement.threshold);
    frame.set('confinementFactor', confinement.factor);
    frame.set('pedestalRho', top);
    frame.set('pedestalPressure', mix(profiles.pressure(outer - 1), profiles.pressure(outer), reach));
    frame.set('pedestalDensity', mix(profiles.density[outer - 1], profiles.density[outer], reach));
    const te = profiles.electronTemperature;
    frame.set('pedestalTemperature', mix(te[outer - 1], te[outer], reach));
  }

  /** A toroidal current density is ⟨j/R⟩/⟨1/R⟩, whose integral over area is the current. */
  private writeCurrentProfiles(frame: Frame): void {
    const discharge = this.discharge;
    const mesh = discharge.mesh;
    const functions = discharge.equilibrium.functions;
    const kinetics = discharge.kinetics;
    const sign = discharge.sign;
    const out = frame.values;
    let bootstrapCurrent: f64 = 0;
    let ohmicCurrent: f64 = 0;
    for (let i = 0; i < mesh.points; i++) {
      const level = mesh.psiNorm[i];
      const weight = mesh.inverseRSquared[i] / mesh.inverseR[i];
      const total =
        readTable(functions.pprime, level) / mesh.inverseR[i] +
        (readTable(functions.ffprime, level) * weight) / MU0;
      const bootstrap = kinetics ? mesh.toroidalDensity(i, kinetics.core.neoclassical.bootstrap[i]) : 0;
      const driven = kinetics ? mesh.toroidalDensity(i, kinetics.core.deposition.current[i]) : 0;
      out[frame.slot('currentDensity') + i] = sign * total;
      out[frame.slot('ohmicCurrentDensity') + i] = sign * (total - bootstrap - driven);
      out[frame.slot('bootstrapCurrentDensity') + i] = sign * bootstrap;
      out[frame.slot('drivenCurrentDensity') + i] = sign * driven;
      out[frame.slot('nonInductiveCurrentDensity') + i] = sign * (bootstrap + driven);
      const area = (mesh.volume[i] * mesh.inverseR[i]) / TWO_PI;
      bootstrapCurrent += bootstrap * area;
      ohmicCurrent += (total - bootstrap - driven) * area;
    }
    frame.setList('q', mesh.q);
    frame.set('ohmicCurrent', sign * ohmicCurrent);
    frame.set('bootstrapCurrent', sign * bootstrapCurrent);
    frame.set('drivenCurrent', kinetics ? sign * mesh.toroidalCurrent(kinetics.core.deposition.current) : 0);
  }

  /** From the frame's own state, and the last step's dW/dt. */
  writeConfinement(frame: Frame): void {
    const ip = abs(frame.get('ip'));
    const r = frame.get('geometricR');
    const a = frame.get('minorRadius');
    const volume = frame.get('volume');
    const energy = frame.get('storedEnergy');
    const density = frame.get('lineDensity');
    const field = (abs(frame.get('toroidalField')) * this.discharge.solution.fieldRadius) / r;
    const total = totalEnergy(frame);
    const kinetics = this.discharge.kinetics;
    const mass = kinetics ? kinetics.core.ions.mass : 2;
    const loss =
      frame.get('heatingPower') + frame.get('alphaPower') + frame.get('ohmicPower') - this.energyRate;
    // A plasma without transport, or one that gains energy faster than it is heated, has no confinement time.
    const time = density > 0 && loss > 0 ? energy / loss : NaN;
    frame.set('greenwaldFraction', density / greenwaldDensity(ip, a));
    frame.set('normalisedBeta', normalisedBeta(total / (1.5 * volume), ip, field, a));
    frame.set('confinementTime', time);
    frame.set(
      'h89',
      (time * (total / energy)) / iter89Time(ip, field, density, loss, r, a, frame.get('elongation'), mass),
    );
    frame.set('h98', time / ipb98Time(ip, field, density, loss, r, a, volume, mass));
  }
}
