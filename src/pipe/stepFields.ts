// A run's changes in the words of an input's step, so that one program can step here and on a server.
import type { SimulationInput } from '../formats/nsfsim/input';
import { meantKey } from '../formats/nsfsim/keys';
import type { JsonObject } from '../formats/nsfsim/normalise';
import { isUsed, STEP_FIELDS, type StepFieldKey } from '../formats/nsfsim/parameters';
import { readStep } from '../formats/nsfsim/readInput';
import { StepSchedule } from '../formats/nsfsim/schedule';
import { StepRules } from '../formats/nsfsim/stepRules';
import { toChanges, toRunSpec } from '../formats/nsfsim/toSpec';
import { refuseKey } from '../formats/settings/keyPath';
import type { Machine } from '../model/machine';
import type { Changes, RunSpec } from '../solver/runSpec';

/** With every heater as a source, also those that the input never switches on. */
export function steppableSpec(input: SimulationInput, machine: Machine): RunSpec {
  const spec = toRunSpec(input, machine);
  return { ...spec, sources: { ...toRunSpec(input, machine, true).sources, ...spec.sources } };
}

/** Throws an `InputError`, also for a field that would have no effect. */
export function changesOf(fields: JsonObject, input: SimulationInput | undefined, machine: Machine): Changes {
  for (const key of Object.keys(fields)) {
    if (!input) refuseKey({ key }, 'needs a run that began from an input. Give it as changes');
    if (!Object.hasOwn(STEP_FIELDS, key)) {
      const meant = meantKey(key, 'step');
      refuseKey({ key }, `is not a field of a step${meant ? `. Did you mean "${meant}"?` : ''}`);
    }
    const field = STEP_FIELDS[key as StepFieldKey];
    if (!isUsed(field, input))
      refuseKey({ key }, `would have no effect. It is used with ${field.usedWith!.text}`);
  }
  const { step } = readStep({ ...fields, step: 1 }, new StepRules(input!, machine));
  return toChanges(new StepSchedule({ ...input!, steps: [step] }).fieldsAt(1));
}
