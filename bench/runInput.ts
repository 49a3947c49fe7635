import type { SimulationInput } from '../src/formats/nsfsim/input';
import { readInput } from '../src/formats/nsfsim/readInput';
import { toRunSpec } from '../src/formats/nsfsim/toSpec';
import type { FrameLayout } from '../src/solver/frame';
import type { Failure } from '../src/solver/messages';
import type { Run } from '../src/solver/run';
import type { Changes } from '../src/solver/runSpec';
import type { Solver } from '../src/solver/solver';

export interface WholeRun {
  input: SimulationInput;
  layout: FrameLayout;
  /** One for each step that succeeded. */
  frames: Float64Array[];
  /** The input's, then the solver's. */
  warnings: string[];
  /** Absent when the run is done. */
  failure?: Failure;
}

/** The frames of the steps that a run has yet to take. */
export function framesOf(run: Run): Float64Array[] {
  return Array.from(run, () => run.frame.slice());
}

/** Runs an input in NSFsim's format to its end, in memory. Throws an `InputError` if it is refused. */
export function runInput(solver: Solver, rawInput: unknown): WholeRun {
  const { input, warnings } = readInput(rawInput, solver.machine);
  const run = solver.start(toRunSpec(input, solver.machine), warnings);
  return { input, frames: framesOf(run), layout: run.layout, warnings: run.warnings, failure: run.failure };
}

/** A step that must succeed, with no artificial field. */
export function strictStep(run: Run, changes?: Changes): Float64Array {
  if (!run.step(changes)) throw new Error(run.failure!.reason);
  if (run.progress.standIn) throw new Error(run.progress.standIn);
  return run.frame;
}
