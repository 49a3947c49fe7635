// A graph as the graph-data route gives it: by variable, in each variable's default unit.
import type { GraphData, GraphDataQuery } from '../../contracts/graphs';
import { resultsJson } from '../../model/text/json';
import { GraphError, type Line, type LinesFrame, type MapFrame } from '../data';
import { GRAPH_LIMITS } from '../limits';
import type { MappingEntry } from '../mapping';
import { plotVariables, type GraphTemplate, type VariableName } from '../template';
import { evenIndices } from './describeGraph';
import { axisFacts, type Plan } from './plan';
import { frameSize } from './quantity';
import { frameCount, readFrame, timesOf } from './readFrame';

/** `data` is JSON already, since writing millions of numbers would hold up the API's thread. */
export type GraphReply = Omit<GraphData, 'graph' | 'mapping' | 'data'> & { dataText: string };

type Data = Partial<Record<VariableName, unknown[] | null>>;

/** Times carry float noise, and a limit of 0.3 must still take in 0.30000000000000004. */
const NOISE = 1e-12;

const pick = (values: ArrayLike<number>, indices: ArrayLike<number>): number[] =>
  Array.from(indices, (i) => values[i]);

function checkSize(values: number): void {
  if (values <= GRAPH_LIMITS.replyValues) return;
  const [asked, limit] = [values, GRAPH_LIMITS.replyValues].map((count) => count.toLocaleString('en'));
  throw new GraphError(
    `The reply would hold ${asked} values, and the limit is ${limit}. Ask for less with first_frame, frame, limit, x_min or x_max.`,
  );
}

/** The indices of x within the query's range and limit. With `y`, thinning keeps each stretch's least and greatest. */
function select(
  x: Float64Array,
  { x_min, x_max, limit = Infinity }: GraphDataQuery,
  y?: Float64Array,
): ArrayLike<number> {
  const [low, high] = [
    (x_min ?? -Infinity) - NOISE * Math.abs(x_min ?? 0),
    (x_max ?? Infinity) + NOISE * Math.abs(x_max ?? 0),
  ];
  const isRanged = x_min !== undefined || x_max !== undefined;
  const inside = new Uint32Array(x.length);
  let count = 0;
  for (let i = 0; i < x.length; i++) if (!isRanged || (x[i] >= low && x[i] <= high)) inside[count++] = i;
  if (count <= limit) return inside.subarray(0, count);
  checkSize(limit);
  if (!y || limit < 2) return pick(inside, evenIndices(count, limit));

  const stretches = Math.floor(limit / 2);
  return Array.from({ length: stretches }).flatMap((_, k) => {
    const stretch = inside.subarray(
      Math.floor((k * count) / stretches),
      Math.floor(((k + 1) * count) / stretches),
    );
    let [least, greatest] = [stretch[0], stretch[0]];
    for (const i of stretch) {
      if (y[i] < y[least] || Number.isNaN(y[least])) least = i;
      if (y[i] > y[greatest] || Number.isNaN(y[greatest])) greatest = i;
    }
    return least === greatest ? [least] : [Math.min(least, greatest), Math.max(least, greatest)];
  });
}

function linesData(
  lines: Line[],
  query: GraphDataQuery,
  keepsExtremes: boolean,
  shared: boolean,
): { x: unknown[]; y: number[][] } {
  const selectOf = ({ x, y }: Line): ArrayLike<number> => select(x, query, keepsExtremes ? y : undefined);
  const first = selectOf(lines[0]);
  const indices = lines.map((line, i) => (shared || i === 0 ? first : selectOf(line)));
  checkSize(indices.reduce((sum, { length }) => sum + (shared ? 1 : 2) * length, shared ? first.length : 0));
  return {
    x: shared ? pick(lines[0].x, first) : lines.map(({ x }, i) => pick(x, indices[i])),
    y: lines.map(({ y }, i) => pick(y, indices[i])),
  };
}

function stillData(plan: Plan, template: GraphTemplate, query: GraphDataQuery): Data {
  const { lines } = readFrame(plan, 0) as LinesFrame;
  const isOne = plotVariables(template).y.dimension === 1;
  const count = plan.traces.length;
  const { x, y } = linesData(
    lines.slice(0, count),
    query,
    isOne && plan.kind === 'traces',
    plan.x.quantity.lengths.trace === 1,
  );
  // Requested values at other times than x have no place in the reply.
  const hasRequested = plan.requested?.x === plan.x.quantity;
  const y1 = hasRequested
    ? linesData(lines.slice(count), query, false, plan.x.quantity.lengths.trace === 1).y
    : undefined;
  return { x, y: isOne ? y[0] : y, y1 };
}

function mapData(plan: Plan, frames: number[]): Data {
  const maps = frames.map((index) => readFrame(plan, index) as MapFrame<Float64Array>);
  const axis = (name: 'x' | 'y'): unknown[] => {
    if (plan[name].quantity.lengths.frame > 1) return maps.map(({ grid }) => [...grid[name]]);
    return [...(maps[0]?.grid[name] ?? [])];
  };
  return {
    y: maps.map(({ grid: { values, x, y } }) =>
      Array.from(y, (_, row) => [...values.subarray(row * x.length, (row + 1) * x.length)]),
    ),
    extra_dimension1: axis('x'),
    extra_dimension2: axis('y'),
    ...(plan.plasma && {
      y1: maps.map(({ plasma }) => plasma?.axis),
      y2: maps.map(({ plasma }) => plasma?.boundary),
    }),
  };
}

function framedData(plan: Plan, frames: number[], isPaired: boolean, query: GraphDataQuery): Data {
  checkSize(frames.length * frameSize((plan.value ?? plan.y).quantity) * (plan.kind === 'outline' ? 2 : 1));
  if (plan.kind === 'map') return mapData(plan, frames);
  const lines = frames.map((index) => (readFrame(plan, index) as LinesFrame).lines[0]);
  if (plan.kind === 'profile') return linesData(lines, query, false, plan.x.quantity.lengths.frame === 1);
  if (isPaired) return { y: lines.map(({ x, y }) => Array.from(x, (r, i) => [r, y[i]])) };
  const of = (axis: 'x' | 'y'): unknown[] =>
    lines.map((line) => (plan.kind === 'point' ? line[axis][0] : [...line[axis]]));
  return { y1: of('x'), y2: of('y') };
}

export function graphReply(
  plan: Plan,
  template: GraphTemplate,
  mapping: readonly MappingEntry[],
  query: GraphDataQuery,
): GraphReply {
  const shown = plotVariables(template);
  const data: Data = {
    x: null,
    y: null,
    extra_dimension: null,
    extra_dimension1: null,
    extra_dimension2: null,
  };
  let frames: number[] | null = null;
  if (shown.frame) {
    const times = timesOf(plan) ?? Float64Array.of(NaN);
    const listed = select(times, shown.frame.variable === 'x' ? query : {});
    checkSize(listed.length);
    frames =
      query.frame === undefined
        ? Array.from(listed).slice(0, query.first_frame ? 1 : undefined)
        : [query.frame];
    const isPaired = plan.kind === 'outline' && mapping.some(({ variable }) => variable === 'y');
    Object.assign(data, framedData(plan, frames, isPaired, query), {
      [shown.frame.variable]: pick(times, listed),
    });
  } else {
    Object.assign(data, stillData(plan, template, query));
  }

  const units: GraphReply['units'] = {};
  for (const { variable, unit } of template.variables) if (data[variable]) units[variable] = unit;
  const shape: GraphReply['shape'] = {};
  for (const role of ['x', 'y', 'frame'] as const) {
    const [axis, name] = [plan[role], shown[role]?.variable];
    if (!name || name.startsWith('y')) continue;
    shape[name] = role === 'frame' ? frameCount(plan) : axis!.quantity.lengths[role];
    units[name] = axis ? axisFacts(axis).unit : null;
  }
  return { dataText: resultsJson(data), shape, units, traces: plan.traces, frames, notes: plan.notes };
}
