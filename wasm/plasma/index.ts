// The plasma module's entry points, which src/solver/bridge wraps. An instance holds one machine at the bottom of its
// heap, and one task above it. Objects and arrays cross as their addresses.
import { Status } from '../../src/solver/bridge/codes';
import { vacuumResponse, wallDecayRates } from './circuits/vacuum';
import { Feedback } from './control/feedback';
import { Gauges } from './control/gauges';
import { Programme } from './design/programme';
import { Rays } from './equilibrium/rays';
import { Conductor } from './machine/conductor';
import { Grid } from './machine/grid';
import { Limiter } from './machine/limiter';
import { Sensor } from './machine/sensor';
import { Tokamak } from './machine/tokamak';
import { Floats, Vector } from './math/arrays';
import { ReconstructionTask } from './reconstruction/reconstructionTask';
import { FluxMap } from './report/fluxMap';
import { Prober } from './run/prober';
import { FitTask, RunTask, Task } from './run/tasks';
import { TransportTask } from './run/transportTask';
import { Spec } from './spec/spec';
import { Network } from './transport/models/network';

const conductors: Array<Conductor> = [];
const sensors: Array<Sensor> = [];
let tokamak = changetype<Tokamak>(0);
let fluxMap = changetype<FluxMap>(0);

/** The node that stands for the whole of a spec. */
const ROOT = 0;

export { heapEnd, setHeapEnd } from './math/heap';

export function newVector(length: i32): Vector {
  return Vector.of(length);
}

export function lengthOf(vector: Vector): i32 {
  return vector.length;
}

export function addConductor(resistance: f64, turns: f64, signalTurns: f64): void {
  conductors.push(new Conductor(resistance, turns, signalTurns));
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
  tokamak = new Tokamak(grid, new Limiter(limiter, grid), conductors, coils, sensors);
  fluxMap = new FluxMap(tokamak);
}

/** With `adoptMachine`, this lets a copy of one instance's memory serve another. */
export function machineRoot(): FluxMap {
  return fluxMap;
}

export function adoptMachine(root: FluxMap): void {
  fluxMap = root;
  tokamak = root.tokamak;
}

export function inductanceRow(conductor: i32): Vector {
  return tokamak.inductance[conductor];
}

export function wallRates(): Vector {
  return wallDecayRates(tokamak);
}

export function vacuumCurrents(voltages: Vector, times: Vector): Vector {
  return vacuumResponse(tokamak, voltages, times);
}

/** @returns null if it did not converge */
export function fitShape(): Task | null {
  const spec = new Spec(ROOT);
  const task = new FitTask(tokamak, spec);
  return task.solve(spec) ? task : null;
}

export function startReconstruction(): ReconstructionTask {
  return new ReconstructionTask(tokamak, new Spec(ROOT));
}

/** @param node of the request @returns whether it converged */
export function reconstruct(task: ReconstructionTask, node: i32): bool {
  return task.solve(new Spec(node));
}

export function startRun(): RunTask {
  const spec = new Spec(ROOT);
  return new RunTask(tokamak, spec, new Gauges(spec.at('sensors'), spec.number('timeStep')));
}

export function startTransport(): TransportTask {
  return new TransportTask(new Spec(ROOT));
}

export function stepTransport(task: TransportTask, dt: f64): void {
  task.step(dt);
}

export function reportTransport(task: TransportTask): Vector {
  return task.report();
}

/** The targets of the network that the spec describes, for each row of its `inputs` in turn. */
export function evaluateNetwork(): Vector {
  const spec = new Spec(ROOT);
  const network = new Network(spec);
  const rows = spec.at('inputs');
  const size = network.targets.length;
  const results = Vector.of(rows.count * size);
  for (let i = 0; i < rows.count; i++) {
    network.evaluate(rows.item(i).numbers('values'));
    for (let j = 0; j < size; j++) results[i * size + j] = network.targets[j];
  }
  return results;
}

export function step(run: RunTask, next: i32): Status {
  return run.step(next);
}

/** See `Strider.interrupt`. */
export function interrupt(run: RunTask): void {
  run.interrupt();
}

/** Whether the discharge is beyond the last step. */
export function isAhead(run: RunTask): bool {
  return run.lead > 0;
}

/** See `Programme.solve`. @param run one that was guided @param node of the request */
export function programme(run: RunTask, node: i32): Vector {
  const discharge = run.discharge;
  return new Programme(tokamak, discharge.circuits.modes, discharge.guide!, new Spec(node)).solve();
}

/** @param node of the request @returns whether it converged */
export function changeShape(run: RunTask, node: i32): bool {
  return run.changeShape(new Spec(node));
}

export function meshRho(run: RunTask): Vector {
  return run.discharge.mesh.rho;
}

export function warnings(run: RunTask): i32 {
  return run.discharge.warnings;
}

/** [T] After a failed start, the field that the coils lack. */
export function artificialField(run: RunTask, vertical: bool): f64 {
  const equilibrium = run.solution.equilibrium;
  return run.solution.sign * (vertical ? equilibrium.verticalField : equilibrium.radialField);
}

/** Amperes per turn, for a positive plasma current. */
export function trimCurrents(run: RunTask): Vector {
  return run.discharge.trim;
}

export function abandonedAxis(run: RunTask): Vector {
  return run.discharge.abandonedAxis;
}

export function steeringPattern(run: RunTask, vertical: bool): Vector {
  const control = run.discharge.control;
  return (vertical ? control.vertical : control.radial).pattern;
}

function feedbackOf(run: RunTask, vertical: bool): Feedback | null {
  const control = run.discharge.control;
  return (vertical ? control.vertical : control.radial).feedback;
}

/** Whether it has such a loop, and the linear model finds no stable gains for it. */
export function isLoopUnstable(run: RunTask, vertical: bool): bool {
  const feedback = feedbackOf(run, vertical);
  return feedback ? !feedback.stable : false;
}

/** Of the present step, how long each supply has been at a limit [s]. */
export function saturatedTimes(run: RunTask): Vector {
  return run.discharge.system.supplies.saturatedTime;
}

/** See `LoopShaping.openLoop`; empty without such a loop. The caller saves and restores the memory, as for the next. */
export function openLoop(run: RunTask, vertical: bool): Vector {
  const feedback = feedbackOf(run, vertical);
  return feedback ? feedback.shaping.openLoop() : Vector.of(0);
}

export function longestDelay(run: RunTask, vertical: bool): f64 {
  const feedback = feedbackOf(run, vertical);
  return feedback ? feedback.longestDelay() : NaN;
}

/** [1/s] Of the loops on current and shape, or NaN. */
export function shapeSpeed(run: RunTask): f64 {
  const loop = run.discharge.system.shape;
  return loop ? loop.speed : NaN;
}

export function beginProbing(run: RunTask): Prober {
  return new Prober(run.discharge);
}

export function probe(run: RunTask, prober: Prober, channel: i32, amount: f64): bool {
  return run.probe(prober, channel, amount);
}

export function resistiveDrops(prober: Prober): Vector {
  return prober.drops;
}

export function coilLinkages(prober: Prober): Vector {
  return prober.linkages;
}

export function frameValues(task: Task): Vector {
  return task.frame.values;
}

export function writeFluxMap(task: Task): Floats {
  task.takeSources(fluxMap.sources);
  fluxMap.write(task.solution);
  return fluxMap.psi;
}

export function fluxTables(): Vector {
  return fluxMap.sources.tables;
}

/** R, Z pairs of the last closed surface, at equal angles about the axis. */
export function lastClosedSurface(task: Task, points: i32): Vector {
  const topology = task.solution.equilibrium.topology;
  const rays = new Rays(task.solution.equilibrium, points);
  const result = Vector.of(2 * points);
  rays.aim();
  for (let i = 0; i < points; i++) {
    const s = rays.cast(i, topology.boundary.psi, 0, 0);
    result[2 * i] = topology.axis.r + s * rays.cosine[i];
    result[2 * i + 1] = topology.axis.z + s * rays.sine[i];
  }
  return result;
}
