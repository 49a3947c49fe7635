// An input as an editor holds it: flat and tidy, but perhaps invalid, and with its unknown keys.
import type { Machine } from '../../../model/machine';
import { isAbsent } from '../../../model/text/asSchemaAsks';
import { isNumberList } from '../../../model/text/decimal';
import { Findings, InputError, type InputIssue } from '../../../model/text/problems';
import { AVERAGE_KEYS, type AverageKey, type SimulationInput } from '../input';
import { STEP_GROUPS } from '../keys';
import {
  isJsonObject,
  listOfSteps,
  tidyParameters,
  tidyStep,
  unwrapInput,
  type JsonObject,
} from '../normalise';
import { PARAMETERS } from '../parameters';
import { readInput } from '../readInput';
import { inTableWords } from './issueWording';

export type Steps = readonly JsonObject[];

/** It is never changed in place, so an edit shares all that it leaves alone. */
export interface Draft {
  parameters: JsonObject;
  steps: Steps;
  /** What it began as: the name of a preset, with its id, or of files. */
  origin?: { name: string; preset?: string };
}

export const EMPTY_DRAFT: Draft = { parameters: {}, steps: [] };

/** What views of a run need of its input, without the steps, which may be many. */
export interface InputOutline extends Omit<SimulationInput, 'steps'> {
  /** The averages that some step imposes. */
  imposed: AverageKey[];
}

export interface DraftVerdict {
  /** The first of `issueCount`, with messages in the tables' words. */
  issues: readonly InputIssue[];
  issueCount: number;
  warnings: readonly string[];
  /** Null if it cannot run. */
  outline: InputOutline | null;
}

const MOST_ISSUES = 200;
const keepUnknown = (): boolean => true;

/** A list of steps, one step, or an object with steps and no parameter. */
function holdsOnlySteps(content: JsonObject): boolean {
  const has = (key: string): boolean => Object.hasOwn(content, key);
  return ['step', 'signals', 'steps'].some(has) && !Object.keys(PARAMETERS).some(has);
}

function toSteps(raw: unknown, name: string): Steps {
  const refuse = (path: string, kind: string): never => {
    throw new InputError([{ path: '', message: `${name}: ${path} must be ${kind}.` }]);
  };
  const list = listOfSteps(raw, new Findings());
  if (!Array.isArray(list)) return refuse('steps', 'a list');
  return list.map((step, index) =>
    isJsonObject(step) ? tidyStep(step, keepUnknown) : refuse(`steps[${index}]`, 'an object'),
  );
}

/** The parts of a draft that parsed JSON holds: parameters, steps or both. `name` opens any error's message. */
export function toDraftParts(content: unknown, name: string): Partial<Draft> {
  if (Array.isArray(content)) return { steps: toSteps(content, name) };
  if (!isJsonObject(content))
    throw new InputError([{ path: '', message: `${name} must hold a JSON object of parameters.` }]);
  const input = unwrapInput(content);
  if (holdsOnlySteps(input)) return { steps: toSteps(input, name) };
  const parameters = tidyParameters(input, keepUnknown);
  return isAbsent(input.steps) ? { parameters } : { parameters, steps: toSteps(input.steps, name) };
}

export function judgeDraft({ parameters, steps }: Draft, machine: Machine): DraftVerdict {
  try {
    const { input, warnings } = readInput({ ...parameters, steps }, machine);
    const { steps: listed, ...rest } = input;
    const imposed = AVERAGE_KEYS.filter((key) => listed.some((step) => step[key] !== undefined));
    return { issues: [], issueCount: 0, warnings, outline: { ...rest, imposed } };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { issues, warnings } = error;
    const coilNames = machine.coils.map(({ name }) => name);
    const worded = issues
      .slice(0, MOST_ISSUES)
      .map((issue) => inTableWords(issue, { parameters, steps }, coilNames));
    return { issues: worded, issueCount: issues.length, warnings, outline: null };
  }
}

const stepTexts = new WeakMap<JsonObject, string>();

function valueText(value: unknown): string {
  const text = JSON.stringify(value);
  return isNumberList(value) ? text.replaceAll(',', ', ') : text;
}

function membersText(object: JsonObject): string[] {
  return Object.entries(object)
    .filter(([key, value]) => value !== undefined && !(STEP_GROUPS.includes(key) && isJsonObject(value)))
    .map(([key, value]) => `${JSON.stringify(key)}: ${valueText(value)}`);
}

function stepText(step: JsonObject): string {
  const text = stepTexts.get(step) ?? `    {\n      ${membersText(step).join(',\n      ')}\n    }`;
  stepTexts.set(step, text);
  return text;
}

/** JSON with one field a line, lists included. A step that an earlier call has written costs nothing again. */
export function draftText({ parameters, steps }: Draft): string {
  const list = steps.length > 0 ? `[\n${steps.map(stepText).join(',\n')}\n  ]` : '[]';
  return `{\n  ${[...membersText(parameters), `"steps": ${list}`].join(',\n  ')}\n}\n`;
}

/** The one stretch in which two lists differ: `removed` items from `start` give way to `added` of `after`. */
export interface Splice {
  start: number;
  removed: number;
  added: number;
}

export function spliceBetween<T>(
  before: readonly T[],
  after: readonly T[],
  isSame: (a: T, b: T) => boolean = Object.is,
): Splice {
  const shared = Math.min(before.length, after.length);
  let start = 0;
  while (start < shared && isSame(before[start], after[start])) start++;
  let tail = 0;
  while (tail < shared - start && isSame(before[before.length - 1 - tail], after[after.length - 1 - tail]))
    tail++;
  return { start, removed: before.length - start - tail, added: after.length - start - tail };
}
