// A step's results by name. Each name is a MATLAB identifier and keeps its type and length through a run.
import type { Point } from '../model/geometry/curves';
import type { Machine } from '../model/machine';
import { partChannels, pointsOf, slice, type FrameLayout } from './frame';
import { OUTLINES, PART_LISTS, PROFILES, QUANTITIES, rowsOf, SCALARS } from './quantities';

type NameIn<Table extends Record<string, { name: string }>> = Table[keyof Table]['name'];
type ResultsOf<Value, Pair> = Record<NameIn<typeof SCALARS>, Value> &
  Record<NameIn<typeof PROFILES> | NameIn<typeof PART_LISTS> | 'rho', Value[]> &
  Record<NameIn<typeof OUTLINES>, Pair[]>;

/** A value that does not exist, such as a second X-point's, is NaN. */
export type Results = ResultsOf<number, Point>;
export type ResultName = keyof Results;
/** The same as JSON has them, with null for NaN. */
export type OutParams = ResultsOf<number | null, (number | null)[]>;

/** What it takes to read a run's frames. */
export interface FrameKey {
  machine: Machine;
  layout: FrameLayout;
  /** The profiles' points: the root of normalised toroidal flux. */
  rho: Float64Array;
}

type Reader = (frame: Float64Array, key: FrameKey) => number | number[] | Point[];

/** `Array.from` is several times slower. */
function toList(numbers: ArrayLike<number>): number[] {
  const list: number[] = [];
  for (let i = 0; i < numbers.length; i++) list.push(numbers[i]);
  return list;
}

const READERS = new Map<string, Reader>([
  ...rowsOf(SCALARS).map(([slot, { name }]): [string, Reader] => [
    name,
    (frame, { layout }) => frame[layout[slot].offset],
  ]),
  ...rowsOf(PART_LISTS).map(([slot, { name }]): [string, Reader] => [
    name,
    (frame, { machine, layout }) =>
      partChannels(slot, machine, layout).map(({ offset, scale }) => frame[offset] * scale),
  ]),
  ...rowsOf(OUTLINES).map(([slot, { name }]): [string, Reader] => [
    name,
    (frame, { layout }) => pointsOf(slice(frame, layout[slot])),
  ]),
  ['rho', (_, { rho }) => toList(rho)],
  ...rowsOf(PROFILES).map(([slot, { name }]): [string, Reader] => [
    name,
    (frame, { layout }) => toList(slice(frame, layout[slot])),
  ]),
]);

export const RESULT_NAMES = [...READERS.keys()] as ResultName[];

export const RESULT_UNITS = Object.fromEntries([
  ...Object.values(QUANTITIES).map(({ name, unit }) => [name, unit]),
  ['rho', '1'],
]) as Record<ResultName, string>;

export function readResult<Name extends ResultName>(
  name: Name,
  frame: Float64Array,
  key: FrameKey,
): Results[Name] {
  const read = READERS.get(name);
  if (!read) throw new RangeError(`No result is named "${name}". There are: ${RESULT_NAMES.join(', ')}.`);
  return read(frame, key) as Results[Name];
}

export function readResults(frame: Float64Array, key: FrameKey): Results;
export function readResults(
  frame: Float64Array,
  key: FrameKey,
  names: readonly ResultName[],
): Partial<Results>;
export function readResults(
  frame: Float64Array,
  key: FrameKey,
  names: readonly ResultName[] = RESULT_NAMES,
): Partial<Results> {
  return Object.fromEntries(names.map((name) => [name, readResult(name, frame, key)]));
}

export function outParams(frame: Float64Array, key: FrameKey): OutParams {
  return JSON.parse(JSON.stringify(readResults(frame, key)));
}
