// An issue names its field by a path, which suits a script. A page names it as its tables do.
import { capitalize } from 'es-toolkit';
import { numberAdvice } from '../../../model/text/decimal';
import { rounded } from '../../../model/text/digits';
import type { InputIssue } from '../../../model/text/problems';
import type { JsonObject } from '../normalise';
import { fieldName, RADII_KEY } from './fieldNames';
import type { OwnField } from './ownFields';

export interface IssuePlace {
  /** In the list of steps; undefined for a parameter. */
  row?: number;
  key: string;
  /** Of one number in a list. */
  index?: number;
}

const toIndex = (digits: string | undefined): number | undefined => (digits ? Number(digits) : undefined);

export function placeOf(path: string): IssuePlace {
  const [, row, key = '', index] = /^(?:steps\[(\d+)\]\.)?(\w+)(?:\[(\d+)\])?$/.exec(path) ?? [];
  return { row: toIndex(row), key, index: toIndex(index) };
}

const BOUND = /(must be (?:at least|at most|above|below)) (-?[\d.]+(?:e[+-]\d+)?), not \S+$/;

/** For the message under a field, which has a unit of its own where the input is in SI. */
export function inFieldWords(
  { path, message }: InputIssue,
  { scale = 1, unit }: Pick<OwnField, 'scale' | 'unit'>,
): string {
  const inUnit = (bound: string): string =>
    [rounded(Number(bound) / scale), unit]
      .filter((part) => part !== undefined)
      .join(unit?.startsWith('10') ? ' × ' : ' ');
  return message
    .replace(path, 'It')
    .replace(BOUND, (_, rule: string, bound: string) => `${rule} ${inUnit(bound)}.`);
}

/** The same issue, with a message that stands alone. */
export function inTableWords(
  issue: InputIssue,
  { parameters, steps }: { parameters: JsonObject; steps: readonly JsonObject[] },
  coilNames: readonly string[],
): InputIssue {
  const { row, key, index } = placeOf(issue.path);
  if (key === 'steps') return issue;
  if (key === '') return { ...issue, message: issue.message.replace(/^It(?= )/, (it) => issue.path || it) };
  const holder = row === undefined ? parameters : (steps[row] ?? {});
  const step = typeof holder.step === 'number' ? `step ${holder.step}` : `row ${row! + 1}`;
  const predicate = issue.message.startsWith(`${issue.path} `) && issue.message.slice(issue.path.length + 1);
  if (key === 'step') return { ...issue, message: `${capitalize(step)}: ${issue.message}` };

  const name = fieldName(key, index, coilNames) + (row === undefined ? '' : ` at ${step}`);
  const value = index === undefined ? holder[key] : (holder[key] as unknown[] | undefined)?.[index];
  let message = predicate ? `${name} ${predicate}` : `${name}: ${issue.message}`;
  if (!predicate && issue.message.startsWith(name)) message = issue.message;
  if (value === '') message = `${name} is empty. Enter a number.`;
  else if (typeof value === 'string' && /must be (a number|an integer)/.test(message))
    message += `. ${numberAdvice(value)}`;
  return { ...issue, message: message.replace(`as ${RADII_KEY} has`, 'as ρ has') };
}
