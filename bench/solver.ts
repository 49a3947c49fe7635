import { execFileSync } from 'node:child_process';
import type { Comparison } from '../src/model/platform/benchmark';
import { Solver } from '../src/solver/solver';
import { loadMachine } from '../src/twins';
import { solveCase } from './cases/solve';
import { inScratchFolder, recordDischarge } from './cli';
import peer from './reference/peer-timings.json';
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
  const scale = Math.min(scaleBefore, await calibrate());
  return timings.map(({ work, oursMs, peerSeconds }) => ({
    work,
    oursMs,
    peer: PEER,
    peerMs: scale * peerSeconds,
  }));
}
