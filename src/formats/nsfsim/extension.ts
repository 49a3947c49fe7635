// An input's own key adds to what NSFsim's keys say, and never overrules them.
import type { Machine } from '../../model/machine';
import type { Findings } from '../../model/text/problems';
import { checkSpec } from '../../solver/readSpec';
import { EXTENSION_KEY, HEATER_KEYS, type SimulationInput } from './input';
import { toRunSpec } from './toSpec';

/** For an input that is otherwise in order. Throws an `InputError`. */
export function checkExtension(input: SimulationInput, machine: Machine, findings: Findings): void {
  const { [EXTENSION_KEY]: own, ...plain } = input;
  if (!own) return;
  const refuse = (path: string, problem: string): void =>
    findings.refuse(`${EXTENSION_KEY}.${path}`, `${EXTENSION_KEY}.${path} ${problem}`);
  for (const name of HEATER_KEYS)
    if (own.sources?.[name]) refuse(`sources.${name}`, 'must have another name than a heater of the steps');
  for (const axis of Object.keys(toRunSpec(plain, machine, true).controllers)) {
    if (axis in (own.controllers ?? {}))
      refuse(`controllers.${axis}`, 'is already set by vertical_stability_mode or virtual_stability_key');
  }
  // The check needs only to know which fields the steps give.
  const fields = new Set<string>();
  const steps = input.steps.filter(
    (step) => Object.keys(step).filter((key) => !fields.has(key) && fields.add(key)).length > 0,
  );
  checkSpec(toRunSpec({ ...input, steps }, machine), machine, findings, `${EXTENSION_KEY}.`);
  findings.throwIfRefused();
}
