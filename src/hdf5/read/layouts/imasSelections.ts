// Some arrays of structures hold things of several kinds, in an order that may change from slice to slice. A selection
// is a field that takes the wanted entry of each slice: `…/profiles_2d/*/psi//rectangular`.
import { memoize, range } from 'es-toolkit';
import { sizeOf, wholeBox, type Box } from '../../../model/files/box';
import { DatasetError, type Block } from '../../../model/files/dataset';
import { formatSource } from '../../../model/files/source';
import type { Context, Variable } from '../context';
import { orNothing } from '../resolvePath';
import { RECTANGULAR_GRID } from './imasDictionary';

/** Gives a node's value in each entry of one slice, with NaN where it has none. */
type Slice = (node: string) => number[];

interface Selection {
  /** Matches a path up to the nodes of an entry, in any of the three forms. */
  array: RegExp;
  /** The index of the entry; negative or undefined if the slice has none. */
  choose(slice: Slice): number | undefined;
}

const GRIDS = /^.*\/time_slice(?:\/\*\/profiles_2d\/\*\/|\[\]&profiles_2d\[\]&|\.profiles_2d\.)/;
const NODES =
  /^.*\/time_slice(?:\/\*\/contour_tree\/node\/\*\/|\[\]&contour_tree&node\[\]&|\.contour_tree\.node\.)/;
const SADDLE = 1;

const indicesOf = (values: number[], isWanted: (value: number) => boolean): number[] =>
  values.flatMap((value, index) => (isWanted(value) ? [index] : []));

function rectangularGrid(slice: Slice): number | undefined {
  const [grids, parts] = [slice('grid_type/index'), slice('type/index')];
  // A `type` above 0 is only a part of the field, such as that of the coils. A grid without a kind comes last.
  return [...indicesOf(grids, (grid) => grid === RECTANGULAR_GRID), ...indicesOf(grids, Number.isNaN)].find(
    (index) => !(parts[index] > 0),
  );
}

/** The data dictionary puts the primary X-point before the others. */
const xPoint = (rank: number): Selection => ({
  array: NODES,
  choose: (slice) => indicesOf(slice('critical_type'), (type) => type === SADDLE)[rank],
});

const SELECTIONS = new Map<string, Selection>([
  ['rectangular', { array: GRIDS, choose: rectangularGrid }],
  ['x_point_1', xPoint(0)],
  ['x_point_2', xPoint(1)],
]);

/** The fields that select among the entries of a path. */
export const selectionsAt = (path: string): string[] =>
  [...SELECTIONS].filter(([, { array }]) => array.test(path)).map(([name]) => name);

/** The entry that each slice gives, or −1. */
function chosenEntries({ open }: Context, prefix: string, selection: Selection, shape: number[]): number[] {
  const [slices, entries] = shape;
  const tableOf = memoize((node: string) =>
    orNothing(() => {
      const table = open(prefix + node.replaceAll('/', prefix.at(-1)!));
      const own = table.facts.shape;
      return own.length === 2 ? { width: own[1], ...table.read(wholeBox(own)) } : undefined;
    }),
  );
  return range(slices).map((row) => {
    const slice: Slice = (node) => {
      const { width = 0, values } = tableOf(node) ?? {};
      return range(entries).map((entry) => (entry < width ? (values![row * width + entry] ?? NaN) : NaN));
    };
    return selection.choose(slice) ?? -1;
  });
}

/** One read for each run of slices that give the same entry. */
function readChosen(whole: Variable, chosen: number[], { start, count }: Box): Block {
  const values = new Float64Array(sizeOf(count)).fill(NaN);
  const end = start[0] + count[0];
  for (let from = start[0], to = from; from < end; from = to) {
    while (to < end && chosen[to] === chosen[from]) to++;
    if (chosen[from] < 0) continue;
    const run = { start: [from, chosen[from], ...start.slice(1)], count: [to - from, 1, ...count.slice(1)] };
    values.set(whole.read(run).values, (from - start[0]) * sizeOf(count.slice(1)));
  }
  return { values };
}

/** Undefined unless the field names a selection of this path. */
export function openSelection(context: Context, path: string, field = ''): Variable | undefined {
  const selection = SELECTIONS.get(field);
  const prefix = selection?.array.exec(path)?.[0];
  if (!selection || !prefix) return undefined;
  const whole = context.open(path);
  const { shape, unit, implied_unit } = whole.facts;
  const chosen = shape.length < 2 ? [] : chosenEntries(context, prefix, selection, shape);
  if (chosen.every((entry) => entry < 0)) {
    throw new DatasetError('not_found', `None of its time slices has an entry that is ${field}.`);
  }
  const withoutEntries = <Item>(axes: Item[]): Item[] => axes.toSpliced(1, 1);
  const isGridAxis = unit === null && /grid.dim[12]$/.test(path);
  return {
    facts: { ...whole.facts, shape: withoutEntries(shape), implied_unit: isGridAxis ? 'm' : implied_unit },
    tile: withoutEntries(whole.tile),
    chunk: whole.chunk && withoutEntries(whole.chunk),
    axes: () =>
      withoutEntries(whole.axes()).map((axis) =>
        axis?.startsWith(prefix) ? formatSource({ path: axis, field }) : axis,
      ),
    read: (box) => readChosen(whole, chosen, box),
  };
}
