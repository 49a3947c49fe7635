// A free graph while it is being chosen.
import {
  FREE_GRAPH_VERSION,
  FREE_TITLE_LENGTH,
  type FreeAxis,
  type FreeGraph,
} from '../../../graphs/freeGraph';
import {
  formatSource,
  INDEX_SOURCE,
  parseSource,
  sourceName,
  type SourceDetails,
} from '../../../model/files/source';
import { isHeight, isRadius, isTime } from './coordinateHints';

export type FreeRole = FreeAxis['role'];

/** An axis without a coordinate that is at most this long is taken for a list of channels. */
const FEW_CHANNELS = 16;
const MOST_CHANNELS = 200;

export const newFreeId = (): string =>
  `free-${Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join('')}`;

function axisIn(role: FreeRole, own: FreeAxis | undefined, hint: SourceDetails['axes'][number]): FreeAxis {
  if (role === 'fixed') return { role, index: 0 };
  if (role === 'trace') return { role };
  return { ...(own && 'source' in own ? own : (hint ?? { source: INDEX_SOURCE, unit: null })), role };
}

/** The role of each of the open axes: a trace, a profile or a map, with the time on the slider. */
function usualRoles(
  open: number[],
  { shape, axes }: SourceDetails,
  isSeries: boolean,
): Map<number, FreeRole> {
  if (open.length < 2) return new Map(open.map((axis) => [axis, 'x']));
  const time = open.find((axis) => isTime(axes[axis]));
  if (open.length === 2) {
    const isList = (axis: number): boolean =>
      !axes[axis] && shape[axis] <= (isSeries && axis === 0 ? MOST_CHANNELS : FEW_CHANNELS);
    const list = open.toSorted((one, other) => shape[one] - shape[other]).find(isList);
    const special = list ?? time;
    if (special !== undefined)
      return new Map(open.map((axis) => [axis, axis !== special ? 'x' : axis === list ? 'trace' : 'frame']));
  }
  const frame = open.length > 2 ? (time ?? open[0]) : undefined;
  const [first, second] = open.filter((axis) => axis !== frame).slice(-2);
  const isSwapped = isRadius(axes[first]) || isHeight(axes[second]);
  const roles = new Map<number, FreeRole>()
    .set(first, isSwapped ? 'x' : 'y')
    .set(second, isSwapped ? 'y' : 'x');
  return frame === undefined ? roles : roles.set(frame, 'frame');
}

export const usualName = (source: string): string => sourceName(source).slice(0, FREE_TITLE_LENGTH);

/** The graph that somebody who clicks on a source most likely wants. */
export function usualGraph(id: string, source: string, details: SourceDetails): FreeGraph {
  const { slice, ...address } = parseSource(source);
  const free = details.shape.flatMap((_, axis) => ((slice?.[axis] ?? null) === null ? [axis] : []));
  const long = free.filter((axis) => details.shape[axis] > 1);
  const roles = usualRoles(long.length > 0 ? long : free.slice(0, 1), details, source.includes('*'));
  return {
    version: FREE_GRAPH_VERSION,
    id,
    name: usualName(source),
    value: { source: formatSource(address), unit: details.unit },
    axes: details.axes.map((hint, axis) =>
      roles.has(axis)
        ? axisIn(roles.get(axis)!, undefined, hint)
        : { role: 'fixed', index: slice?.[axis] ?? 0 },
    ),
  };
}

/** The axis that had the role takes this one's in exchange. */
export function withRole(
  graph: FreeGraph,
  axis: number,
  role: FreeRole,
  hints: SourceDetails['axes'],
): FreeGraph {
  const before = graph.axes[axis].role;
  const rival = role === 'y' ? 'trace' : role === 'trace' ? 'y' : undefined;
  const axes = graph.axes.map((own, i) => {
    if (i === axis) return axisIn(role, own, hints[i]);
    return role !== 'fixed' && (own.role === role || own.role === rival)
      ? axisIn(before, own, hints[i])
      : own;
  });
  return { ...graph, axes };
}
