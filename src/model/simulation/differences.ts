// What an input changes against another, as for a re-run and its parent.
import { isEqual } from 'es-toolkit';
import type { Draft } from './draft';
import { PARAMETERS, STEP_FIELDS, type ParameterKey, type StepFieldKey } from './parameters';

export interface Difference {
  key: ParameterKey | StepFieldKey;
  /** Set for a field of a step. */
  step?: number;
  /** Set where one number of a list differs. */
  index?: number;
  /** Undefined where the input does not give it. */
  before: unknown;
  after: unknown;
}

export interface Differences {
  /** The first of `count`. */
  listed: Difference[];
  count: number;
}

const MOST_LISTED = 100;

/** Comments and unknown keys change no result, so they do not count. Steps are matched by their numbers. */
export function differences(before: Draft, after: Draft): Differences {
  const found: Differences = { listed: [], count: 0 };
  const note = (difference: Difference): void => {
    if (found.count++ < MOST_LISTED) found.listed.push(difference);
  };
  const compare = (place: Pick<Difference, 'key' | 'step'>, old: unknown, now: unknown): void => {
    if (old === now) return;
    if (Array.isArray(old) && Array.isArray(now) && old.length === now.length) {
      old.forEach((value, index) => {
        if (value !== now[index]) note({ ...place, index, before: value, after: now[index] });
      });
    } else if (!isEqual(old, now)) {
      note({ ...place, before: old, after: now });
    }
  };

  for (const key of Object.keys(PARAMETERS) as ParameterKey[]) {
    const [old, now] = [before, after].map(({ parameters }) => parameters[key] ?? PARAMETERS[key].fallback);
    compare({ key }, old, now);
  }
  const [old, now] = [before, after].map(
    ({ steps }) => new Map(steps.map((each) => [Number(each.step), each])),
  );
  const fields = Object.keys(STEP_FIELDS) as StepFieldKey[];
  for (const step of [...new Set([...old.keys(), ...now.keys()])].sort((a, b) => a - b)) {
    const [oldStep, newStep] = [old.get(step), now.get(step)];
    for (const key of fields) compare({ key, step }, oldStep?.[key], newStep?.[key]);
  }
  return found;
}
