import type { Machine } from '../../model/machine';
import type { GridSize } from '../../solver/runSpec';
import type { CheckedInput } from './readInput';

/** An input with all that it takes to run it. It is plain data, so it can be sent to a worker. */
export interface RunRequest extends CheckedInput {
  machine: Machine;
  /** 65 if absent. */
  gridSize?: GridSize;
}
