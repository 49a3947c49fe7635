import { maxBy, memoize, range } from 'es-toolkit';
import { offsetsOf, sizeOf, sliceBox, stridesOf, wholeBox, type Box } from '../../model/files/box';
import { DatasetError, type Block } from '../../model/files/dataset';
import type { SeriesSurvey } from '../../model/files/surveys';
import { shapeAt } from './axes';
import type { Context, Variable } from './context';
import { omasSeriesAxis } from './layouts/imas';
import { nameOf, orNothing, partsOf, resolvePath } from './resolvePath';
import { Budget, factorBetween, numberedNames, stackedShape, unlessAbsent } from './seriesMembers';
import { textsAt } from './storedDataset';
import type { Surveyor } from './surveyor';
import { openVariable } from './variable';

interface Member {
  variable: Variable;
  /** Takes its values to the unit of the series. */
  factor: number;
}

const TILE_VALUES = 2 ** 20;
/** A series of more members is surveyed, and they are opened only as they are read. */
const MOST_OPENED_AT_ONCE = 32;

/** One member for each row of the box. Those shorter than the longest are filled up with NaN. */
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
  members.forEach((member, row) => {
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

function outline(members: (Variable | undefined)[], paths: string[]): SeriesSurvey | null {
  const [first, shapes] = [members.findIndex(Boolean), members.map((member) => member?.facts.shape)];
  return first < 0 ? null : { first, shape: stackedShape(shapes, paths) };
}

/** A dataset, or with `*` in the path the datasets of numbered groups, stacked along a new first axis. */
export function openSeries(
  context: Context,
  surveyor: Surveyor,
  path: string,
  field?: string,
  budget = new Budget(),
): Variable {
  const { storage } = context;
  const parts = partsOf(path);
  const pathTo = (depth: number): string => ['', ...parts.slice(0, depth)].join('/');
  // A name may itself contain a star.
  const depth = parts.findIndex(
    (name, i) => name.includes('*') && !orNothing(() => resolvePath(storage, pathTo(i + 1))),
  );
  if (depth < 0) return openVariable(context, path, field);

  const group = resolvePath(storage, pathTo(depth));
  const names = group.kind === 'group' ? numberedNames(storage.namesIn(group.path), parts[depth]) : [];
  budget.take(names.length);
  const [paths, below] = [names.map((name) => `${group.path}/${name}`), parts.slice(depth + 1)];
  const pattern = `${group.path}/${parts[depth]}`;
  const isLong = names.length > MOST_OPENED_AT_ONCE && field === undefined;
  const variableAt = memoize((index: number) =>
    unlessAbsent(() =>
      openSeries(context, surveyor, [paths[index], ...below].join('/'), field, isLong ? undefined : budget),
    ),
  );
  const opened = isLong ? [] : paths.map((_, index) => variableAt(index));
  const survey = isLong
    ? surveyor.survey([pattern, ...below].join('/'), group.path, paths, below)
    : outline(opened, paths);
  const model = survey && variableAt(survey.first);
  if (!model) throw new DatasetError('not_found', `No dataset with values matches ${path}.`);

  function memberAt(index: number): Member | undefined {
    const variable = variableAt(index);
    return variable && { variable, factor: factorBetween(variable, model!, paths[index]) };
  }
  // Units that do not fit are reported as early as they are known.
  opened.forEach((_, index) => memberAt(index));

  const { shape, first, values } = survey;
  const [firstPath, innerShape] = [paths[first], shape.slice(1)];
  const largest = maxBy(opened, (member) => (member ? sizeOf(member.tile) : 0)) ?? model;
  const innerTile = isLong && sizeOf(innerShape) <= TILE_VALUES ? innerShape : largest.tile;
  function memberAxis(): string | null {
    const ownTimes = shapeAt(storage, `${firstPath}/time`)?.length === 0 ? `${pattern}/time` : null;
    return omasSeriesAxis(context, group.path, names.length, ownTimes) ?? ownTimes;
  }
  return {
    facts: { ...model.facts, shape, series: true },
    tile: [Math.max(1, Math.floor(TILE_VALUES / sizeOf(innerTile))), ...innerTile],
    chunk: [1, ...(largest.chunk ?? innerShape.map(() => 1))],
    labels: () => paths.map((member) => labelOf(context, member, below)),
    axes: () =>
      [
        memberAxis(),
        ...model
          .axes()
          .map((axis) => (axis?.startsWith(`${firstPath}/`) ? pattern + axis.slice(firstPath.length) : axis)),
      ].map((axis) => (axis === pathTo(parts.length) ? null : axis)),
    read: (box) =>
      values
        ? { values: offsetsOf(box, stridesOf(shape)).map((at) => Number(values[at])) }
        : readMembers(range(box.start[0], box.start[0] + box.count[0]).map(memberAt), box),
  };
}
