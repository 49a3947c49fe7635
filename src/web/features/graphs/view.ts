// What a link to the Graphs page restores, and how an address spells it. See docs/graphs.md.
import { union } from 'es-toolkit';
import type { Range } from '../../../render/description';
import { parseNumber } from '../../ui/numberText';
import { readHidden, writeHidden } from './hiddenLines';

const DIMENSIONS = ['All', '0D', '1D', '2D'] as const;
export type Dimension = (typeof DIMENSIONS)[number];

export interface ChosenFile {
  id: string;
  /** An index into the palette. It stays while other files come and go. */
  colour: number;
}

export interface CardView {
  unit?: string;
  /** The one line to show, of a graph that has many. */
  trace?: string;
  /** What is switched off in the legend, by `lineId`. */
  hidden?: readonly string[];
  logX?: boolean;
  logY?: boolean;
  /** Zoomed ranges. */
  x?: Range;
  y?: Range;
}

export interface View {
  files: readonly ChosenFile[];
  isComparing: boolean;
  /** Whether the graphs that differ most come first. Null leaves it to the files. */
  differsFirst: boolean | null;
  dimension: Dimension;
  timeUnit: string | null;
  /** The stretch of time that the traces are zoomed to [s]. */
  timeWindow: Range | null;
  /** By graph key. */
  cards: Readonly<Record<string, CardView>>;
  /** The keys of the open Layered View, the primary first. */
  layers: readonly string[] | null;
  /** Free graphs that came with the link, as text. */
  freeGraphs: readonly string[];
}

/** Where each slider stands: under `SHARED_CLOCK` the shared time [s], and under a graph's key its own value. */
export type Cursors = Readonly<Record<string, number>>;
export const SHARED_CLOCK = '';

export const MOST_FILES = 20;
/** Servers and proxies refuse an address of more than about 8 kB. */
const FREE_GRAPHS_LENGTH = 6000;
const FILE_ID = /^[\w-]{1,64}$/;
/** The target of "Skip to content". */
const SKIP_LINK = 'content';

export function withFile(files: readonly ChosenFile[], id: string): readonly ChosenFile[] {
  if (files.length >= MOST_FILES || files.some((file) => file.id === id)) return files;
  let colour = 0;
  while (files.some((file) => file.colour === colour)) colour++;
  return [...files, { id, colour }];
}

/** From ids joined by commas, which mail programs may have escaped. */
export function readFiles(ids: string, colours = ''): readonly ChosenFile[] {
  const files = ids
    .split(/,|%2C/i)
    .filter((id) => FILE_ID.test(id) && id !== SKIP_LINK)
    .reduce(withFile, []);
  const given = colours.split(',').map(parseNumber);
  const fit = given.length === files.length && given.every((each) => Number.isInteger(each) && each >= 0);
  return fit ? files.map(({ id }, i) => ({ id, colour: given[i] })) : files;
}

function readRange(text: string | null): Range | undefined {
  const [low, high, ...more] = (text ?? '').split(',').map(parseNumber);
  return low < high && more.length === 0 ? [low, high] : undefined;
}

/** Whatever is not understood is left out. */
export function readAddress({ search, hash }: { search: string; hash: string }): {
  view: View;
  cursors: Cursors;
} {
  const query = new URLSearchParams(search);
  const files = readFiles(hash.slice(1), query.get('colours') ?? '');
  const fileIds = files.map(({ id }) => id);
  const cards = new Map<string, CardView>();
  const cursors = new Map([[SHARED_CLOCK, parseNumber(query.get('t') ?? '')]]);
  for (const [name, text] of query) {
    const [, key, part] = /^(.+)\.(unit|trace|hide|log|x|y|at)$/.exec(name) ?? [];
    const note = (change: CardView): unknown => cards.set(key, { ...cards.get(key), ...change });
    if (part === 'at') cursors.set(key, parseNumber(text));
    if (part === 'unit' || part === 'trace') note({ [part]: text });
    if (part === 'hide') note({ hidden: union(cards.get(key)?.hidden ?? [], readHidden(text, fileIds)) });
    if (part === 'log')
      note({ ...(text.includes('x') && { logX: true }), ...(text.includes('y') && { logY: true }) });
    if ((part === 'x' || part === 'y') && readRange(text)) note({ [part]: readRange(text) });
  }
  return {
    view: {
      files,
      isComparing: query.get('compare') === '1',
      differsFirst: query.has('differs') ? query.get('differs') === '1' : null,
      dimension: DIMENSIONS.find((each) => each === query.get('dim')) ?? 'All',
      timeUnit: query.get('time_unit'),
      timeWindow: readRange(query.get('window')) ?? null,
      cards: Object.fromEntries(cards),
      layers: query.get('layers')?.match(/[\w-]+/g) ?? null,
      freeGraphs: query.getAll('free'),
    },
    cursors: Object.fromEntries([...cursors].filter(([, value]) => !Number.isNaN(value))),
  };
}

const short = (value: number): string => String(Number(value.toPrecision(15)));

/** The query and the hash. Defaults are left out. */
export function writeAddress(view: View, cursors: Cursors): string {
  const { files, isComparing, differsFirst, dimension, timeUnit, timeWindow, cards, layers, freeGraphs } =
    view;
  const fileIds = files.map(({ id }) => id);
  const parts: [name: string, text: string | false | null | undefined][] = [
    ['compare', isComparing && '1'],
    ['differs', differsFirst !== null && String(Number(differsFirst))],
    ['dim', dimension !== 'All' && dimension],
    ['colours', files.some(({ colour }, i) => colour !== i) && files.map(({ colour }) => colour).join()],
    ['time_unit', timeUnit],
    ['window', timeWindow?.map(short).join()],
    ['layers', layers?.join()],
  ];
  for (const [key, value] of Object.entries(cursors))
    parts.push([key === SHARED_CLOCK ? 't' : `${key}.at`, short(value)]);
  for (const [key, { unit, trace, hidden = [], logX, logY, x, y }] of Object.entries(cards)) {
    parts.push(
      [`${key}.unit`, unit],
      [`${key}.trace`, trace],
      ...writeHidden(hidden, fileIds).map((text): [string, string] => [`${key}.hide`, text]),
      [`${key}.log`, (logX ? 'x' : '') + (logY ? 'y' : '')],
      [`${key}.x`, x?.map(short).join()],
      [`${key}.y`, y?.map(short).join()],
    );
  }
  let room = FREE_GRAPHS_LENGTH;
  for (const text of freeGraphs) {
    room -= String(new URLSearchParams({ free: text })).length;
    if (room >= 0) parts.push(['free', text]);
  }
  const query = new URLSearchParams(parts.flatMap(([name, text]) => (text ? [[name, text]] : [])));
  const search = String(query).replaceAll('%2C', ',').replaceAll('%3A', ':');
  return (search && `?${search}`) + (files.length > 0 ? `#${fileIds.join()}` : '');
}
