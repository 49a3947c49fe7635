import type { Machine } from '../../model/machine';
import type { GridSize } from '../../solver/runSpec';
import { EXTENSION_KEY, type SimulationInput } from './input';
import type { CheckedInput } from './readInput';

/** An input with all that it takes to run it. It is plain data, so it can be sent to a worker. */
export interface RunRequest extends CheckedInput {
  machine: Machine;
  /** 65 if absent. */
  gridSize?: GridSize;
  /** QLKNN's file in base 64, for an input that uses that model. */
  weights?: string;
}

export const usesNetwork = (input: Pick<SimulationInput, typeof EXTENSION_KEY>): boolean =>
  input[EXTENSION_KEY]?.plasma?.transport?.kind === 'qlknn';
