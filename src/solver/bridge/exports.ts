/** Of an object or an array in the module's memory. */
export type Address = number;

/** The exports of wasm/plasma/index.ts, which documents them. */
export interface PlasmaExports {
  memory: WebAssembly.Memory;
  heapEnd(): Address;
  setHeapEnd(end: Address): void;
  newVector(length: number): Address;
  lengthOf(vector: Address): number;
  addConductor(resistance: number, turns: number, signalTurns: number): void;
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
  machineRoot(): Address;
  adoptMachine(root: Address): void;
  inductanceRow(conductor: number): Address;
  wallRates(): Address;
  vacuumCurrents(voltages: Address, times: Address): Address;
  fitShape(): Address;
  startReconstruction(): Address;
  reconstruct(task: Address, node: number): number;
  startRun(): Address;
  startTransport(): Address;
  stepTransport(task: Address, dt: number): void;
  reportTransport(task: Address): Address;
  evaluateNetwork(): Address;
  step(run: Address, next: number): number;
  interrupt(run: Address): void;
  isAhead(run: Address): number;
  programme(run: Address, node: number): Address;
  changeShape(run: Address, node: number): number;
  meshRho(run: Address): Address;
  warnings(run: Address): number;
  artificialField(run: Address, vertical: number): number;
  trimCurrents(run: Address): Address;
  abandonedAxis(run: Address): Address;
  steeringPattern(run: Address, vertical: number): Address;
  isLoopUnstable(run: Address, vertical: number): number;
  saturatedTimes(run: Address): Address;
  openLoop(run: Address, vertical: number): Address;
  longestDelay(run: Address, vertical: number): number;
  shapeSpeed(run: Address): number;
  beginProbing(run: Address): Address;
  probe(run: Address, prober: Address, channel: number, amount: number): number;
  resistiveDrops(prober: Address): Address;
  coilLinkages(prober: Address): Address;
  frameValues(task: Address): Address;
  writeFluxMap(task: Address): Address;
  fluxTables(): Address;
  lastClosedSurface(task: Address, points: number): Address;
}
