import { groupBy, isEqual, uniq, uniqBy } from 'es-toolkit';
import type { DataFile } from '../../hdf5/openDataFile';
import { isTableOfLengths } from '../../hdf5/read/layouts/imas';
import { selectionsAt } from '../../hdf5/read/layouts/imasSelections';
import { pointBox } from '../../model/files/box';
import { DatasetError, type DatasetInfo } from '../../model/files/dataset';
import {
  formatSource,
  sourceName,
  type Source,
  type SourceAddress,
  type SourceList,
} from '../../model/files/source';
import type { IndexEntry } from '../../model/files/fileIndex';

const PREVIEW_VALUES = 3;
/** A matrix this narrow, along its first or its second axis, is taken for a table, whose columns are listed too. */
const MAX_COLUMNS = [4, 8];
const NUMBER = /^\d+$/;

function source(address: SourceAddress, shape: number[], unit: string | null, preview: number[]): Source {
  const path = formatSource(address);
  return {
    path,
    name: sourceName(path),
    unit,
    dimension: shape.filter((length) => length > 1).length,
    shape,
    is_special: false,
    preview: preview.map((value) => (Number.isFinite(value) ? value : null)),
  };
}

const unusable = (address: SourceAddress, problem: string, shape: number[] = []): Source => ({
  ...source(address, shape, null, []),
  problem,
});

function numericSource(file: DataFile, info: DatasetInfo, slice?: (number | null)[]): Source {
  const { path, field, shape = [] } = info;
  const box = pointBox(shape.map((_, axis) => slice?.[axis] ?? 0));
  const along = shape.findLastIndex((length, axis) => length > 1 && (slice?.[axis] ?? null) === null);
  if (along >= 0) box.count[along] = Math.min(PREVIEW_VALUES, shape[along]);
  const shown = shape.filter((_, axis) => (slice?.[axis] ?? null) === null);
  try {
    const preview = [...file.read({ path, field }, box).values];
    return source({ path, field, slice }, shown, info.unit ?? info.implied_unit ?? null, preview);
  } catch (error) {
    if (!(error instanceof DatasetError)) throw error;
    return unusable({ path, field, slice }, error.message, shown);
  }
}

function sourcesAt(file: DataFile, path: string, field?: string): Source[] {
  const info = file.describe({ path, field }, { withAxes: false });
  const { shape = [], fields, columns, text, detail } = info;
  if (field === undefined && fields?.length) return fields.flatMap((name) => sourcesAt(file, path, name));
  if (text !== undefined) return [unusable({ path, field }, `It is text: ${text.slice(0, 80)}`)];
  if (detail) return [unusable({ path, field }, detail, shape)];

  const whole = numericSource(file, info);
  if (whole.problem) return [whole];
  if (columns) return [whole, ...columns.flatMap((name) => sourcesAt(file, path, name))];
  const narrow = shape.indexOf(Math.min(...shape));
  const isTable =
    shape.length === 2 &&
    shape[narrow] > 1 &&
    shape[narrow] <= MAX_COLUMNS[narrow] &&
    shape[1 - narrow] > MAX_COLUMNS[1];
  const column = (index: number): Source =>
    numericSource(
      file,
      info,
      shape.map((_, axis) => (axis === narrow ? index : null)),
    );
  return [whole, ...Array.from({ length: isTable ? shape[narrow] : 0 }, (_, index) => column(index))];
}

const stacked = (member: Source, path: string, counts: number[]): Source => ({
  ...member,
  path,
  name: sourceName(path),
  shape: [...counts, ...member.shape],
  dimension: member.dimension + counts.filter((count) => count > 1).length,
});

/** Siblings such as MP1, MP2… of one shape, as the series MP*. */
function numberedSeries(sources: readonly Source[]): Source[] {
  const members = sources
    .filter(({ path, problem }) => !problem && !/\*|\/\//.test(path))
    .map((member) => ({ member, pattern: member.path.replace(/(?<!dim_?)(?<=\D)\d+(?=\/|$)/, '*') }))
    .filter(({ pattern }) => pattern.includes('*'));
  return Object.entries(groupBy(members, ({ pattern }) => pattern))
    .filter(
      ([, all]) => all.length > 1 && all.every(({ member }) => isEqual(member.shape, all[0].member.shape)),
    )
    .map(([pattern, all]) => stacked(all[0].member, pattern, [all.length]));
}

/** The selections of IMAS that graphs are made of, where there is something to select among. */
function selectedSources(file: DataFile, sources: readonly Source[]): Source[] {
  return sources
    .filter(({ path, shape }) => shape[1] > 1 && /[/&.](psi|dim[12]|r|z)$/.test(path))
    .flatMap(({ path }) => selectionsAt(path).flatMap((field) => sourcesAt(file, path, field).slice(0, 1)))
    .filter(({ problem }) => !problem);
}

/** The path with `*` for each element of an array of structures, and the lengths of those arrays. */
function starred(path: string, arrays: ReadonlyMap<string, number>): { pattern: string; counts: number[] } {
  const names = path.split('/');
  const counts: number[] = [];
  const parts = names.map((name, depth) => {
    const count = NUMBER.test(name) ? arrays.get(names.slice(0, depth).join('/')) : undefined;
    if (count === undefined || (count === 1 && counts.length > 0)) return name;
    counts.push(count);
    return '*';
  });
  return { pattern: parts.join('/'), counts };
}

/**
 * What can be plotted of a file. Groups numbered from 0 are listed as one series, by what their first, middle and
 * last hold: OMAS has hundreds of datasets for each of thousands of times.
 */
export function listSources(file: DataFile, hasTime: () => boolean): SourceList {
  const arrays = new Map<string, number>();
  const { entries, complete } = file.list(hasTime, (names, group) => {
    const numbers = names.filter((name) => NUMBER.test(name));
    if (!numbers.includes('0') || !numbers.every((name) => Number(name) < numbers.length)) return names;
    // IMAS netCDF numbers the occurrences of an IDS, which have nothing in common.
    const mode = { path: `${group}/0/ids_properties.homogeneous_time` };
    if (group.lastIndexOf('/') === 0 && file.describe(mode, { withAxes: false }).type) return names;
    arrays.set(group, numbers.length);
    const samples = uniq([0, numbers.length >> 1, numbers.length - 1]).map(String);
    return names.filter((name) => !NUMBER.test(name) || samples.includes(name));
  });
  // IMAS netCDF has a variable for each structure, which only documents it, and calls a dimension NAME:i.
  const structures = new Set(entries.flatMap(({ path }) => /^(.*)\.[^./]+$/.exec(path)?.[1] ?? []));
  const isListed = ({ kind, path, type }: IndexEntry): boolean =>
    kind !== 'group' &&
    kind !== 'alias' &&
    !isTableOfLengths(path) &&
    !/\/\d+\/[\w.]+:[i-n]$/.test(path) &&
    !(type === 'string' && structures.has(path));
  const distinct = uniqBy(
    entries.filter(isListed).map(({ path }) => ({ path, ...starred(path, arrays) })),
    ({ pattern }) => pattern,
  );
  const sources: Source[] = [];
  for (const { path, pattern, counts } of distinct) {
    if (!hasTime() || file.isWornOut) return { sources, complete: false };
    const own = sourcesAt(file, path).filter((each) => counts.length === 0 || !each.path.endsWith(']'));
    sources.push(...own.map((each) => stacked(each, pattern + each.path.slice(path.length), counts)));
  }
  const hasAll = file.finishes(hasTime, () => sources.push(...selectedSources(file, sources)));
  return {
    sources: uniqBy([...sources, ...numberedSeries(sources)], ({ path }) => path),
    complete: complete && hasAll,
  };
}
