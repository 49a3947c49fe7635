// The plasma module's entry points. An instance holds one machine, and one task on it at a time: a simulation,
// a vacuum run or a shape fit. Arrays cross as addresses of `Vector`s. src/engine wraps all of this.
import { Drive, Imposed, Setting, Status } from '../../src/model/simulation/codes';
import { Circuits } from './circuits/circuits';
import { Equilibrium } from './equilibrium/equilibrium';
import { ProfileShape, StaticPlasma } from './equilibrium/fixedShape';
import { Rays } from './equilibrium/rays';
import { ShapeFit } from './equilibrium/shapeFit';
import { Conductor } from './machine/greens';
import { Grid } from './machine/grid';
import { Limiter } from './machine/limiter';
import { Sensor } from './machine/sensor';
import { Tokamak } from './machine/tokamak';
import { Floats, Vector } from './math/arrays';
import { TimeStep } from './math/history';
import { Controls } from './run/controls';
import { Discharge } from './run/discharge';
import { FluxMap } from './run/fluxMap';
import { Frame } from './run/frame';
import { Prober } from './run/prober';
import { Stepper } from './run/stepper';

const conductors: Array<Conductor> = [];
const sensors: Array<Sensor> = [];
let tokamak = changetype<Tokamak>(0);
let fluxMap = changetype<FluxMap>(0);
/** Where the machine's memory ends and a task's begins. */
let machineEnd: usize = 0;

let profile = changetype<ProfileShape>(0);
let equilibrium = changetype<Equilibrium>(0);
let discharge = changetype<Discharge>(0);
let stepper = changetype<Stepper>(0);
let controls = changetype<Controls>(0);
let frame = changetype<Frame>(0);
let prober = changetype<Prober>(0);
let steps = 0;

export function newVector(length: i32): Vector {
  return Vector.of(length);
}

export function lengthOf(vector: Vector): i32 {
  return vector.length;
}

export function addConductor(resistance: f64): void {
  conductors.push(new Conductor(resistance));
}

/** Adds to the last conductor. */
export function addPolygon(points: Vector, turnsPerSignedArea: f64): void {
  conductors[conductors.length - 1].addPolygon(points, turnsPerSignedArea);
}

export function addLoop(r: f64, z: f64): void {
  sensors.push(Sensor.loop(r, z));
}

export function addProbe(r: f64, z: f64, degrees: f64): void {
  sensors.push(Sensor.probe(r, z, (degrees * Math.PI) / 180));
}

export function buildMachine(
  points: i32,
  rMin: f64,
  rMax: f64,
  zMin: f64,
  zMax: f64,
  coils: i32,
  limiter: Vector,
): void {
  const grid = new Grid(points, rMin, rMax, zMin, zMax);
  tokamak = new Tokamak(grid, new Limiter(limiter, 0.9 * min(grid.dr, grid.dz)), conductors, coils, sensors);
  fluxMap = new FluxMap(tokamak);
  machineEnd = heap.alloc(0);
}

export function inductanceRow(conductor: i32): Vector {
  return tokamak.inductance[conductor];
}

/** Frees everything but the machine. The stub runtime only bumps a pointer, and resetting it wipes nothing. */
export function beginTask(): void {
  heap.reset();
  heap.alloc(machineEnd - __heap_base);
}

export function useProfileTables(psiNorm: Vector, pprime: Vector, ffprime: Vector): void {
  profile = ProfileShape.fromTables(psiNorm, pprime, ffprime);
}

export function useQuadraticProfile(a1: f64, a2: f64, b1: f64, b2: f64): void {
  profile = ProfileShape.quadratic(a1, a2, b1, b2);
}

export function useExponentialProfile(alpha: f64, beta: f64, radius: f64): void {
  profile = ProfileShape.exponential(alpha, beta, radius);
}

export function startSimulation(
  settings: Vector,
  drives: Vector,
  radialPattern: Vector,
  verticalPattern: Vector,
): void {
  discharge = new Discharge(tokamak, settings, profile, drives, radialPattern, verticalPattern);
  equilibrium = discharge.equilibrium;
  stepper = new Stepper(discharge, settings[Setting.timeStep]);
  controls = new Controls(tokamak.coils, discharge.mesh.points);
  frame = new Frame(tokamak, discharge);
  steps = 0;
}

export function controlValues(): Vector {
  return controls.values;
}

export function controlSignals(): Vector {
  return controls.signals;
}

export function controlHeaters(): Vector {
  return controls.heaters;
}

export function controlProfile(which: Imposed): Vector {
  return controls.imposed[which];
}

export function meshRho(): Vector {
  return discharge.mesh.rho;
}

export function frameValues(): Vector {
  return frame.values;
}

/** Solves the first equilibrium, or advances by one time step. A failure leaves the frame as it was. */
export function step(): Status {
  const status = steps == 0 ? discharge.start(controls) : stepper.advance(controls);
  if (status == Status.ok) frame.write(steps++);
  return status;
}

/** The bounds of the memory that holds the task's whole state. */
export function taskStart(): usize {
  return machineEnd;
}

export function taskEnd(): usize {
  return heap.alloc(0);
}

/** @returns the vector in which `probe` leaves the resistive voltages */
export function beginProbing(): Vector {
  prober = new Prober(discharge, controls);
  return prober.drops;
}

/** See `Prober`. The answer is in the frame. */
export function probe(channel: i32, amount: f64): bool {
  if (!prober.probe(channel, amount)) return false;
  frame.write(steps - 1);
  return true;
}

export function warnings(): i32 {
  return discharge.warnings;
}

/** [T] After a failed start, the field that the coils lack. */
export function artificialField(vertical: bool): f64 {
  return discharge.sign * (vertical ? equilibrium.verticalField : equilibrium.radialField);
}

export function writeFluxMap(): Floats {
  fluxMap.write(discharge);
  return fluxMap.psi;
}

export function fluxTables(): Vector {
  return fluxMap.tables;
}

/** R, Z pairs of the last closed surface, at equal angles about the axis. */
export function lastClosedSurface(points: i32): Vector {
  const topology = equilibrium.topology;
  const rays = new Rays(equilibrium, points);
  const result = Vector.of(2 * points);
  rays.aim();
  for (let i = 0; i < points; i++) {
    const s = rays.cast(i, topology.boundary.psi, 0, 0);
    result[2 * i] = topology.axis.r + s * rays.cosine[i];
    result[2 * i + 1] = topology.axis.z + s * rays.sine[i];
  }
  return result;
}

export function decayRates(drives: Vector): Vector {
  return new Circuits(tokamak, drives).modes.decayRates;
}

/**
 * The circuits without a plasma, from rest under constant coil voltages.
 * @returns every conductor's current at each of the rising times
 */
export function vacuumCurrents(voltages: Vector, times: Vector, stepsPerInterval: i32): Vector {
  const n = conductors.length;
  const drives = Vector.of(tokamak.coils);
  drives.fill(Drive.voltage);
  const circuits = new Circuits(tokamak, drives);
  const result = Vector.of(times.length * n);
  const currents = Vector.of(n);
  const noPlasma = Vector.of(n);
  const clock = new TimeStep();
  circuits.applied.copyFrom(voltages);
  for (let t = 0; t < times.length; t++) {
    const interval = times[t] - (t > 0 ? times[t - 1] : 0);
    for (let k = 0; k < stepsPerInterval && interval > 0; k++) {
      clock.begin(interval / stepsPerInterval);
      circuits.begin(clock);
      circuits.solve(noPlasma, currents);
      circuits.commit(currents, noPlasma);
      clock.commit();
    }
    for (let i = 0; i < n; i++) result[t * n + i] = currents[i];
  }
  return result;
}

/**
 * The inverse solve, for a positive current. The ellipse is the first guess.
 * @returns the coils' currents and then the axis's R and Z, or an empty vector if it did not converge
 */
export function fitShape(
  ip: f64,
  vacuumF: f64,
  ellipse: Vector,
  outline: Vector,
  xPoints: Vector,
  lower: Vector,
  upper: Vector,
  cost: Vector,
): Vector {
  equilibrium = new Equilibrium(tokamak, ellipse[0], ellipse[1]);
  const fit = new ShapeFit(tokamak, outline, xPoints, lower, upper, cost, ellipse[2]);
  equilibrium.functions.vacuumF = vacuumF;
  equilibrium.seed(ip, ellipse[0], ellipse[1], ellipse[2], ellipse[3], fit);
  if (!equilibrium.solve(new StaticPlasma(profile, ip), fit, 1e-7, 300, true)) return Vector.of(0);
  const result = Vector.of(tokamak.coils + 2);
  for (let i = 0; i < tokamak.coils; i++) result[i] = equilibrium.currents[i];
  result[tokamak.coils] = equilibrium.topology.axis.r;
  result[tokamak.coils + 1] = equilibrium.topology.axis.z;
  return result;
}
