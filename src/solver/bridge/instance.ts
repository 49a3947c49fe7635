import type { FrameLayout } from '../frame';
import type { Slot } from '../quantities';
import type { Address, PlasmaExports } from './exports';
import type { SpecReader } from './specReader';

/** What the module's imports answer from. */
export interface Tenant {
  reader: SpecReader;
  layout: FrameLayout;
  /** Its memory, while another tenant has the heap. */
  parked?: Uint8Array;
  hasLeft?: boolean;
}

/** Each instance reserves gigabytes of addresses, of which a browser has only so many. */
const MAX_COPIES = 32;
let liveCopies = 0;
const copies = new FinalizationRegistry<undefined>(() => liveCopies--);

const TEXT = new TextDecoder('utf-16le');

/** An instance of the plasma module with a machine loaded. Tasks take turns in the heap above the machine. */
export class PlasmaInstance {
  readonly exports: PlasmaExports;
  /** The hash of the module's code. */
  readonly version: string;
  private readonly machineEnd: Address;
  private tenant?: Tenant;
  private cachedNumbers = new Float64Array();
  private readonly texts = new Map<Address, string>([[0, '']]);

  /** @param build puts a machine into the empty instance */
  constructor(
    private readonly module: WebAssembly.Module,
    build: (instance: PlasmaInstance) => void,
  ) {
    this.exports = new WebAssembly.Instance(module, this.imports()).exports as unknown as PlasmaExports;
    this.version = new TextDecoder().decode(WebAssembly.Module.customSections(module, 'version')[0]);
    build(this);
    this.machineEnd = this.exports.heapEnd();
  }

  /**
   * Gives a tenant the heap as it left it, or empty if it is new. The one before keeps a copy of its own.
   * @returns the tenant's instance from now on. One that comes back is alive beside another, and swapping their
   * memory at each step would cost ten steps, so it gets a copy of the machine to itself.
   */
  admit(tenant: Tenant): PlasmaInstance {
    if (tenant === this.tenant) return this;
    if (tenant.hasLeft) throw new Error('This run has given way to another.');
    const host = tenant.parked && liveCopies < MAX_COPIES ? this.copy() : this;
    if (host.tenant) host.tenant.parked = host.copyHeap();
    host.tenant = tenant;
    host.replaceHeap(tenant.parked ?? new Uint8Array());
    tenant.parked = undefined;
    return host;
  }

  /** For good, so that its memory need not be kept. */
  dismiss(tenant: Tenant): void {
    if (tenant === this.tenant) this.tenant = undefined;
    tenant.parked = undefined;
    tenant.hasLeft = true;
  }

  private copy(): PlasmaInstance {
    const copy = new PlasmaInstance(this.module, ({ exports }) => {
      exports.setHeapEnd(this.machineEnd);
      new Uint8Array(exports.memory.buffer).set(
        new Uint8Array(this.exports.memory.buffer, 0, this.machineEnd),
      );
      exports.adoptMachine(this.exports.machineRoot());
    });
    liveCopies++;
    copies.register(copy, undefined);
    return copy;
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

  /** The module's strings are all literals, with their length in bytes in front of them. */
  private text(address: Address): string {
    if (!this.texts.has(address)) {
      const { buffer } = this.exports.memory;
      const length = new Uint32Array(buffer, address - 4, 1)[0];
      this.texts.set(address, TEXT.decode(new Uint8Array(buffer, address, length)));
    }
    return this.texts.get(address)!;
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
