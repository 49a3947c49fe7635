import type { Point } from '../model/geometry/curves';
import { evenlySpaced, type FluxMap } from '../model/geometry/polylines';
import type { Machine } from '../model/machine';
import { pointsOf, Scalar, slice, type FrameLayout } from './frame';

export const FLUX_TABLES = ['pprime', 'ffprime', 'pressure', 'f', 'q'] as const;

/**
 * Uniform in normalised poloidal flux from the axis to the boundary: p′ [Pa/(Wb/rad)], FF′ [(T·m)²/(Wb/rad)],
 * p [Pa], F = R·Bφ [T·m] and the magnitude of q.
 */
export type FluxTables = Record<(typeof FLUX_TABLES)[number], Float64Array>;

/**
 * One instant of a plasma, in SI units and COCOS 7: ψ is per radian, and greatest on the axis for ip > 0.
 * Runs and fits give one, and every file format converts to and from it.
 */
export interface Equilibrium<Values extends ArrayLike<number> = Float32Array> extends Omit<FluxMap, 'psi'> {
  time: number;
  ip: number;
  /** The vacuum field at `fieldRadius`. */
  toroidalField: number;
  fieldRadius: number;
  /** Indexed [Z][R], on evenly spaced R (`x`) and Z (`y`). */
  psi: { values: Values; x: ArrayLike<number>; y: ArrayLike<number> };
  /** The last closed surface, anticlockwise. */
  boundary: readonly Point[];
  limiter: readonly Point[];
  tables: FluxTables;
}

/** The parts of an equilibrium that a frame lacks. The map is square, and covers the machine's domain. */
export interface FluxFrame extends FluxTables {
  time: number;
  psi: Float32Array;
}

/** A second X-point counts as on the boundary within this share of the plasma's flux. */
const DOUBLE_NULL = 0.01;

/** Those inside the limiter. A limited plasma's first point is its contact with the wall, and is left out. */
export function xPointsOf(frame: ArrayLike<number>): Point[] {
  const first: Point = [frame[Scalar.xPoint1R], frame[Scalar.xPoint1Z]];
  const second: Point = [frame[Scalar.xPoint2R], frame[Scalar.xPoint2Z]];
  return [...(frame[Scalar.diverted] === 1 ? [first] : []), ...(Number.isFinite(second[0]) ? [second] : [])];
}

/** The X-points that shape the boundary: none, one, or both of a double null. */
export function boundaryXPoints(frame: Float64Array): Point[] {
  if (frame[Scalar.diverted] !== 1) return [];
  const edge = frame[Scalar.psiSeparatrix];
  const gap = Math.abs((frame[Scalar.psiXPoint2] - edge) / (frame[Scalar.psiAxis] - edge));
  return xPointsOf(frame).slice(0, gap < DOUBLE_NULL ? 2 : 1);
}

export function equilibriumOf(
  frame: Float64Array,
  { time, psi, pprime, ffprime, pressure, f, q }: FluxFrame,
  { machine, layout }: { machine: Machine; layout: FrameLayout },
  fieldRadius: number,
): Equilibrium {
  const { r_min, r_max, z_min, z_max } = machine.domain;
  const size = Math.sqrt(psi.length);
  return {
    time,
    ip: frame[Scalar.ip],
    toroidalField: frame[Scalar.toroidalField],
    fieldRadius,
    psi: { values: psi, x: evenlySpaced(r_min, r_max, size), y: evenlySpaced(z_min, z_max, size) },
    psiAxis: frame[Scalar.psiAxis],
    psiSeparatrix: frame[Scalar.psiSeparatrix],
    axis: [frame[Scalar.axisR], frame[Scalar.axisZ]],
    xPoints: xPointsOf(frame),
    diverted: frame[Scalar.diverted] === 1,
    boundary: pointsOf(slice(frame, layout.separatrix)),
    limiter: machine.limiter,
    tables: { pprime, ffprime, pressure, f, q },
  };
}
