import { provideWeights } from '../../solver/qlknn';
import type { Run } from '../../solver/run';
import type { Solvers } from '../../solver/solver';
import type { RunRequest } from './runRequest';
import { toRunSpec } from './toSpec';

export async function startInput(solvers: Solvers, request: RunRequest): Promise<Run> {
  const { machine, gridSize, input, warnings, weights } = request;
  provideWeights(weights);
  return (await solvers.get(machine, gridSize)).start(toRunSpec(input, machine), warnings);
}
