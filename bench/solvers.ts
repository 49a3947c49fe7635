import { PlasmaSolver } from '../src/engine/plasma';
import { compileInlinePlasma } from '../src/engine/plasmaInline';
import type { GridSize } from '../src/model/simulation/settings';
import { loadMachine } from '../src/twins';

export const plasmaModule = await compileInlinePlasma();

const solvers = new Map<string, PlasmaSolver>();

/** One solver for each twin and grid, kept because setting it up takes longer than most checks. */
export async function solverFor(twin: string, gridSize: GridSize = 65): Promise<PlasmaSolver> {
  const key = `${twin}/${gridSize}`;
  const solver = solvers.get(key) ?? new PlasmaSolver(plasmaModule, await loadMachine(twin), gridSize);
  solvers.set(key, solver);
  return solver;
}
