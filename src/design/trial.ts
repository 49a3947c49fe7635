import { boundaryXPoints, type FluxFrame } from '../solver/equilibrium';
import { Scalar, slice, type FrameLayout } from '../solver/frame';
import { readSpec } from '../solver/readSpec';
import type { Run } from '../solver/run';
import type { RunSpec } from '../solver/runSpec';
import type { Solver } from '../solver/solver';
import type { SolvedPlasma } from './goals';

/** A machine and plasma that have no solution. The message says why, and what to try. */
export class DesignError extends Error {
  override readonly name = 'DesignError';
}

export interface Trial {
  layout: FrameLayout;
  rho: number[];
  frames: Float64Array[];
  /** Of the last step. */
  flux: FluxFrame;
  /** Of the first. */
  plasma: SolvedPlasma;
}

export interface TrialOptions {
  /** Ends the trial once the plasma's place, shape or current is this far from its start, relatively. */
  leeway?: number;
  /** Whether a run counts for which the solver has had to add something artificial. */
  acceptsStandIns?: boolean;
  onStep?(share: number): void;
}

function describeStart(run: Run): SolvedPlasma {
  const { frame, layout } = run;
  const map = run.equilibrium();
  return {
    current: map.ip,
    vacuumF: map.toroidalField * map.fieldRadius,
    coilCurrents: Array.from(slice(frame, layout.coilCurrents)),
    boundary: run.lastClosedSurface(256),
    xPoints: boundaryXPoints(frame),
    map,
    minorRadius: frame[Scalar.minorRadius],
    elongation: frame[Scalar.elongation],
    triangularity: frame[Scalar.triangularity],
    q95: frame[Scalar.q95],
    growthRate: frame[Scalar.growthRate],
  };
}

/** How far the axis has moved from its start [m]. */
export function axisShift(first: Float64Array, frame: Float64Array): number {
  return Math.hypot(frame[Scalar.axisR] - first[Scalar.axisR], frame[Scalar.axisZ] - first[Scalar.axisZ]);
}

function drift(first: Float64Array, frame: Float64Array, leeway: number): string | undefined {
  const changed = (scalar: number): boolean => Math.abs(frame[scalar] / first[scalar] - 1) > leeway;
  if (axisShift(first, frame) > leeway * first[Scalar.minorRadius])
    return 'The plasma drifts from its place.';
  if (changed(Scalar.minorRadius) || changed(Scalar.elongation)) return 'The plasma does not keep its shape.';
  return changed(Scalar.ip) ? 'The plasma does not keep its current.' : undefined;
}

/** Throws a `DesignError` unless the run reaches its end. */
export function runTrial(solver: Solver, spec: RunSpec, options: TrialOptions = {}): Trial {
  const { leeway = Infinity, acceptsStandIns = false, onStep } = options;
  const run = solver.start(readSpec(spec, solver.machine));
  const frames: Float64Array[] = [];
  let plasma: SolvedPlasma | undefined;
  for (const step of run) {
    const { standIn } = run.progress;
    if (standIn && !acceptsStandIns) throw new DesignError(standIn);
    frames.push(run.frame.slice());
    const fault = drift(frames[0], frames[step], leeway);
    if (fault) throw new DesignError(fault);
    plasma ??= describeStart(run);
    if (step % 50 === 0) onStep?.(step / spec.steps);
  }
  if (run.failure) throw new DesignError(run.failure.reason);
  return { layout: run.layout, rho: Array.from(run.rho), frames, flux: run.fluxFrame(), plasma: plasma! };
}

/** The work's result, or the `DesignError` that it threw. */
export function attempt<Result>(work: () => Result): Result | DesignError {
  try {
    return work();
  } catch (error) {
    if (error instanceof DesignError) return error;
    throw error;
  }
}
