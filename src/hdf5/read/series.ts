import { maxBy } from 'es-toolkit';
import { offsetsOf, sizeOf, sliceBox, stridesOf, wholeBox, type Box } from '../../model/box';
import { DatasetError, type Block } from '../../model/dataset';
import { conversionFactor } from '../../model/units';
import { shapeAt } from './axes';
import { omasSeriesAxis } from './layouts/imas';
import { READ_LIMITS } from './limits';
import { nameOf, orNothing, partsOf, resolvePath } from './resolvePath';
import { textsAt, type Context } from './storedDataset';
import { openVariable, type Variable } from './variable';

interface Member {
  /** Of the numbered group or dataset. */
  path: string;
  variable: Variable;
  /** Takes its values to the unit of the series. */
  factor: number;
}

const TILE_VALUES = 2 ** 20;

/** Counts the members of nested series together. */
interface Budget {
  members: number;
}

/** The names that a pattern such as `*` or `MP*` matches with a number, in the order of the numbers. */
function numberedNames(names: Iterable<string>, pattern: string): string[] {
  const star = pattern.indexOf('*');
  const [before, after] = [pattern.slice(0, star), pattern.slice(star + 1)];
  const digitsOf = (name: string): string => name.slice(before.length, name.length - after.length);
  return [...names]
    .filter((name) => name.startsWith(before) && name.endsWith(after) && /^\d+$/.test(digitsOf(name)))
    .sort((one, other) => Number(digitsOf(one)) - Number(digitsOf(other)));
}

/** A slice that lacks the dataset is a gap in the series. Any other fault is the series' own. */
function unlessAbsent(open: () => Variable): Variable | undefined {
  try {
    return open();
  } catch (error) {
    if (error instanceof DatasetError && ['not_found', 'no_data', 'broken_link'].includes(error.code))
      return undefined;
    if (!(error instanceof DatasetError)) throw error;
    // One member's text is not the series'.
    throw new DatasetError(error.code, error.message, { ...error.facts, text: undefined, shape: undefined });
  }
}

function factorBetween({ facts: own }: Variable, { facts: first }: Variable, path: string): number {
  if (own.shape.length !== first.shape.length) {
    throw new DatasetError(
      'mismatched_series',
      `${path} differs from the first member in its number of axes.`,
    );
  }
  const [from, to] = [own.unit ?? own.implied_unit, first.unit ?? first.implied_unit];
  const factor = from === null || to === null ? 1 : conversionFactor(from, to);
  if (factor !== undefined) return factor;
  throw new DatasetError('mismatched_series', `${path} is in ${from}, but the first member is in ${to}.`);
}

/** Members shorter than the longest are filled up with NaN. */
function readMembers(members: readonly (Member | undefined)[], box: Box): Block {
  const inner = sliceBox(box, 1);
  const rowSize = sizeOf(inner.count);
  const values = new Float64Array(sizeOf(box.count)).fill(NaN);
  const type = members.find(Boolean)?.variable.facts.type;
  const isExact = members.every(
    (member) => !member || (member.factor === 1 && member.variable.facts.type === type),
  );
  let integers: Block['integers'];
  let rounded = !isExact;
  members.slice(box.start[0], box.start[0] + box.count[0]).forEach((member, row) => {
    if (!member) return;
    const { shape } = member.variable.facts;
    const count = inner.count.map((length, axis) => Math.min(length, shape[axis] - inner.start[axis]));
    if (count.some((length) => length <= 0)) return;
    const block = member.variable.read({ start: inner.start, count });
    rounded ||= !block.integers;
    if (!rounded)
      integers ??= new (block.integers instanceof BigInt64Array ? BigInt64Array : BigUint64Array)(
        values.length,
      );
    if (!integers && member.factor === 1 && block.values.length === rowSize) {
      return values.set(block.values, row * rowSize);
    }
    offsetsOf(wholeBox(count), stridesOf(inner.count)).forEach((offset, i) => {
      values[row * rowSize + offset] = block.values[i] * member.factor;
      if (integers && block.integers) integers[row * rowSize + offset] = block.integers[i];
    });
  });
  return integers && !rounded ? { values, integers } : { values };
}

/** A member's `name`, be it an attribute of it or of its dataset, or a text beside that. */
function labelOf(context: Context, member: string, below: readonly string[]): string {
  const attribute = (path: string): string | undefined =>
    orNothing(() => context.storage.attributes(resolvePath(context.storage, path).path).text('name'));
  const own = nameOf(member);
  return (
    attribute(member) ||
    attribute([member, ...below].join('/')) ||
    textsAt(context, `${member}/name`)?.[0]?.trim() ||
    (/^\d+$/.test(own) ? partsOf(member).slice(-2).join(' ') : own)
  );
}

/** A dataset, or with `*` in the path the datasets of numbered groups, stacked along a new first axis. */
export function openSeries(
  context: Context,
  path: string,
  field?: string,
  budget: Budget = { members: READ_LIMITS.seriesMembers },
): Variable {
  const { storage } = context;
  const parts = partsOf(path);
  const pathTo = (depth: number): string =>
    parts
      .slice(0, depth)
      .map((name) => `/${name}`)
      .join('');
  // A name may itself contain a star.
  const depth = parts.findIndex(
    (name, i) => name.includes('*') && !orNothing(() => resolvePath(storage, pathTo(i + 1))),
  );
  if (depth < 0) return openVariable(context, path, field);

  const group = resolvePath(storage, pathTo(depth));
  const names = group.kind === 'group' ? numberedNames(storage.namesIn(group.path), parts[depth]) : [];
  if ((budget.members -= names.length) < 0) {
    throw new DatasetError('too_large', `A series may have at most ${READ_LIMITS.seriesMembers} members.`);
  }
  let first: Member | undefined;
  const members = names.map((name): Member | undefined => {
    const own = `${group.path}/${name}`;
    const variable = unlessAbsent(() =>
      openSeries(context, [own, ...parts.slice(depth + 1)].join('/'), field, budget),
    );
    if (!variable) return undefined;
    const member = { path: own, variable, factor: factorBetween(variable, first?.variable ?? variable, own) };
    first ??= member;
    return member;
  });
  if (!first) throw new DatasetError('not_found', `No dataset with values matches ${path}.`);

  const { path: firstPath, variable: model } = first;
  const pattern = `${group.path}/${parts[depth]}`;
  const innerShape = model.facts.shape.map((_, axis) =>
    members.reduce((longest, member) => Math.max(longest, member?.variable.facts.shape[axis] ?? 0), 0),
  );
  const largest =
    maxBy(
      members.flatMap((member) => member?.variable ?? []),
      ({ tile }) => sizeOf(tile),
    ) ?? model;
  const ownTimes = (): string | null =>
    shapeAt(storage, `${firstPath}/time`)?.length === 0 ? `${pattern}/time` : null;
  return {
    facts: { ...model.facts, shape: [members.length, ...innerShape], series: true },
    tile: [Math.max(1, Math.floor(TILE_VALUES / sizeOf(largest.tile))), ...largest.tile],
    chunk: [1, ...(largest.chunk ?? innerShape.map(() => 1))],
    labels: () => names.map((name) => labelOf(context, `${group.path}/${name}`, parts.slice(depth + 1))),
    axes: () =>
      [
        omasSeriesAxis(storage, group.path, members.length) ?? ownTimes(),
        ...model
          .axes()
          .map((axis) => (axis?.startsWith(`${firstPath}/`) ? pattern + axis.slice(firstPath.length) : axis)),
      ].map((axis) => (axis === pathTo(parts.length) ? null : axis)),
    read: (box) => readMembers(members, box),
  };
}
