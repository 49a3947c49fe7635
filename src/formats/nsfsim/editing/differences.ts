// Where some inputs differ, as a re-run's and its parent's do.
import { flattenObject, isEqual } from 'es-toolkit';
import { PARAMETERS, STEP_FIELDS, type ParameterKey } from '../parameters';
import type { Draft } from './draft';

export interface Difference {
  /** A parameter, a field of a step, or a dotted path under `separatrix`. */
  key: string;
  /** Set for a field of a step. */
  step?: number;
  /** Set where one number of a list differs. */
  index?: number;
  /** One for each input; undefined where it does not give the field. */
  values: unknown[];
}

export interface Differences {
  /** The first of `count`. */
  listed: Difference[];
  count: number;
}

const MOST_LISTED = 100;

/** Comments and unknown keys change no result, so they do not count. Steps are matched by their numbers. */
export function differences(inputs: readonly Draft[]): Differences {
  const found: Differences = { listed: [], count: 0 };
  function compare(place: Omit<Difference, 'values'>, values: unknown[]): void {
    const [first] = values;
    if (values.every((value) => isEqual(value, first))) return;
    if (
      Array.isArray(first) &&
      values.every((value) => Array.isArray(value) && value.length === first.length)
    )
      first.forEach((_, index) =>
        compare(
          { ...place, index },
          values.map((list) => (list as unknown[])[index]),
        ),
      );
    else if (found.count++ < MOST_LISTED) found.listed.push({ ...place, values });
  }

  for (const key of Object.keys(PARAMETERS) as ParameterKey[])
    compare(
      { key },
      inputs.map(({ parameters }) => parameters[key] ?? PARAMETERS[key].fallback),
    );
  const own = inputs.map(({ parameters: { separatrix } }) => flattenObject({ separatrix }));
  for (const key of new Set(own.flatMap(Object.keys)))
    if (key !== 'separatrix')
      compare(
        { key },
        own.map((each) => each[key]),
      );
  const byNumber = inputs.map(({ steps }) => new Map(steps.map((each) => [Number(each.step), each])));
  const fields = Object.keys(STEP_FIELDS);
  for (const step of [...new Set(byNumber.flatMap((steps) => [...steps.keys()]))].sort((a, b) => a - b)) {
    const listed = byNumber.map((steps) => steps.get(step));
    for (const key of fields)
      compare(
        { key, step },
        listed.map((each) => each?.[key]),
      );
  }
  return found;
}
