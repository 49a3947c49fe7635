// The solver's timed work, which the command line and the /bench page share. Each has a clock of its own.
import type { PlasmaSolver } from '../src/engine/plasma';
import { readInput } from '../src/model/simulation/readInput';
import { StepSchedule } from '../src/model/simulation/schedule';
import { toSolverSettings } from '../src/model/simulation/toSolver';
import { loadPreset } from '../src/twins';
import type { EvolveInput } from './cases/format';
import { evolve, strictStep } from './cases/solve';
import peer from './reference/peer-timings.json';
import { fastest } from './timing';

/** The milliseconds that some work takes. */
type Clock = (work: () => void) => number;

/** At which the peer was timed [s]. */
const TIME_STEP = 1e-4;
const { d3d2024, mastu } = peer.machines;

export const PEER = 'FreeGSNKE, calibrated';
/** On the machine where it was timed. */
export const PEER_SECONDS = {
  d3dStep: d3d2024.steps[0].nonlinear.cpu_s_median,
  mastuStep: mastu.steps[0].nonlinear.cpu_s_median,
  d3dStart: d3d2024.setup.total_cpu_s + d3d2024.cold_static[0].cpu_s,
};

/** A step of DIII-D's heated discharge, without recording. */
export async function dischargeStep(solver: PlasmaSolver, steps: number, msOf: Clock): Promise<number> {
  const { input } = readInput((await loadPreset('d3d2024')).input, solver.machine);
  const schedule = new StepSchedule(input, solver.machine);
  return fastest(() => {
    const simulation = solver.start(toSolverSettings(input, solver.machine));
    strictStep(simulation, schedule.controlsAt(0));
    const total = msOf(() => {
      for (let step = 1; step <= steps; step++) strictStep(simulation, schedule.controlsAt(step));
    });
    return total / steps;
  });
}

/** A step of a reference case, which is run whole at the peer's time step. */
export function displacementStep(solver: PlasmaSolver, input: EvolveInput, msOf: Clock): Promise<number> {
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
