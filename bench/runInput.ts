import type { PlasmaSolver } from '../src/engine/plasma';
import type { FailureCause, FrameLayout } from '../src/model/simulation/frame';
import type { SimulationInput } from '../src/model/simulation/input';
import { readInput } from '../src/model/simulation/readInput';
import { StepSchedule } from '../src/model/simulation/schedule';
import { toSolverSettings } from '../src/model/simulation/toSolver';

export interface Run {
  input: SimulationInput;
  layout: FrameLayout;
  /** One for each step that succeeded. */
  frames: Float64Array[];
  /** The input's, then the solver's. */
  warnings: string[];
  /** Absent when the run is done. */
  failure?: { cause: FailureCause; reason: string };
}

/** Runs an input in the wire format to its end, in memory. Throws an `InputError` if it is refused. */
export function runInput(solver: PlasmaSolver, rawInput: unknown): Run {
  const { machine } = solver;
  const { input, warnings } = readInput(rawInput, machine);
  const schedule = new StepSchedule(input, machine);
  const simulation = solver.start(toSolverSettings(input, machine));
  const run: Run = { input, layout: simulation.layout, frames: [], warnings };
  for (let step = 0; step < input.steps_num; step++) {
    const outcome = simulation.step(schedule.controlsAt(step));
    warnings.push(...outcome.warnings);
    if (!outcome.ok) return { ...run, failure: { cause: outcome.cause, reason: outcome.reason } };
    run.frames.push(simulation.frame.slice());
  }
  return run;
}
