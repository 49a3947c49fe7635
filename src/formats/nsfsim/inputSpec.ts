import type { Machine } from '../../model/machine';
import type { RunSpec } from '../../solver/runSpec';
import { readInput } from './readInput';
import { toRunSpec } from './toSpec';

/** For a caller that needs neither the input as it was read nor its warnings. Throws an `InputError` if it is refused. */
export function inputSpec(machine: Machine, input: unknown): RunSpec {
  return toRunSpec(readInput(input, machine).input, machine);
}
