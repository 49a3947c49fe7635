// What the members of a series have to agree on, whether they are opened or only surveyed.
import { DatasetError } from '../../model/files/dataset';
import { conversionFactor } from '../../model/text/units';
import type { Variable } from './context';
import { READ_LIMITS } from './limits';

/** Counts the members of nested series together. */
export class Budget {
  private members: number = READ_LIMITS.seriesMembers;

  take(count: number): void {
    if ((this.members -= count) >= 0) return;
    throw new DatasetError('too_large', `A series may have at most ${READ_LIMITS.seriesMembers} members.`);
  }
}

/** The names that a pattern such as `*` or `MP*` matches with a number, in the order of the numbers. */
export function numberedNames(names: Iterable<string>, pattern: string): string[] {
  const star = pattern.indexOf('*');
  const [before, after] = [pattern.slice(0, star), pattern.slice(star + 1)];
  const digitsOf = (name: string): string => name.slice(before.length, name.length - after.length);
  return [...names]
    .filter((name) => name.startsWith(before) && name.endsWith(after) && /^\d+$/.test(digitsOf(name)))
    .sort((one, other) => Number(digitsOf(one)) - Number(digitsOf(other)));
}

/** A slice that lacks the dataset is a gap in the series. Any other fault is the series' own. */
export function unlessAbsent<Result>(open: () => Result): Result | undefined {
  try {
    return open();
  } catch (error) {
    if (!(error instanceof DatasetError)) throw error;
    if (['not_found', 'no_data', 'broken_link'].includes(error.code)) return undefined;
    // One member's text is not the series'.
    throw new DatasetError(error.code, error.message, { ...error.facts, text: undefined, shape: undefined });
  }
}

/** The shape that holds all of some members, of which one at least is not a gap. */
export function stackedShape(shapes: readonly (number[] | undefined)[], paths: readonly string[]): number[] {
  let longest = shapes.find(Boolean)!;
  shapes.forEach((shape = longest, i) => {
    if (shape.length !== longest.length) {
      const detail = `${paths[i]} differs from the first member in its number of axes.`;
      throw new DatasetError('mismatched_series', detail);
    }
    longest = longest.map((length, axis) => Math.max(length, shape[axis]));
  });
  return [shapes.length, ...longest];
}

/** Takes a member's values to the unit of the first. */
export function factorBetween({ facts: own }: Variable, { facts: first }: Variable, path: string): number {
  const [from, to] = [own.unit ?? own.implied_unit, first.unit ?? first.implied_unit];
  const factor = from === null || to === null ? 1 : conversionFactor(from, to);
  if (factor !== undefined) return factor;
  throw new DatasetError('mismatched_series', `${path} is in ${from}, but the first member is in ${to}.`);
}
