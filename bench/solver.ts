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

/** Milliseconds on this machine for each second that FreeGSNKE took on the one where it was timed. */
async function calibrate(): Promise<number> {
  const seconds = await fastest(() =>
    parseFloat(execFileSync(process.execPath, ['-e', peer.calibration.script], { encoding: 'utf8' })),
  );
  return (1e3 * seconds) / PEER_SECONDS.calibration;
}

async function caseStep(name: string): Promise<number> {
  const { machine, input } = await loadCase('evolve', name);
  return displacementStep(await solverFor(machine), input, cpuMsOf);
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
  const { d3dStep, mastuStep, d3dStart } = PEER_SECONDS;
  const solver = await solverFor('d3d2024');
  const [machine, lowerNull] = [await loadMachine('d3d2024'), await loadCase('static', 'd3d-lsn')];
  const timings = [
    against(
      'DIII-D step with transport and diagnostics, first 100',
      await dischargeStep(solver, 100, cpuMsOf),
      d3dStep,
    ),
    against('The same, over 3,000 steps', await dischargeStep(solver, 3000, cpuMsOf), d3dStep),
    against(
      'The same through `separatrix run`, over 5,000 steps, with start-up and recording',
      await inScratchFolder((folder) =>
        fastest(async () => (await recordDischarge(folder, 5000)).cpuMs / 5000),
      ),
      d3dStep,
    ),
    against('Step of `evolve-d3d-vde`', await caseStep('d3d-vde'), d3dStep),
    against('Step of `evolve-mastu-vde`', await caseStep('mastu-vde'), mastuStep),
    against(
      'DIII-D set-up and first equilibrium',
      await fastest(() => cpuMsOf(() => solveCase(new Solver(plasmaModule, machine), lowerNull))),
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
