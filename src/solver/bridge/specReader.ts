// Answers the module's questions about a task's description. wasm/plasma/spec/host.ts asks them.
import type { Address } from './exports';

/** A waveform whose value the module wants before each step. */
export interface Wanted {
  path: string;
  waveform: unknown;
  into: Address;
  /** For a profile: the points at which to give it. */
  rho?: Address;
}

interface Node {
  path: string;
  value: unknown;
}

export class SpecReader {
  readonly wanted: Wanted[] = [];
  private readonly nodes: Node[];

  constructor(spec: object) {
    this.nodes = [{ path: '', value: spec }];
  }

  /** @returns the node of a further description */
  add(value: object): number {
    return this.nodes.push({ path: '', value }) - 1;
  }

  field(node: number, name: string): number {
    const { path, value } = this.nodes[node];
    const child = (value as Record<string, unknown> | undefined)?.[name];
    return this.nodes.push({ path: path === '' ? name : `${path}.${name}`, value: child }) - 1;
  }

  item(node: number, index: number): number {
    return this.field(node, Object.keys(this.present(node))[index]);
  }

  count(node: number): number {
    return Object.keys(this.present(node)).length;
  }

  valueAt(node: number): unknown {
    return this.nodes[node].value;
  }

  present(node: number): NonNullable<unknown> {
    const { path, value } = this.nodes[node];
    if (value === undefined || value === null)
      throw new Error(`The solver reads ${path}, which is not given.`);
    return value;
  }

  follow(node: number, into: Address, rho?: Address): void {
    const { path, value } = this.nodes[node];
    this.wanted.push({ path, waveform: value, into, rho });
  }
}
