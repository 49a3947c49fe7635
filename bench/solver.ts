import { execFileSync } from 'node:child_process';
import { inputSpec } from '../src/formats/nsfsim/inputSpec';
import type { Comparison } from '../src/model/platform/benchmark';
import type { RunSpec } from '../src/solver/runSpec';
import { Solver } from '../src/solver/solver';
import { loadMachine, loadPreset } from '../src/twins';
import { solveCase } from './cases/solve';
import { solveTransport } from './cases/transport';
import { inScratchFolder, recordDischarge } from './cli';
import torax from './reference/peer-timings-transport.json';
import peer from './reference/peer-timings.json';
import { framesOf } from './runInput';
import { plasmaModule, solverFor } from './solvers';
import { cpuMsOf, fastest } from './timing';
import { loadCase } from './validation/referenceCases';
import { dischargeStep, displacementStep, PEER, PEER_SECONDS } from './workloads';

/** The number that a new Node process prints first. */
const printedBy = (...args: string[]): number =>
  parseFloat(execFileSync(process.execPath, args, { encoding: 'utf8' }));

/** Milliseconds on this machine for each second that FreeGSNKE took on the one where it was timed. */
async function calibrate(): Promise<number> {
  const seconds = await fastest(() => printedBy('-e', peer.calibration.script));
  return (1e3 * seconds) / PEER_SECONDS.calibration;
}

async function caseStep(name: string): Promise<number> {
  const { machine, input } = await loadCase('evolve', name);
  return displacementStep(await solverFor(machine), input, cpuMsOf);
}

/** 5,200 steps less 200, which leaves out what every run costs. */
function recordedStep(): Promise<number> {
  return inScratchFolder(async (folder) => {
    const cpuMs = (steps: number): Promise<number> =>
      fastest(async () => (await recordDischarge(folder, steps)).cpuMs);
    return ((await cpuMs(5200)) - (await cpuMs(200))) / 5000;
  });
}

/** Node's compiler threads count too. */
const FIRST_STEPS = `
  const { startRun } = await import('./dist/library/index.js');
  const run = await startRun({ twin: 'd3d2024' });
  run.step();
  const before = process.cpuUsage();
  while (run.steps <= 100 && run.step());
  const { user, system } = process.cpuUsage(before);
  console.log((user + system) / 1e3 / (run.steps - 1));`;

const firstSteps = (): number => printedBy('--input-type=module', '-e', FIRST_STEPS);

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

/** A step of the heating pulse with all the built-in loops, against the same with only those on position. */
async function loopsCost(solver: Solver): Promise<Comparison> {
  const plain = inputSpec(solver.machine, (await loadPreset('d3d2024', 'heating-pulse')).input);
  const controlled: RunSpec = {
    ...plain,
    plasma: { ...plain.plasma, holdAverageDensity: false } as RunSpec['plasma'],
    sources: { ...plain.sources, gas: { kind: 'gasPuff', decayLength: 0.1, rate: 0 } },
    controllers: {
      ...plain.controllers,
      current: {},
      shape: { gaps: {} },
      density: { source: 'gas', most: 1e22 },
      energy: { source: 'ech1', most: 1e7 },
    },
  };
  const stepMs = async (spec: RunSpec): Promise<number> =>
    (await fastest(() => cpuMsOf(() => framesOf(solver.start(spec))))) / spec.steps;
  const [peerMs, oursMs] = [await stepMs(plain), await stepMs(controlled)];
  return { work: 'DIII-D step with all six loops', oursMs, peer: 'Only the two on position', peerMs };
}

export async function benchSolver(): Promise<Comparison[]> {
  const scaleBefore = await calibrate();
  const { d3dStep, d3dMeanStep, mastuStep, d3dStart } = PEER_SECONDS;
  const solver = await solverFor('d3d2024');
  const [machine, lowerNull] = [await loadMachine('d3d2024'), await loadCase('static', 'd3d-lsn')];
  const timings = [
    against('A full DIII-D step through `separatrix run`, recording included', await recordedStep(), d3dStep),
    against('Its first 100 steps in a new process, set-up aside', await fastest(firstSteps), d3dStep),
    against(
      'The same over 3,000 steps, without recording',
      await dischargeStep(solver, 3000, cpuMsOf),
      d3dStep,
    ),
    against(
      'The same with every step solved, as when the inputs keep changing',
      await dischargeStep(solver, 3000, cpuMsOf, { longestStride: 1 }),
      d3dStep,
    ),
    against('A step of `evolve-d3d-vde`, as the mean of all 400', await caseStep('d3d-vde'), d3dMeanStep),
    against('Step of `evolve-mastu-vde`', await caseStep('mastu-vde'), mastuStep),
    against(
      'DIII-D set-up and first equilibrium',
      // A new instance often sets off the garbage collector, whose threads count too.
      await fastest(() => cpuMsOf(() => solveCase(new Solver(plasmaModule, machine), lowerNull)), 10),
      d3dStart,
    ),
  ];
  const { input } = await loadCase('transport', 'iter-hybrid');
  const transportMs = (await fastest(() => cpuMsOf(() => solveTransport(plasmaModule, input)))) / torax.steps;
  const iter = await solverFor('iter');
  const burning = inputSpec(iter.machine, (await loadPreset('iter', 'burning-plasma')).input);
  const burningMs = await fastest(() => cpuMsOf(() => framesOf(iter.start(burning))));

  const scale = Math.min(scaleBefore, await calibrate());
  const toraxScale = (scale * PEER_SECONDS.calibration) / torax.calibration.cpu_s;
  return [
    ...timings.map(({ work, oursMs, peerSeconds }) => ({
      work,
      oursMs,
      peer: PEER,
      peerMs: scale * peerSeconds,
    })),
    {
      work: 'Step of `transport-iter-hybrid`, on twice the cells',
      oursMs: transportMs,
      peer: 'TORAX, calibrated',
      peerMs: toraxScale * torax.runs[0].step_cpu_s_median,
    },
    {
      work: '100 s of burning ITER, free boundary',
      oursMs: burningMs,
      peer: 'The plasma itself',
      peerMs: 100_000,
    },
    await loopsCost(solver),
  ];
}
