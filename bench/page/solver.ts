// The work of bench/solver.ts in a browser, which has no CPU clock and no command line.
import type { Comparison } from '../../src/model/platform/benchmark';
import { Solver } from '../../src/solver/solver';
import { loadMachine } from '../../src/twins';
import { Case, type EvolveInput } from '../cases/format';
import { solveCase } from '../cases/solve';
import d3dDisplacement from '../reference/evolve-d3d-vde.json';
import mastuDisplacement from '../reference/evolve-mastu-vde.json';
import lowerNull from '../reference/static-d3d-lsn.json';
import { fastest } from '../timing';
import { dischargeStep, displacementStep, PEER, PEER_SECONDS } from '../workloads';
import { compilePlasma, msOf } from './plasma';

const STEPS = 3000;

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
  return (await fastest(() => msOf(tenProducts))) / PEER_SECONDS.calibration;
}

const inputOf = (file: unknown): EvolveInput => Case.parse(file).input as EvolveInput;

export async function* compareSolver(): AsyncGenerator<Comparison> {
  const module = await compilePlasma();
  const scale = await calibrate();
  const against = (work: string, oursMs: number, peerSeconds: number): Comparison => ({
    work,
    oursMs,
    peer: PEER,
    peerMs: scale * peerSeconds,
  });
  const { d3dStep, d3dMeanStep, mastuStep, d3dStart } = PEER_SECONDS;
  const machine = await loadMachine('d3d2024');
  const solver = new Solver(module, machine);

  yield against(
    'DIII-D step with transport and diagnostics, over 3,000 steps',
    await dischargeStep(solver, STEPS, msOf),
    d3dStep,
  );
  yield against(
    'Step of a vertical displacement in DIII-D',
    await displacementStep(solver, inputOf(d3dDisplacement), msOf),
    d3dMeanStep,
  );
  const mastuSolver = new Solver(module, await loadMachine('mastu'));
  yield against(
    'Step of a vertical displacement in MAST-U',
    await displacementStep(mastuSolver, inputOf(mastuDisplacement), msOf),
    mastuStep,
  );
  const first = Case.options[0].parse(lowerNull);
  yield against(
    'DIII-D set-up and first equilibrium',
    await fastest(() => msOf(() => solveCase(new Solver(module, machine), first))),
    d3dStart,
  );
}
