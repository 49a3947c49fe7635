// The work of bench/solver.ts in a browser, which has no CPU clock and no command line.
import plasmaUrl from '../../build/wasm/plasma.wasm?url';
import { PlasmaSolver } from '../../src/engine/plasma';
import type { Comparison } from '../../src/model/benchmark';
import { readInput } from '../../src/model/simulation/readInput';
import { StepSchedule } from '../../src/model/simulation/schedule';
import { toSolverSettings } from '../../src/model/simulation/toSolver';
import { loadMachine, loadPreset } from '../../src/twins';
import { Case, type EvolveInput } from '../cases/format';
import { evolve, solveCase, strictStep } from '../cases/solve';
import d3dDisplacement from '../reference/evolve-d3d-vde.json';
import mastuDisplacement from '../reference/evolve-mastu-vde.json';
import peer from '../reference/peer-timings.json';
import lowerNull from '../reference/static-d3d-lsn.json';
import { fastest } from '../timing';

const STEPS = 3000;
/** At which the peer was timed [s]. */
const TIME_STEP = 1e-4;

function msOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The loop of the peer's calibration script, which a page may not evaluate as text. */
function multiply(a: Float64Array, b: Float64Array, c: Float64Array, n: number): void {
  c.fill(0);
  for (let i = 0; i < n; i++) {
    for (let k = 0; k < n; k++) {
      const factor = a[i * n + k];
      for (let j = 0; j < n; j++) c[i * n + j] += factor * b[k * n + j];
    }
  }
}

/** Milliseconds on this machine for each second that FreeGSNKE took on the one where it was timed. */
async function calibrate(): Promise<number> {
  const n = 400;
  const [a, b, c] = [7, 5, 1].map((period) => new Float64Array(n * n).map((_, i) => i % period));
  const tenProducts = (): void => {
    for (let product = 0; product < 10; product++) multiply(a, b, c, n);
  };
  return (await fastest(() => msOf(tenProducts))) / peer.calibration.cpu_s;
}

async function dischargeStep(solver: PlasmaSolver): Promise<number> {
  const { input } = readInput((await loadPreset('d3d2024')).input, solver.machine);
  const schedule = new StepSchedule(input, solver.machine);
  return fastest(() => {
    const simulation = solver.start(toSolverSettings(input, solver.machine));
    strictStep(simulation, schedule.controlsAt(0));
    const run = (): void => {
      for (let step = 1; step <= STEPS; step++) strictStep(simulation, schedule.controlsAt(step));
    };
    return msOf(run) / STEPS;
  });
}

function displacementStep(solver: PlasmaSolver, file: unknown): Promise<number> {
  const input = Case.parse(file).input as EvolveInput;
  const inSteps = (step: number): number => Math.round((step * input.dt) / TIME_STEP);
  const voltage_segments = input.voltage_segments.map((each) => ({
    ...each,
    until_step: inSteps(each.until_step),
  }));
  const steps = inSteps(input.steps);
  return fastest(() => {
    const run = evolve(solver, { ...input, dt: TIME_STEP, steps, voltage_segments });
    run.next();
    return msOf(() => Array.from(run)) / steps;
  });
}

export async function* compareSolver(): AsyncGenerator<Comparison> {
  const module = await WebAssembly.compileStreaming(fetch(plasmaUrl));
  const scale = await calibrate();
  const against = (work: string, oursMs: number, peerSeconds: number): Comparison => ({
    work,
    oursMs,
    peer: 'FreeGSNKE, calibrated',
    peerMs: scale * peerSeconds,
  });
  const { d3d2024, mastu } = peer.machines;
  const [d3dStep, mastuStep] = [d3d2024, mastu].map(({ steps }) => steps[0].nonlinear.cpu_s_median);
  const machine = await loadMachine('d3d2024');
  const solver = new PlasmaSolver(module, machine);

  yield against(
    'DIII-D step with transport and diagnostics, over 3,000 steps',
    await dischargeStep(solver),
    d3dStep,
  );
  yield against(
    'Step of a vertical displacement in DIII-D',
    await displacementStep(solver, d3dDisplacement),
    d3dStep,
  );
  const mastuSolver = new PlasmaSolver(module, await loadMachine('mastu'));
  yield against(
    'Step of a vertical displacement in MAST-U',
    await displacementStep(mastuSolver, mastuDisplacement),
    mastuStep,
  );
  const first = Case.parse(lowerNull);
  yield against(
    'DIII-D set-up and first equilibrium',
    await fastest(() => msOf(() => solveCase(new PlasmaSolver(module, machine), first))),
    d3d2024.setup.total_cpu_s + d3d2024.cold_static[0].cpu_s,
  );
}
