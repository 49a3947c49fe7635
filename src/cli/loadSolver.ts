import { PlasmaSolver } from '../engine/plasma';
import { compileInlinePlasma } from '../engine/plasmaInline';
import type { SolverLoader } from '../jobs/simulate';

export const loadSolver: SolverLoader = async (machine, gridSize) =>
  new PlasmaSolver(await compileInlinePlasma(), machine, gridSize);
