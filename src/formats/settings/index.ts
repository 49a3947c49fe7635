// Settings change an input, a scenario or a machine by key. `run --set` and each point of a scan both pass through here.
import { sortBy } from 'es-toolkit';
import type { Machine } from '../../model/machine';
import { Findings, InputError } from '../../model/text/problems';
import { readMachine } from '../machine';
import { EXTENSION_KEY, type SimulationInput } from '../nsfsim/input';
import { meantKey, type KeyPlace } from '../nsfsim/keys';
import {
  isJsonObject,
  listOfSteps,
  tidyParameters,
  tidyStep,
  unwrapInput,
  type JsonObject,
} from '../nsfsim/normalise';
import { isUsed, PARAMETERS, STEP_FIELDS, type Modes, type Parameter } from '../nsfsim/parameters';
import { changedAt, readKey, refuseKey, type KeyPath } from './keyPath';
import { setOverTime } from './overTime';
import { settled } from './values';

/** Values by their keys. They are applied in this order. */
export type Settings = Record<string, unknown>;

export interface Subject {
  machine: Machine;
  /** An input or a scenario, unchecked. */
  document: JsonObject;
}

const MACHINE = 'machine';
const FIELDS: Record<KeyPlace, Readonly<Record<string, Parameter>>> = {
  input: PARAMETERS,
  step: STEP_FIELDS,
};

export const changesMachine = (key: string): boolean => key.startsWith(`${MACHINE}.`);
export const isScenario = (document: unknown): boolean => isJsonObject(document) && 'keyframes' in document;

function setAt<Document>(document: Document, parts: string[], path: KeyPath, value: unknown): Document {
  return changedAt(document, parts, path, (old) => settled(old, path, value)) as Document;
}

/** A reader only warns of a key that it does not know, and a setting must not pass without effect. */
function fieldOf(name: string, place: KeyPlace, path: KeyPath): Parameter {
  if (Object.hasOwn(FIELDS[place], name)) return FIELDS[place][name];
  const meant = meantKey(name, place) ?? meantKey(name, 'step');
  return refuseKey(path, `is not a key of an input${meant ? `. Did you mean "${meant}"?` : ''}`);
}

/** One field cannot make a source, so a name that is not there is a slip. */
function checkSourceName(input: unknown, [top, group, name, ...inner]: string[], path: KeyPath): void {
  if (top !== EXTENSION_KEY || group !== 'sources' || inner.length === 0 || name === '*') return;
  const names = Object.keys((input as Partial<SimulationInput> | undefined)?.[EXTENSION_KEY]?.sources ?? {});
  if (!names.includes(name))
    refuseKey(
      path,
      `names no source. ${names.length > 0 ? `There are: ${names.join(', ')}` : 'There is none'}`,
    );
}

function setMachine(machine: Machine, settings: [KeyPath, unknown][]): Machine {
  let raw: unknown = { ...machine, drawing: undefined };
  for (const [path, value] of settings) raw = setAt(raw, path.parts.slice(1), path, value);
  try {
    const read = readMachine(raw).machine;
    for (const [path] of settings)
      changedAt(
        read,
        path.parts.slice(1),
        path,
        (kept) => kept ?? refuseKey(path, 'is not a key of a machine'),
      );
    return read;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      error.issues.map((issue) => (changesMachine(issue.path) ? issue : { ...issue, path: MACHINE })),
    );
  }
}

function flatInput(raw: JsonObject): JsonObject & { steps: JsonObject[] } {
  const own = unwrapInput(raw);
  const steps = listOfSteps(own.steps, new Findings());
  if (!Array.isArray(steps) || !steps.every(isJsonObject))
    throw new InputError([{ path: 'steps', message: 'steps must be a list of objects' }]);
  return { ...tidyParameters(own, () => true), steps: steps.map((step) => tidyStep(step, () => true)) };
}

function setInput({ machine, document }: Subject, settings: [KeyPath, unknown][]): JsonObject {
  let input = flatInput(document);
  const removed = new Set(settings.flatMap(([path, value]) => (value === null ? [path] : [])));
  const touched: [KeyPath, Parameter][] = [];
  for (const [path, value] of settings) {
    const [first, , third] = path.parts;
    if (Object.hasOwn(STEP_FIELDS, first)) {
      touched.push([path, FIELDS.step[first]]);
      input = { ...input, steps: setOverTime(sortBy(input.steps, ['step']), path, value, machine) };
      continue;
    }
    if (first !== 'steps' && first !== EXTENSION_KEY) touched.push([path, fieldOf(first, 'input', path)]);
    else if (first === 'steps' && third && third !== 'step')
      touched.push([path, fieldOf(third, 'step', path)]);
    checkSourceName(input, path.parts, path);
    input = setAt(input, path.parts, path, value);
  }
  for (const [path, parameter] of touched)
    if (!isUsed(parameter, input as Modes) && !removed.has(path))
      refuseKey(path, `would have no effect. It is used with ${parameter.usedWith!.text}`);
  return input;
}

function setScenario({ machine, document }: Subject, settings: [KeyPath, unknown][]): JsonObject {
  let scenario = document;
  for (const [path, value] of settings) {
    const [first, second] = path.parts;
    const { keyframes } = scenario;
    if (first === 'twin') refuseKey(path, 'cannot be set. Name the machine itself');
    if (first === 'parameters' && second && second !== EXTENSION_KEY) fieldOf(second, 'input', path);
    if (first === 'parameters') checkSourceName(scenario.parameters, path.parts.slice(1), path);
    const isWaveform = first === 'ip' || Object.hasOwn(STEP_FIELDS, first);
    scenario =
      isWaveform && Array.isArray(keyframes) && keyframes.every(isJsonObject)
        ? { ...scenario, keyframes: setOverTime(keyframes, path, value, machine) }
        : setAt(scenario, path.parts, path, value);
  }
  return scenario;
}

/** The subject is left as it is. Throws an `InputError` for a key that names nothing, or would have no effect. */
export function withSettings(subject: Subject, settings: Settings): Subject {
  const all = Object.entries(settings).map(([key, value]): [KeyPath, unknown] => [readKey(key), value]);
  const ofMachine = all.filter(([{ key }]) => changesMachine(key));
  const others = all.filter(([{ key }]) => !changesMachine(key));
  const set = isScenario(subject.document) ? setScenario : setInput;
  return {
    machine: ofMachine.length > 0 ? setMachine(subject.machine, ofMachine) : subject.machine,
    document: others.length > 0 ? set(subject, others) : subject.document,
  };
}
