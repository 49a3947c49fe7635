import type { Point } from '../model/geometry/curves';
import { distance } from '../model/geometry/outline';
import type { FieldCoil, FieldKernelName } from '../model/geometry/vacuumField';

/** ψ [Wb/rad], B_R and B_Z [T] at each point. */
export type FieldValues = Record<'flux' | 'radial' | 'vertical', Float32Array>;

export interface FieldKernel {
  readonly name: FieldKernelName;
  /** @param rings from `ringsOf` */
  evaluate(rings: Float32Array, r: Float32Array, z: Float32Array): FieldValues | Promise<FieldValues>;
}

/** The exports of `wasm/field`. */
interface FieldExports {
  memory: WebAssembly.Memory;
  reserve(floats: number): number;
  evaluate(rings: number, points: number): void;
}

const MOST_CELLS_ALONG = 48;

/**
 * Divides coils into nearly square cells, two across, each with a ring at its middle: R, Z, the squared radius
 * of a wire as thick as the cell, and amperes.
 */
export function ringsOf(coils: readonly FieldCoil[]): Float32Array {
  const rings: number[] = [];
  for (const { corners, ampereTurns } of coils) {
    const [first, corner, last] = corners;
    const sides = [distance(first, corner), distance(corner, last)];
    const cell = Math.max(Math.min(...sides) / 2, Math.max(...sides) / MOST_CELLS_ALONG);
    if (!(cell > 0) || ampereTurns === 0) continue;
    const [countU, countV] = sides.map((side) => Math.max(1, Math.round(side / cell)));
    const at = (u: number, v: number, axis: number): number =>
      corner[axis] + u * (first[axis] - corner[axis]) + v * (last[axis] - corner[axis]);
    for (let i = 0.5; i < countU; i++) {
      for (let j = 0.5; j < countV; j++) {
        const [r, z] = [at(i / countU, j / countV, 0), at(i / countU, j / countV, 1)];
        if (r > 0) rings.push(r, z, (cell * cell) / Math.PI, ampereTurns / (countU * countV));
      }
    }
  }
  return Float32Array.from(rings);
}

export class WasmField implements FieldKernel {
  readonly name = 'WebAssembly';
  private readonly wasm: FieldExports;

  /** @param module compiled from build/wasm/field.wasm */
  constructor(module: WebAssembly.Module) {
    this.wasm = new WebAssembly.Instance(module).exports as unknown as FieldExports;
  }

  evaluate(rings: Float32Array, r: Float32Array, z: Float32Array): FieldValues {
    const padded = 4 * Math.ceil(r.length / 4);
    const size = rings.length + 5 * padded;
    // Reserving may grow the memory, which detaches its old buffer.
    const address = this.wasm.reserve(size);
    const floats = new Float32Array(this.wasm.memory.buffer, address, size);
    const plane = (index: number): Float32Array =>
      floats.subarray(rings.length + index * padded).subarray(0, r.length);
    floats.set(rings);
    plane(0).set(r);
    plane(1).set(z);
    this.wasm.evaluate(rings.length / 4, padded);
    return { flux: plane(2).slice(), radial: plane(3).slice(), vertical: plane(4).slice() };
  }

  at(coils: readonly FieldCoil[], points: readonly Point[]): FieldValues {
    const [r, z] = [0, 1].map((axis) => Float32Array.from(points, (point) => point[axis]));
    return this.evaluate(ringsOf(coils), r, z);
  }
}
