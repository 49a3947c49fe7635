// Whole tasks, which have no peer that a browser could run.
import { designScenario, steeringOf } from '../../src/design/scenario';
import { readScenario } from '../../src/formats/scenario';
import type { Timing } from '../../src/model/platform/benchmark';
import { Solver } from '../../src/solver/solver';
import { loadMachine, loadPreset } from '../../src/twins';
import { loadExampleScenario } from '../../src/twins/scenarios';
import { EXAMPLE_SHOT } from '../../src/twins/shots';
import { timeReconstructions } from '../shotWork';
import { fastest } from '../timing';
import { compilePlasma, msOf } from './plasma';

const solverOf = async (twin: string): Promise<Solver> =>
  new Solver(await compilePlasma(), await loadMachine(twin));

export async function timeScenario(): Promise<Timing[]> {
  const scenario = readScenario(await loadExampleScenario('d3d-h-mode'));
  const solver = await solverOf(scenario.twin!);
  const steering = steeringOf(solver, (await loadPreset(scenario.twin!)).input);
  const ms = await fastest(async () => {
    const start = performance.now();
    const { reason } = await designScenario(solver, scenario, steering);
    if (reason) throw new Error(reason);
    return performance.now() - start;
  });
  return [
    { work: `Design and run of DIII-D's H-mode scenario, ${scenario.keyframes.at(-1)!.time} s long`, ms },
  ];
}

export async function timeReconstruction(): Promise<Timing[]> {
  const timings = await timeReconstructions(await solverOf(EXAMPLE_SHOT.twin), msOf);
  return timings.map(({ work, ms }) => ({ work: `A reconstruction of DIII-D: ${work.toLowerCase()}`, ms }));
}
