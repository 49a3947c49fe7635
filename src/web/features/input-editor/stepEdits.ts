// Changes to the steps that an input lists. Each returns a new list and leaves the old one alone.
import { omit } from 'es-toolkit';
import type { Steps } from '../../../formats/nsfsim/editing/draft';
import { addStep, EMPTY, inForce, rowOf, setField, tidy } from '../../../formats/nsfsim/editing/steps';
import { HEATER_KEYS, MAX_STEPS, type HeaterKey } from '../../../formats/nsfsim/input';
import type { JsonObject } from '../../../formats/nsfsim/normalise';
import type { Machine } from '../../../model/machine';
import { parseTypedNumber } from '../../../model/text/decimal';
import type { Pasted } from './readPaste';
import { keysInUse, NEW_HEATER, type StepColumn, type StepPart } from './stepColumns';
import { givesPart } from './stepValues';

/** A list is given whole, so its other numbers become those that were in force, and their course stays. */
function withCell(steps: Steps, step: JsonObject, { key, item }: StepColumn, value: unknown): JsonObject {
  if (!item) return { ...step, [key]: value };
  const given = step[key];
  const others = Array.isArray(given) ? given : inForce(steps, key, step.step)?.map(tidy);
  return {
    ...step,
    [key]: item.defaults.map((fill, i) => (i === item.index ? value : (others?.[i] ?? fill))),
  };
}

/** Undefined empties the one cell. A list goes from the step only with its last number. */
export function setCell(steps: Steps, row: number, column: StepColumn, value: unknown): Steps {
  const { key, item } = column;
  const given = steps[row][key];
  const hasOthers =
    item && Array.isArray(given) && given.some((each, i) => i !== item.index && each !== EMPTY);
  if (value === undefined && !hasOthers) return setField(steps, row, key, undefined);
  return steps.with(row, withCell(steps, steps[row], column, value ?? EMPTY));
}

/** Into the rows in order, or into the block's own steps, which are added. An empty cell changes nothing. */
export function setBlock(steps: Steps, { steps: numbers, columns, values }: Pasted<StepColumn>): Steps {
  const byStep =
    numbers && new Map<unknown, (typeof values)[number]>(numbers.map((step, row) => [step, values[row]]));
  return addSteps(steps, numbers ?? []).map((step, row) =>
    ((byStep ? byStep.get(step.step) : values[row]) ?? []).reduce(
      (own: JsonObject, value, i) => (value === undefined ? own : withCell(steps, own, columns[i], value)),
      step,
    ),
  );
}

/** Switching a part on changes no result: signals start as they were interpolated, and the rest empty. */
export function setPart(steps: Steps, row: number, part: StepPart, isGiven: boolean, coils: number): Steps {
  const step = steps[row];
  if (!isGiven) return steps.with(row, omit(step, [...part.keys, part.group ?? '']));
  if (givesPart(step, part)) return steps;
  if (part.group) return setField(steps, row, part.group, {});
  const signals = inForce(steps, 'signals', step.step);
  return setField(
    steps,
    row,
    'signals',
    Array.from({ length: coils }, (_, i) => tidy(signals?.[i] ?? 0)),
  );
}

const isStepNumber = (step: unknown): step is number =>
  typeof step === 'number' && Number.isInteger(step) && step >= 0 && step <= MAX_STEPS;

/** The same list if it is in order already, or if a step's number is invalid or taken twice. */
export function sortSteps(steps: Steps): Steps {
  const numbers = steps.map(({ step }) => step);
  if (!numbers.every(isStepNumber) || numbers.every((step, i) => i === 0 || step > numbers[i - 1]))
    return steps;
  if (new Set(numbers).size < numbers.length) return steps;
  return steps.toSorted((a, b) => (a.step as number) - (b.step as number));
}

export function addSteps(steps: Steps, numbers: readonly number[]): Steps {
  const listed = new Set(steps.map(({ step }) => step));
  const added = [...new Set(numbers)].filter((step) => !listed.has(step)).map((step) => ({ step }));
  return added.length > 0 ? sortSteps(steps.concat(added)) : steps;
}

export function newStepProblem(text: string, steps: Steps): string | undefined {
  const number = parseTypedNumber(text);
  if (text.trim() === '') return 'Step number is required';
  if (Number.isNaN(number)) return 'Step number must be a number';
  if (number < 0) return 'Step number must be positive';
  if (number >= MAX_STEPS) return `Step number must be less than ${MAX_STEPS}`;
  if (!Number.isInteger(number)) return 'Step number must be an integer';
  return rowOf(steps, number) >= 0 ? 'Step with this number already exists' : undefined;
}

/** The first heater of a kind that no step uses. */
export function freeHeater(steps: Steps, kind: 'ech' | 'inj'): HeaterKey | undefined {
  const used = keysInUse(steps, HEATER_KEYS);
  return HEATER_KEYS.find((key) => key.startsWith(kind) && !used.includes(key));
}

/** From step 0, with a watt for each ampere of the machine's current: a modest power at any size. */
export function addHeater(steps: Steps, key: HeaterKey, { nominal }: Machine): Steps {
  const megawatts = Number((Math.abs(nominal.ip) / 1e6).toPrecision(1));
  const all = addStep(steps, 0);
  return setField(all, rowOf(all, 0), key, NEW_HEATER.with(0, megawatts));
}

export function removeEverywhere(steps: Steps, key: string): Steps {
  return steps.map((step) => (key in step ? omit(step, [key]) : step));
}
