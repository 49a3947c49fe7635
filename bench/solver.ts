import { execFileSync } from 'node:child_process';
import { PlasmaSolver } from '../src/engine/plasma';
import { readInput } from '../src/model/simulation/readInput';
import { StepSchedule } from '../src/model/simulation/schedule';
import { toSolverSettings } from '../src/model/simulation/toSolver';
import { loadMachine, loadPreset } from '../src/twins';
import { evolve, solveCase, strictStep } from './cases/solve';
import { inScratchFolder, recordDischarge } from './cli';
import peer from './reference/peer-timings.json';
import { plasmaModule, solverFor } from './solvers';
import { cpuMsOf, fastest, type Timing } from './timing';
import { loadCase } from './validation/referenceCases';

const PEER = 'FreeGSNKE, calibrated';

/** Milliseconds on this machine for each second that FreeGSNKE took on the one where it was timed. */
async function calibrate(): Promise<number> {
  const seconds = await fastest(() =>
    parseFloat(execFileSync(process.execPath, ['-e', peer.calibration.script], { encoding: 'utf8' })),
  );
  return (1e3 * seconds) / peer.calibration.cpu_s;
}

/** CPU time of a step of DIII-D's heated discharge, without recording. */
export async function dischargeStep(steps: number, gridSize: 65 | 129): Promise<number> {
  const solver = await solverFor('d3d2024', gridSize);
  const { input } = readInput((await loadPreset('d3d2024')).input, solver.machine);
  const schedule = new StepSchedule(input, solver.machine);
  return fastest(() => {
    const simulation = solver.start(toSolverSettings(input, solver.machine));
    strictStep(simulation, schedule.controlsAt(0));
    const total = cpuMsOf(() => {
      for (let step = 1; step <= steps; step++) strictStep(simulation, schedule.controlsAt(step));
    });
    return total / steps;
  });
}

/** The whole case in steps of 0.1 ms, as the peer was timed. */
async function displacementStep(name: string): Promise<number> {
  const { machine, input } = await loadCase('evolve', name);
  const solver = await solverFor(machine);
  const inSteps = (step: number): number => Math.round((step * input.dt) / 1e-4);
  const voltage_segments = input.voltage_segments.map((segment) => ({
    ...segment,
    until_step: inSteps(segment.until_step),
  }));
  const steps = inSteps(input.steps);
  return fastest(() => {
    const run = evolve(solver, { ...input, dt: 1e-4, steps, voltage_segments });
    run.next();
    return cpuMsOf(() => Array.from(run)) / steps;
  });
}

interface Uncalibrated {
  work: string;
  oursMs: number;
  peerSeconds: number;
}

const against = (work: string, oursMs: number, peerSeconds: number): Uncalibrated => ({
  work,
  oursMs,
  peerSeconds,
});

export async function benchSolver(): Promise<Timing[]> {
  const scaleBefore = await calibrate();
  const { d3d2024, mastu } = peer.machines;
  const peerStep = d3d2024.steps[0].nonlinear.cpu_s_median;
  const [machine, lowerNull] = [await loadMachine('d3d2024'), await loadCase('static', 'd3d-lsn')];
  const timings = [
    against('DIII-D step with transport and diagnostics, first 100', await dischargeStep(100, 65), peerStep),
    against('The same, over 3,000 steps', await dischargeStep(3000, 65), peerStep),
    against(
      'The same through `separatrix run`, over 5,000 steps, with start-up and recording',
      await inScratchFolder((folder) =>
        fastest(async () => (await recordDischarge(folder, 5000)).cpuMs / 5000),
      ),
      peerStep,
    ),
    against('Step of `evolve-d3d-vde`', await displacementStep('d3d-vde'), peerStep),
    against(
      'Step of `evolve-mastu-vde`',
      await displacementStep('mastu-vde'),
      mastu.steps[0].nonlinear.cpu_s_median,
    ),
    against(
      'DIII-D set-up and first equilibrium',
      await fastest(() => cpuMsOf(() => solveCase(new PlasmaSolver(plasmaModule, machine), lowerNull))),
      d3d2024.setup.total_cpu_s + d3d2024.cold_static[0].cpu_s,
    ),
  ];
  const scale = Math.min(scaleBefore, await calibrate());
  return timings.map(({ work, oursMs, peerSeconds }) => ({
    work,
    oursMs,
    peer: PEER,
    peerMs: scale * peerSeconds,
  }));
}
