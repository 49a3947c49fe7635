// The solver's timed work, which the command line and the /bench page share. Each has a clock of its own.
import { inputSpec } from '../src/formats/nsfsim/inputSpec';
import type { RunSpec } from '../src/solver/runSpec';
import type { Solver } from '../src/solver/solver';
import { loadPreset } from '../src/twins';
import type { EvolveInput } from './cases/format';
import { evolve } from './cases/solve';
import peer from './reference/peer-timings.json';
import { strictStep } from './runInput';
import { fastest } from './timing';

/** The milliseconds that some work takes. */
type Clock = (work: () => void) => number;

/** At which the peer was timed [s]. */
const TIME_STEP = 1e-4;
const { side_by_side: measured, machines } = peer;
/** The older timings, calibrated alike, gave DIII-D's step as a third longer than it was measured beside ours. */
const OLDER_TO_MEASURED =
  measured.nonlinear_step_cpu_s_median_of_first_20 / machines.d3d2024.steps[0].nonlinear.cpu_s_median;

export const PEER = 'FreeGSNKE, calibrated';
/** On the machine where it was timed beside this solver. MAST-U was not, and is scaled as DIII-D. */
export const PEER_SECONDS = {
  calibration: measured.calibration_cpu_s,
  d3dStep: measured.nonlinear_step_cpu_s_median_of_first_20,
  d3dMeanStep: measured.nonlinear_step_cpu_s_mean_of_all_400,
  mastuStep: machines.mastu.steps[0].nonlinear.cpu_s_median * OLDER_TO_MEASURED,
  d3dStart: measured.setup_and_first_equilibrium_cpu_s,
};

/** A step of DIII-D's heated discharge, without recording. */
export async function dischargeStep(
  solver: Solver,
  steps: number,
  msOf: Clock,
  changes?: Partial<RunSpec>,
): Promise<number> {
  const spec = { ...inputSpec(solver.machine, (await loadPreset('d3d2024')).input), ...changes };
  return fastest(() => {
    const run = solver.start(spec);
    strictStep(run);
    const total = msOf(() => {
      for (let step = 1; step <= steps; step++) strictStep(run);
    });
    return total / steps;
  });
}

/** A step of a reference case, which is run whole at the peer's time step. */
export function displacementStep(solver: Solver, input: EvolveInput, msOf: Clock): Promise<number> {
  const inSteps = (step: number): number => Math.round((step * input.dt) / TIME_STEP);
  const voltage_segments = input.voltage_segments.map((segment) => ({
    ...segment,
    until_step: inSteps(segment.until_step),
  }));
  const steps = inSteps(input.steps);
  return fastest(() => {
    const run = evolve(solver, { ...input, dt: TIME_STEP, steps, voltage_segments });
    run.next();
    return msOf(() => Array.from(run)) / steps;
  });
}
