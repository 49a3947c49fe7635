import plasmaDataUrl from '../../build/wasm/plasma.wasm?inline';
import { PlasmaSolver } from '../engine/plasma';
import type { SolverLoader } from '../jobs/simulate';

export const loadSolver: SolverLoader = async (machine, gridSize) => {
  const bytes = Buffer.from(plasmaDataUrl.slice(plasmaDataUrl.indexOf(',') + 1), 'base64');
  return new PlasmaSolver(await WebAssembly.compile(bytes), machine, gridSize);
};
