// Changes to one step's external profiles, as a table whose rows are points.
import { omit } from 'es-toolkit';
import type { Steps } from '../../../formats/nsfsim/editing/draft';
import { RADII_KEY } from '../../../formats/nsfsim/editing/fieldNames';
import { EMPTY } from '../../../formats/nsfsim/editing/steps';
import type { JsonObject } from '../../../formats/nsfsim/normalise';
import type { StepFieldKey } from '../../../formats/nsfsim/parameters';
import { isNumberList } from '../../../model/text/decimal';
import type { Pasted } from './readPaste';
import { STEP_PARTS, type StepColumn } from './stepColumns';

const { keys: KEYS, group: GROUP } = STEP_PARTS.profiles;
const DEFAULT_POINTS = 11;
const MOST_DEFAULT_POINTS = 101;

export function listAt(step: JsonObject, key: string): readonly unknown[] | undefined {
  const value = step[key];
  return Array.isArray(value) ? value : undefined;
}

export function pointCount(step: JsonObject): number {
  return Math.max(...KEYS.map((key) => listAt(step, key)?.length ?? 0));
}

/** Those of the nearest step at or before a row that gives any. */
export function radiiInForce(steps: Steps, row: number): readonly unknown[] | undefined {
  for (let i = row; i >= 0; i--) if (listAt(steps[i], RADII_KEY)) return listAt(steps[i], RADII_KEY);
  return undefined;
}

/** Gives the step points but no profile yet: those in force, or else `size` even ones. */
export function startProfiles(steps: Steps, row: number, size: unknown): JsonObject {
  const count = typeof size === 'number' && size >= 2 && size <= MOST_DEFAULT_POINTS ? size : DEFAULT_POINTS;
  const even = Array.from({ length: count }, (_, i) => Number((i / (Math.floor(count) - 1)).toPrecision(6)));
  return { ...steps[row], [RADII_KEY]: radiiInForce(steps, row) ?? even };
}

export function clearProfiles(step: JsonObject): JsonObject {
  return omit(step, [...KEYS, GROUP]);
}

/** The first number of a profile fills all its points, since it is given whole. Undefined empties the one point. */
export function setPoint(step: JsonObject, key: StepFieldKey, point: number, value: unknown): JsonObject {
  const given = listAt(step, key) ?? [];
  const isFirst = given.every((each, i) => i === point || each === EMPTY);
  if (isFirst && value === undefined) return omit(step, [key]);
  const values = Array.from({ length: pointCount(step) }, (_, i) =>
    i === point || (isFirst && typeof value === 'number') ? (value ?? EMPTY) : (given[i] ?? EMPTY),
  );
  return { ...step, [key]: values };
}

export function setProfiles(step: JsonObject, { columns, values }: Pasted<StepColumn>): JsonObject {
  const lists = columns
    .map(({ key }, i) => [key, values.map((row) => row[i] ?? EMPTY)] as const)
    .filter(([, list]) => list.some((value) => value !== EMPTY));
  return { ...step, ...Object.fromEntries(lists) };
}

function mapLists(step: JsonObject, change: (list: readonly unknown[]) => unknown[]): JsonObject {
  const changed = KEYS.flatMap((key) => (listAt(step, key) ? [[key, change(listAt(step, key)!)]] : []));
  return { ...step, ...Object.fromEntries(changed) };
}

/** Halfway to the next point, or for the last to the one before, so that the profiles keep their shapes. */
export function addPoint(step: JsonObject, beside: number): JsonObject {
  const after = Math.max(0, Math.min(beside, pointCount(step) - 2));
  return mapLists(step, (list) => {
    const pair = list.slice(after, after + 2);
    const middle =
      isNumberList(pair) && pair.length === 2 ? Number(((pair[0] + pair[1]) / 2).toPrecision(12)) : pair[0];
    return list.toSpliced(after + 1, 0, middle ?? 0);
  });
}

/** Removing the last point clears the step's profiles. */
export function removePoint(step: JsonObject, point: number): JsonObject {
  return pointCount(step) > 1 ? mapLists(step, (list) => list.toSpliced(point, 1)) : clearProfiles(step);
}
