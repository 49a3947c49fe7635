import type { Machine } from '../machine';
import { Profile, Scalar } from './codes';
import type { SolverSettings } from './settings';

export interface Span {
  offset: number;
  length: number;
}

/**
 * Where each quantity lies in a frame: one step's results as a flat `Float64Array`, which opens with the
 * `Scalar`s. Frames are flat so that a batch of them crosses a worker boundary as one transferable.
 */
export interface FrameLayout {
  /** Numbers in a frame. */
  size: number;
  /** Indexed by `Profile`. */
  profiles: Span[];
  /** R, Z pairs [m], anticlockwise from the outboard side; the last repeats the first. */
  outline: Span;
  /** Full flux through each loop [Wb]. */
  loops: Span;
  /** [T] */
  probes: Span;
  /** [A per turn], feedback included. */
  coilCurrents: Span;
  coilVoltages: Span;
  passiveCurrents: Span;
}

export function frameLayout(
  machine: Machine,
  { profilePoints, outlinePoints }: Pick<SolverSettings, 'profilePoints' | 'outlinePoints'>,
): FrameLayout {
  let size: number = Scalar.count;
  const take = (length: number): Span => ({ offset: (size += length) - length, length });
  const spans = {
    profiles: Array.from({ length: Profile.count }, () => take(profilePoints)),
    outline: take(2 * outlinePoints),
    loops: take(machine.flux_loops.length),
    probes: take(machine.probes.length),
    coilCurrents: take(machine.coils.length),
    coilVoltages: take(machine.coils.length),
    passiveCurrents: take(machine.passives.length),
  };
  return { ...spans, size };
}

export function slice(frame: Float64Array, { offset, length }: Span): Float64Array {
  return frame.subarray(offset, offset + length);
}

/** A whole equilibrium: the flux map, and `FLUX_TABLE_POINTS` values of each flux function from the axis out. */
export interface FluxFrame {
  time: number;
  /** [Wb/rad] over the machine's domain, indexed [Z][R], both rising. Greatest on the axis for ip > 0. */
  psi: Float32Array;
  /** [Pa/(Wb/rad)] */
  pprime: Float64Array;
  /** [(T·m)²/(Wb/rad)] */
  ffprime: Float64Array;
  /** [Pa], zero at the boundary. */
  pressure: Float64Array;
  /** R·Bφ [T·m] */
  f: Float64Array;
  q: Float64Array;
}

export type FailureCause =
  'no-equilibrium' | 'wall-contact' | 'current-lost' | 'vertical-instability' | 'not-converged';

/** Messages are whole sentences for the user. A warning is given once in a run. */
export type StepOutcome =
  | { ok: true; warnings: readonly string[] }
  | { ok: false; warnings: readonly string[]; cause: FailureCause; reason: string };
