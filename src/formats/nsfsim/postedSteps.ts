import { isEqual } from 'es-toolkit/predicate';
import { resample } from '../../solver/track';
import { type InputStep, PROFILE_KEYS, type SimulationInput } from './input';
import { type FieldsInForce, StepSchedule } from './schedule';

type Field = keyof FieldsInForce;

/** A step has one list of coordinates for all its profiles, so it gets the corners of each. */
function toStep(step: number, fields: FieldsInForce): InputStep {
  const keys = PROFILE_KEYS.filter((key) => fields[key]);
  if (keys.length === 0) return { step, ...fields } as InputStep;
  const rho = [...new Set(keys.flatMap((key) => fields[key]!.rho))].sort((a, b) => a - b);
  const profiles = Object.fromEntries(keys.map((key) => [key, resample(fields[key]!, rho)]));
  return { step, ...fields, external_profile_norm_coords: rho, ...profiles } as InputStep;
}

/**
 * The list of steps with which a whole run repeats a stepped one. A posted value holds until the next, where a
 * list would ramp towards it, so each change is listed together with the value just before it.
 */
export function listPostedSteps(input: SimulationInput, posted: readonly InputStep[]): InputStep[] {
  const schedule = new StepSchedule(input);
  const postedFields = new Set(posted.flatMap((step) => Object.keys(step)) as Field[]);
  const listed = new Map<number, FieldsInForce>();
  function list(step: number, key: Field, fields: FieldsInForce): void {
    if (fields[key] !== undefined) listed.set(step, { ...listed.get(step), [key]: fields[key] });
  }

  for (const step of input.steps) {
    const fields = schedule.fieldsAt(step.step);
    for (const key of Object.keys(step) as Field[]) if (!postedFields.has(key)) list(step.step, key, fields);
  }
  let before: FieldsInForce = {};
  for (const step of posted) {
    schedule.add(step);
    const fields = schedule.fieldsAt(step.step);
    for (const key of postedFields) {
      if (isEqual(fields[key], before[key])) continue;
      list(step.step - 1, key, before);
      list(step.step, key, fields);
    }
    before = fields;
  }
  return [...listed].sort(([a], [b]) => a - b).map(([step, fields]) => toStep(step, fields));
}
