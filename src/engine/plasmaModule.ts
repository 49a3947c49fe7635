import type { Point } from '../model/curves';
import type { Machine } from '../model/machine';
import type { CurrentProfile, GridSize } from '../model/simulation/settings';

/** The address of a `Vector` in the module's memory. */
type Address = number;

/** The exports of wasm/plasma/index.ts, which documents them. */
interface PlasmaExports {
  memory: WebAssembly.Memory;
  newVector(length: number): Address;
  lengthOf(vector: Address): number;
  addConductor(resistance: number): void;
  addPolygon(points: Address, turnsPerSignedArea: number): void;
  addLoop(r: number, z: number): void;
  addProbe(r: number, z: number, degrees: number): void;
  buildMachine(
    points: number,
    rMin: number,
    rMax: number,
    zMin: number,
    zMax: number,
    coils: number,
    limiter: Address,
  ): void;
  inductanceRow(conductor: number): Address;
  beginTask(): void;
  useProfileTables(psiNorm: Address, pprime: Address, ffprime: Address): void;
  useQuadraticProfile(a1: number, a2: number, b1: number, b2: number): void;
  useExponentialProfile(alpha: number, beta: number, radius: number): void;
  startSimulation(settings: Address, drives: Address, radialPattern: Address, verticalPattern: Address): void;
  controlValues(): Address;
  controlSignals(): Address;
  controlHeaters(): Address;
  controlProfile(which: number): Address;
  meshRho(): Address;
  frameValues(): Address;
  step(): number;
  taskStart(): Address;
  taskEnd(): Address;
  beginProbing(): Address;
  probe(channel: number, amount: number): number;
  warnings(): number;
  artificialField(vertical: number): number;
  writeFluxMap(): Address;
  fluxTables(): Address;
  lastClosedSurface(points: number): Address;
  decayRates(drives: Address): Address;
  vacuumCurrents(voltages: Address, times: Address, stepsPerInterval: number): Address;
  fitShape(
    ip: number,
    vacuumF: number,
    ellipse: Address,
    outline: Address,
    xPoints: Address,
    lower: Address,
    upper: Address,
    cost: Address,
  ): Address;
}

type Polygon = readonly Point[];

/** Signed area, positive when anticlockwise, and the centroid's radius. */
function measure(polygon: Polygon): { area: number; radius: number } {
  let area = 0;
  let moment = 0;
  polygon.forEach(([r, z], i) => {
    const [nextR, nextZ] = polygon[(i + 1) % polygon.length];
    const cross = r * nextZ - nextR * z;
    area += cross / 2;
    moment += ((r + nextR) * cross) / 6;
  });
  return { area, radius: moment / area };
}

/** Of a wall segment as one closed loop [Ω]. */
export function passiveResistance({ polygon, resistivity }: Machine['passives'][number]): number {
  const { area, radius } = measure(polygon);
  return (2 * Math.PI * radius * resistivity) / Math.abs(area);
}

/** An instance of the plasma module with a machine loaded. It runs one task at a time. */
export class PlasmaModule {
  readonly exports: PlasmaExports;
  /** Counts the tasks, so that a simulation can tell that its memory has been taken over. */
  task = 0;

  constructor(module: WebAssembly.Module, machine: Machine, gridSize: GridSize) {
    const wasm = new WebAssembly.Instance(module).exports as unknown as PlasmaExports;
    this.exports = wasm;
    const addPolygon = (polygon: Polygon, turns: number): void =>
      wasm.addPolygon(this.vector(polygon.flat()), turns / measure(polygon).area);

    for (const coil of machine.coils) {
      wasm.addConductor(coil.resistance);
      for (const { r, z, width, height, turns } of coil.parts) {
        const [inner, outer, bottom, top] = [r - width / 2, r + width / 2, z - height / 2, z + height / 2];
        // prettier-ignore
        addPolygon([[inner, bottom], [outer, bottom], [outer, top], [inner, top]], turns);
      }
    }
    for (const passive of machine.passives) {
      wasm.addConductor(passiveResistance(passive));
      addPolygon(passive.polygon, 1);
    }
    for (const { r, z } of machine.flux_loops) wasm.addLoop(r, z);
    for (const { r, z, angle_deg } of machine.probes) wasm.addProbe(r, z, angle_deg);
    const { r_min, r_max, z_min, z_max } = machine.domain;
    const limiter = this.vector(machine.limiter.flat());
    wasm.buildMachine(gridSize, r_min, r_max, z_min, z_max, machine.coils.length, limiter);
  }

  beginTask(): void {
    this.task++;
    this.exports.beginTask();
  }

  /** @returns a function that puts the task back, to the bit, as it is now */
  checkpoint(): () => void {
    const { exports } = this;
    const [start, end] = [exports.taskStart(), exports.taskEnd()];
    const saved = new Uint8Array(exports.memory.buffer, start, end - start).slice();
    return () => new Uint8Array(exports.memory.buffer).set(saved, start);
  }

  /** Copies numbers into the module. */
  vector(values: ArrayLike<number>): Address {
    const address = this.exports.newVector(values.length);
    this.view(address).set(values);
    return address;
  }

  /** Valid until the module's memory next grows. */
  view(address: Address): Float64Array {
    return new Float64Array(this.exports.memory.buffer, address, this.exports.lengthOf(address));
  }

  lastClosedSurface(points: number): Point[] {
    const pairs = this.view(this.exports.lastClosedSurface(points));
    return Array.from({ length: points }, (_, i) => [pairs[2 * i], pairs[2 * i + 1]]);
  }

  useProfile(profile: CurrentProfile, fieldRadius: number): void {
    if (profile.kind === 'quadratic') {
      this.exports.useQuadraticProfile(...profile.pressure, ...profile.field);
    } else if (profile.kind === 'exponential') {
      this.exports.useExponentialProfile(profile.alpha, profile.beta, fieldRadius);
    } else {
      const { psiNorm, pprime, ffprime } = profile;
      this.exports.useProfileTables(this.vector(psiNorm), this.vector(pprime), this.vector(ffprime));
    }
  }
}
