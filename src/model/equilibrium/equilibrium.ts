import type { Machine } from '../machine';

export type Point = readonly [r: number, z: number];

/** Poloidal flux [Wb/rad] on a square grid over `domain`, indexed [Z][R], both rising. */
export interface FluxMap {
  domain: Machine['domain'];
  size: number;
  psi: ArrayLike<number>;
}

/** One instant of a run, in SI units and the solver's signs: ψ is greatest on the axis for ip > 0. */
export interface Equilibrium extends FluxMap {
  twin: string;
  time: number;
  ip: number;
  /** Vacuum field at `fieldRadius`. */
  toroidalField: number;
  fieldRadius: number;
  axis: Point;
  /** The X-point or limiter contact that sets the boundary. */
  boundaryPoint: Point;
  psiAxis: number;
  psiSeparatrix: number;
  limiter: readonly Point[];
  /** Uniform in normalised poloidal flux, from the axis to the separatrix. */
  tables: Record<'pprime' | 'ffprime' | 'pressure' | 'f' | 'q', ArrayLike<number>>;
}
