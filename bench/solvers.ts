import { Solver } from '../src/solver/solver';
import { compileInlinePlasma } from '../src/solver/bridge/inline';
import type { GridSize } from '../src/solver/runSpec';
import { loadMachine } from '../src/twins';

export const plasmaModule = await compileInlinePlasma();

const solvers = new Map<string, Solver>();

/** One solver for each twin and grid, kept because setting it up takes longer than most checks. */
export async function solverFor(twin: string, gridSize: GridSize = 65): Promise<Solver> {
  const key = `${twin}/${gridSize}`;
  const solver = solvers.get(key) ?? new Solver(plasmaModule, await loadMachine(twin), gridSize);
  solvers.set(key, solver);
  return solver;
}
