// Brings what clients really send to the shape of the schema. It refuses nothing that the schema would.
import { asSchemaAsks, isAbsent } from '../../model/text/asSchemaAsks';
import { asNumber } from '../../model/text/decimal';
import type { Findings } from '../../model/text/problems';
import { Extension, EXTENSION_KEY, MAX_STEPS } from './input';
import { describeUnknownKey, isKnownKey, STEP_GROUPS, type KeyPlace } from './keys';
import { PARAMETERS, STEP_FIELDS, type Parameter } from './parameters';

export type JsonObject = Record<string, unknown>;
/** Says whether to keep a key that the format does not have. */
type OnUnknown = (key: string) => boolean;

const UNKNOWN_KEYS_NAMED = 20;
const FIELDS: Record<KeyPlace, Readonly<Record<string, Parameter>>> = {
  input: PARAMETERS,
  step: STEP_FIELDS,
};

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const isText = (value: unknown): boolean => typeof value === 'string';

/** MATLAB writes a list of one as a scalar, and may write a flag as a boolean. Forms write numbers as text. */
function asDeclared(raw: unknown, { kind }: Parameter): unknown {
  const value = asNumber(raw);
  if (kind !== 'numbers' && kind !== 'coils')
    return kind === 'choice' && typeof value === 'boolean' ? Number(value) : value;
  if (typeof value === 'number') return [value];
  return Array.isArray(value) && value.some(isText) ? value.map(asNumber) : value;
}

function copyFields(raw: JsonObject, place: KeyPlace, into: JsonObject, onUnknown: OnUnknown): JsonObject {
  for (const key of Object.keys(raw)) {
    const value = raw[key];
    if (Object.hasOwn(FIELDS[place], key)) {
      if (!isAbsent(value)) into[key] = asDeclared(value, FIELDS[place][key]);
    } else if (key === (place === 'step' ? 'step' : 'steps')) {
      continue;
    } else if (place === 'step' && STEP_GROUPS.includes(key)) {
      if (!isJsonObject(value) && !isAbsent(value) && onUnknown(key)) into[key] = value;
    } else if (place === 'input' && key === EXTENSION_KEY) {
      if (!isAbsent(value)) into[key] = asSchemaAsks(value, Extension);
    } else if (isKnownKey(key, place) || (onUnknown(key) && key !== '__proto__')) {
      into[key] = value;
    }
  }
  return into;
}

/** The parameters without the steps, with their comments. */
export function tidyParameters(raw: JsonObject, onUnknown: OnUnknown): JsonObject {
  return copyFields(raw, 'input', {}, onUnknown);
}

/** One step, flat, with its comments. */
export function tidyStep(raw: JsonObject, onUnknown: OnUnknown): JsonObject {
  const step: JsonObject = { step: asNumber(raw.step ?? undefined) };
  for (const group of STEP_GROUPS) {
    if (isJsonObject(raw[group])) copyFields(raw[group], 'step', step, onUnknown);
  }
  return copyFields(raw, 'step', step, onUnknown);
}

/** Runs `tidy` so that it drops unknown keys, and warns of them. */
function withoutUnknown<T>(place: KeyPlace, findings: Findings, tidy: (onUnknown: OnUnknown) => T): T {
  const keys = new Set<string>();
  const result = tidy((key) => {
    keys.add(key);
    return false;
  });
  for (const key of [...keys].slice(0, UNKNOWN_KEYS_NAMED)) findings.warn(describeUnknownKey(key, place));
  if (keys.size > UNKNOWN_KEYS_NAMED) {
    const where = place === 'step' ? ' in the steps' : '';
    findings.warn(`${keys.size - UNKNOWN_KEYS_NAMED} more unknown keys${where} are ignored.`);
  }
  return result;
}

export function normaliseSteps(steps: readonly unknown[], findings: Findings): unknown[] {
  return withoutUnknown('step', findings, (onUnknown) =>
    steps.map((raw) => (isJsonObject(raw) ? tidyStep(raw, onUnknown) : raw)),
  );
}

/** From a list of steps, one step, or an object that holds either under `steps`. Refuses too long a list. */
export function listOfSteps(raw: unknown, findings: Findings): unknown {
  if (isAbsent(raw)) return [];
  if (isJsonObject(raw)) return 'steps' in raw && !('step' in raw) ? listOfSteps(raw.steps, findings) : [raw];
  if (Array.isArray(raw) && raw.length > MAX_STEPS) {
    findings.refuse('steps', `steps must have at most ${MAX_STEPS} items, not ${raw.length}`);
    findings.throwIfRefused();
  }
  return raw;
}

/** The body of an init call wraps the input beside the ids of the twin and the simulator. */
export function unwrapInput(raw: JsonObject): JsonObject {
  return isJsonObject(raw.input) ? raw.input : raw;
}

/** Keeps the comments. `separateSteps`, where given, takes the place of the input's own steps. */
export function normaliseInput(raw: JsonObject, separateSteps: unknown, findings: Findings): JsonObject {
  const own = unwrapInput(raw);
  const input = withoutUnknown('input', findings, (onUnknown) => tidyParameters(own, onUnknown));

  for (const [key, { fallback }] of Object.entries(PARAMETERS)) {
    if (fallback === undefined || key in input) continue;
    input[key] = fallback;
    findings.warn(`${key} is missing, so ${fallback} is used.`);
  }

  if (separateSteps !== undefined && !isAbsent(own.steps)) {
    findings.warn('The steps given separately replace those inside the input.');
  }
  const steps = listOfSteps(separateSteps === undefined ? own.steps : separateSteps, findings);
  input.steps = Array.isArray(steps) ? normaliseSteps(steps, findings) : steps;
  return input;
}
