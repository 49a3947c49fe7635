import { cornersOf, totalTurns, type Machine } from '../../model/machine';
import type { FrameLayout } from '../frame';
import type { Slot } from '../quantities';
import type { GridSize } from '../runSpec';
import { measure, passiveResistance } from './conductors';
import type { Address, PlasmaExports } from './exports';
import type { SpecReader } from './specReader';

/** What the module's imports answer from. */
export interface Tenant {
  reader: SpecReader;
  layout: FrameLayout;
  /** Its memory, while another tenant has the heap. */
  parked?: Uint8Array;
}

const TEXT = new TextDecoder('utf-16le');

/** An instance of the plasma module with a machine loaded. Tasks take turns in the heap above the machine. */
export class PlasmaInstance {
  readonly exports: PlasmaExports;
  /** The hash of the module's code. */
  readonly version: string;
  private readonly machineEnd: Address;
  private tenant?: Tenant;
  private cachedNumbers = new Float64Array();

  constructor(module: WebAssembly.Module, machine: Machine, gridSize: GridSize) {
    const wasm = new WebAssembly.Instance(module, this.imports()).exports as unknown as PlasmaExports;
    this.exports = wasm;
    this.version = new TextDecoder().decode(WebAssembly.Module.customSections(module, 'version')[0]);
    const addPolygon = (polygon: [number, number][], turns: number): void =>
      wasm.addPolygon(this.vector(polygon.flat()), turns / measure(polygon).area);
    for (const coil of machine.coils) {
      wasm.addConductor(coil.resistance, totalTurns(coil), coil.signal_turns);
      for (const part of coil.parts) addPolygon(cornersOf(part), part.turns);
    }
    for (const passive of machine.passives) {
      wasm.addConductor(passiveResistance(passive), 1, 1);
      addPolygon(passive.polygon, 1);
    }
    for (const { r, z } of machine.flux_loops) wasm.addLoop(r, z);
    for (const { r, z, angle_deg } of machine.probes) wasm.addProbe(r, z, angle_deg);
    const { r_min, r_max, z_min, z_max } = machine.domain;
    const limiter = this.vector(machine.limiter.flat());
    wasm.buildMachine(gridSize, r_min, r_max, z_min, z_max, machine.coils.length, limiter);
    this.machineEnd = wasm.heapEnd();
  }

  /** Gives the heap to a tenant as it left it, or empty if it is new. The one before keeps a copy of its own. */
  admit(tenant: Tenant): void {
    if (tenant === this.tenant) return;
    if (this.tenant) this.tenant.parked = this.copyHeap();
    this.tenant = tenant;
    this.replaceHeap(tenant.parked ?? new Uint8Array());
    tenant.parked = undefined;
  }

  copyHeap(): Uint8Array<ArrayBuffer> {
    const end = this.exports.heapEnd();
    return new Uint8Array(this.exports.memory.buffer, this.machineEnd, end - this.machineEnd).slice();
  }

  replaceHeap(bytes: Uint8Array): void {
    this.exports.setHeapEnd(this.machineEnd + bytes.length);
    new Uint8Array(this.exports.memory.buffer).set(bytes, this.machineEnd);
  }

  /** [H] */
  inductance(first: number, second: number): number {
    return this.view(this.exports.inductanceRow(first))[second];
  }

  wallRates(): number[] {
    return this.withScratch(() => Array.from(this.view(this.exports.wallRates())));
  }

  vacuumCurrents(voltages: readonly number[], times: readonly number[]): number[] {
    return this.withScratch(() =>
      Array.from(this.view(this.exports.vacuumCurrents(this.vector(voltages), this.vector(times)))),
    );
  }

  /** Frees what the work allocates. */
  withScratch<Result>(work: () => Result): Result {
    const end = this.exports.heapEnd();
    try {
      return work();
    } finally {
      this.exports.setHeapEnd(end);
    }
  }

  /** The whole memory. Growing it empties the old views. */
  get numbers(): Float64Array {
    if (this.cachedNumbers.length === 0) this.cachedNumbers = new Float64Array(this.exports.memory.buffer);
    return this.cachedNumbers;
  }

  /** Valid until the module next allocates. */
  view(vector: Address): Float64Array {
    return this.numbers.subarray(vector / 8, vector / 8 + this.exports.lengthOf(vector));
  }

  /** Copies numbers into the module. */
  vector(values: ArrayLike<number>): Address {
    const address = this.exports.newVector(values.length);
    this.view(address).set(values);
    return address;
  }

  /** AssemblyScript keeps a string's length in bytes in front of it. */
  private text(address: Address): string {
    const { buffer } = this.exports.memory;
    return address === 0
      ? ''
      : TEXT.decode(new Uint8Array(buffer, address, new Uint32Array(buffer, address - 4, 1)[0]));
  }

  private imports(): WebAssembly.Imports {
    const reader = (): SpecReader => this.tenant!.reader;
    return {
      host: {
        field: (node: number, name: Address) => reader().field(node, this.text(name)),
        item: (node: number, index: number) => reader().item(node, index),
        count: (node: number) => reader().count(node),
        exists: (node: number) => reader().valueAt(node) !== undefined,
        isText: (node: number, text: Address) => reader().valueAt(node) === this.text(text),
        number: (node: number) => reader().present(node),
        copyNumbers: (node: number, into: Address) => this.view(into).set(reader().present(node) as number[]),
        follow: (node: number, into: Address) => reader().follow(node, into),
        followProfile: (node: number, into: Address, rho: Address) => reader().follow(node, into, rho),
        frameSize: () => this.tenant!.layout.size,
        slotOf: (quantity: Address) => {
          const span = this.tenant!.layout[this.text(quantity) as Slot];
          if (!span) throw new Error(`The table of quantities has no row "${this.text(quantity)}".`);
          return span.offset;
        },
      },
      // Only the checked build imports it.
      env: {
        abort: (message: Address, file: Address, line: number) => {
          throw new Error(`${this.text(file)}:${line}: ${this.text(message) || 'An assertion failed.'}`);
        },
      },
    };
  }
}
