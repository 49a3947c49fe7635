import type { PlasmaSolver } from '../../engine/plasma';
import type { Point } from '../../model/curves';
import type { SolvedPlasma } from '../../model/plasmaDesign';
import { evenlySpaced } from '../../model/polylines';
import { Scalar } from '../../model/simulation/codes';
import { slice, type FluxFrame, type FrameLayout } from '../../model/simulation/frame';
import { readInput } from '../../model/simulation/readInput';
import { StepSchedule } from '../../model/simulation/schedule';
import { toSolverSettings } from '../../model/simulation/toSolver';

/** A machine and plasma that have no solution. The message says why, and what to try. */
export class DesignError extends Error {
  override readonly name = 'DesignError';
}

export interface Trial {
  layout: FrameLayout;
  frames: Float64Array[];
  /** Of the last step. */
  flux: FluxFrame;
  /** Of the first. */
  plasma: SolvedPlasma;
}

export interface TrialOptions {
  /** Ends the trial once the plasma's place, shape or current is this far from its start, relatively. */
  leeway?: number;
  /** Whether a run that the solver warns of counts. */
  acceptsWarnings?: boolean;
  onStep?(share: number): void;
}

/** A second X-point counts as on the boundary within this share of the plasma's flux. */
const DOUBLE_NULL = 0.01;

function describeStart(
  { machine, gridSize }: PlasmaSolver,
  simulation: ReturnType<PlasmaSolver['start']>,
  fieldRadius: number,
): SolvedPlasma {
  const { frame, layout } = simulation;
  const { r_min, r_max, z_min, z_max } = machine.domain;
  const [psiAxis, psiSeparatrix] = [frame[Scalar.psiAxis], frame[Scalar.psiSeparatrix]];
  const diverted = frame[Scalar.diverted] === 1;
  const first: Point[] = diverted ? [[frame[Scalar.xPoint1R], frame[Scalar.xPoint1Z]]] : [];
  const second: Point[] =
    frame[Scalar.xPoint2R] > 0 ? [[frame[Scalar.xPoint2R], frame[Scalar.xPoint2Z]]] : [];
  const gap = (frame[Scalar.psiXPoint2] - psiSeparatrix) / (psiSeparatrix - psiAxis);
  return {
    current: frame[Scalar.ip],
    vacuumF: frame[Scalar.toroidalField] * fieldRadius,
    coilCurrents: Array.from(slice(frame, layout.coilCurrents)),
    boundary: simulation.lastClosedSurface(256),
    xPoints: Math.abs(gap) < DOUBLE_NULL ? [...first, ...second] : first,
    map: {
      psi: {
        values: simulation.fluxFrame().psi,
        x: evenlySpaced(r_min, r_max, gridSize),
        y: evenlySpaced(z_min, z_max, gridSize),
      },
      psiAxis,
      psiSeparatrix,
      axis: [frame[Scalar.axisR], frame[Scalar.axisZ]],
      xPoints: [...first, ...second],
      diverted,
    },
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
  const changed = (scalar: Scalar): boolean => Math.abs(frame[scalar] / first[scalar] - 1) > leeway;
  if (axisShift(first, frame) > leeway * first[Scalar.minorRadius])
    return 'The plasma drifts from its place.';
  if (changed(Scalar.minorRadius) || changed(Scalar.elongation)) return 'The plasma does not keep its shape.';
  return changed(Scalar.ip) ? 'The plasma does not keep its current.' : undefined;
}

/** Runs an input in memory, exactly as a simulation would. Throws a `DesignError` unless it reaches its end. */
export function runTrial(solver: PlasmaSolver, document: unknown, options: TrialOptions = {}): Trial {
  const { leeway = Infinity, acceptsWarnings = false, onStep } = options;
  const { input } = readInput(document, solver.machine);
  const schedule = new StepSchedule(input, solver.machine);
  const simulation = solver.start(toSolverSettings(input, solver.machine));
  const frames: Float64Array[] = [];
  let plasma: SolvedPlasma | undefined;
  for (let step = 0; step < input.steps_num; step++) {
    const outcome = simulation.step(schedule.controlsAt(step));
    if (!outcome.ok) throw new DesignError(outcome.reason);
    if (outcome.warnings.length > 0 && !acceptsWarnings) throw new DesignError(outcome.warnings[0]);
    frames.push(simulation.frame.slice());
    const fault = drift(frames[0], frames[step], leeway);
    if (fault) throw new DesignError(fault);
    plasma ??= describeStart(solver, simulation, input.center);
    if (step % 50 === 0) onStep?.(step / input.steps_num);
  }
  return { layout: simulation.layout, frames, flux: simulation.fluxFrame(), plasma: plasma! };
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
