// Brings what clients really send to the shape of the schema. It refuses nothing that the schema would.
import { MAX_STEPS } from './input';
import { PARAMETERS, STEP_FIELDS, type Parameter } from './parameters';
import { type Findings, quote } from './problems';

export type JsonObject = Record<string, unknown>;

/** An editor's export groups a step's fields; on the wire they are flat. */
const STEP_GROUPS = ['heating', 'average_parameters', 'external_profiles'];
const UNKNOWN_KEYS_NAMED = 20;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** MATLAB writes null back as `[]`, even for a scalar. */
function isAbsent(value: unknown): boolean {
  return value === undefined || value === null || (Array.isArray(value) && value.length === 0);
}

/** MATLAB writes a list of one as a scalar, and may write a flag as a boolean. */
function asDeclared(value: unknown, { kind }: Parameter): unknown {
  if (kind === 'numbers' || kind === 'coils') return typeof value === 'number' ? [value] : value;
  return kind === 'choice' && typeof value === 'boolean' ? Number(value) : value;
}

function keepKnown(
  raw: JsonObject,
  table: Readonly<Record<string, Parameter>>,
  onUnknown: (key: string) => void,
): JsonObject {
  const kept: JsonObject = {};
  for (const key of Object.keys(raw)) {
    const value = raw[key];
    if (key.endsWith('_comment')) kept[key] = value;
    else if (!Object.hasOwn(table, key)) onUnknown(key);
    else if (!isAbsent(value)) kept[key] = asDeclared(value, table[key]);
  }
  return kept;
}

function warnOfUnknown(keys: ReadonlySet<string>, where: string, findings: Findings): void {
  for (const key of [...keys].slice(0, UNKNOWN_KEYS_NAMED)) {
    findings.warn(`The unknown key ${quote(key)}${where} is ignored.`);
  }
  if (keys.size > UNKNOWN_KEYS_NAMED) {
    findings.warn(`${keys.size - UNKNOWN_KEYS_NAMED} more unknown keys${where} are ignored.`);
  }
}

export function normaliseSteps(steps: readonly unknown[], findings: Findings): unknown[] {
  const unknownKeys = new Set<string>();
  const normalised = steps.map((raw) => {
    if (!isJsonObject(raw)) return raw;
    const groups = STEP_GROUPS.filter((group) => isJsonObject(raw[group]));
    const onUnknown = (key: string): void => {
      const isGroup = STEP_GROUPS.includes(key) && (groups.includes(key) || isAbsent(raw[key]));
      if (key !== 'step' && !isGroup) unknownKeys.add(key);
    };
    const parts = [...groups.map((group) => raw[group] as JsonObject), raw];
    return Object.assign(
      { step: raw.step ?? undefined },
      ...parts.map((part) => keepKnown(part, STEP_FIELDS, onUnknown)),
    );
  });
  warnOfUnknown(unknownKeys, ' in the steps', findings);
  return normalised;
}

/** A list of steps, one step, or an object that holds either under `steps`. */
function listOfSteps(raw: unknown): unknown {
  if (isAbsent(raw)) return [];
  if (!isJsonObject(raw)) return raw;
  return 'steps' in raw && !('step' in raw) ? listOfSteps(raw.steps) : [raw];
}

/** Keeps the comments. `separateSteps`, where given, takes the place of the input's own steps. */
export function normaliseInput(raw: JsonObject, separateSteps: unknown, findings: Findings): JsonObject {
  // The body of an init call wraps the input beside the ids of the twin and the simulator.
  const { steps: ownSteps, ...parameters } = isJsonObject(raw.input) ? raw.input : raw;

  const unknownKeys = new Set<string>();
  const input = keepKnown(parameters, PARAMETERS, (key) => unknownKeys.add(key));
  warnOfUnknown(unknownKeys, '', findings);

  for (const [key, { fallback }] of Object.entries(PARAMETERS)) {
    if (fallback === undefined || key in input) continue;
    input[key] = fallback;
    findings.warn(`${key} is missing, so ${fallback} is used.`);
  }

  if (separateSteps !== undefined && !isAbsent(ownSteps)) {
    findings.warn('The steps given separately replace those inside the input.');
  }
  const steps = listOfSteps(separateSteps === undefined ? ownSteps : separateSteps);
  if (Array.isArray(steps) && steps.length > MAX_STEPS) {
    findings.refuse('steps', `steps must have at most ${MAX_STEPS} items, not ${steps.length}`);
    findings.throwIfRefused();
  }
  input.steps = Array.isArray(steps) ? normaliseSteps(steps, findings) : steps;
  return input;
}
