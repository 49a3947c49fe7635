import type { Point } from './curves';
import type { Bounds } from './outline';

/** A parallelogram of uniform current. */
export interface FieldCoil {
  /** Three corners in order round it [m]. */
  corners: readonly [Point, Point, Point];
  ampereTurns: number;
}

export interface FieldRequest {
  coils: readonly FieldCoil[];
  /** What to map [m], at R ≥ 0, and its size in CSS pixels. */
  area: Bounds;
  width: number;
  height: number;
  /** Where the plasma would be [m]. The spacing of the flux lines suits this part. */
  focus?: Bounds;
}

export interface FieldScale {
  /** The ends of the logarithmic scale of the poloidal field [T]. */
  strength: readonly [low: number, high: number];
  /** Between neighbouring flux lines [Wb/rad]. */
  fluxStep: number;
}

export type FieldKernelName = 'WebGPU' | 'WebAssembly';
