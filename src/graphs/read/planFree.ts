import { uniq } from 'es-toolkit';
import { INDEX_SOURCE, SAMPLING_SOURCE, sourceName } from '../../model/files/source';
import { conversionFactor } from '../../model/text/units';
import { UNITS } from '../catalogue';
import { GraphError } from '../data';
import { kindOf, type FreeGraph } from '../freeGraph';
import type { View } from './assignAxes';
import { coordinateNotes, coordinateQuantity, traceNames, type Plan, type PlanAxis } from './plan';
import { evenQuantity, storedQuantity, type Reader } from './quantity';
import { isCoordinateOf, openAxes, openSource, type SourceArray } from './sourceArray';

function viewOf(stored: SourceArray, { axes }: FreeGraph): View {
  const { source, shape } = stored;
  const shown = shape.join(' × ') || 'a scalar';
  if (axes.length !== shape.length) {
    throw new GraphError(
      `${source} is ${shown} in this file, but the graph was made for ${axes.length} axes.`,
    );
  }
  const roles = axes.flatMap(({ role }, axis) => (role === 'fixed' ? [] : [[role, axis] as const]));
  if (uniq(roles.map(([role]) => role)).length < roles.length) {
    throw new GraphError('Two axes cannot be drawn in the same direction.');
  }
  const fixed = axes.map((axis, i) => (axis.role === 'fixed' ? axis.index : stored.fixed[i]));
  if (fixed.some((index, axis) => index !== null && index >= shape[axis])) {
    throw new GraphError(`${source} is ${shown} in this file, which does not reach the chosen index.`);
  }
  const open = roles.filter(([, axis]) => fixed[axis] === null);
  return { array: { ...stored, fixed }, axes: Object.fromEntries(open) };
}

/** A coordinate that is stored for each time or trace is taken at the same index as the array. */
function slicedLike({ array }: View, coordinate: SourceArray): SourceArray {
  const { shape } = coordinate;
  const isShared = (axis: number): boolean =>
    axis < shape.length - 1 && shape.slice(0, axis + 1).every((length, i) => length === array.shape[i]);
  if (openAxes(coordinate).length < 2) return coordinate;
  return {
    ...coordinate,
    fixed: coordinate.fixed.map((index, axis) => index ?? (isShared(axis) ? array.fixed[axis] : null)),
  };
}

export function planFree(reader: Reader, graph: FreeGraph): Plan {
  const view = viewOf(openSource(reader.file, graph.value.source), graph);
  const notes: string[] = [];

  /** The unit of a source's numbers, and the one in which they are shown, if there is one. */
  function unitsOf(array: SourceArray | undefined, shown: string | null): [string | null, string[]] {
    const stated = array?.unit ?? null;
    if (array && stated !== null && shown !== null && conversionFactor(stated, shown) === undefined) {
      throw new GraphError(
        `${array.source} is in ${stated} in this file, which cannot be shown in ${shown}.`,
      );
    }
    if (array && stated === null && shown)
      notes.push(`${array.source} has no unit, and is taken to be in ${shown}.`);
    if (array && stated && shown === null) notes.push(`${array.source} is in ${stated} in this file.`);
    const usual = shown ?? stated;
    return [stated ?? shown, usual === null ? [] : [usual]];
  }

  function along(role: 'x' | 'y' | 'frame'): PlanAxis | undefined {
    const choice = graph.axes.find((axis) => axis.role === role);
    if (!choice || !('source' in choice)) return undefined;
    const { source } = choice;
    const coordinate = [INDEX_SOURCE, SAMPLING_SOURCE].includes(source)
      ? undefined
      : openSource(reader.file, source);
    const owners = view.array.shape.flatMap((_, axis) =>
      coordinate && isCoordinateOf(view.array, axis, coordinate) ? [axis] : [],
    );
    if (owners.length > 0 && !owners.includes(graph.axes.indexOf(choice))) {
      throw new GraphError(`In this file, ${source} belongs to axis ${owners[0]} of ${view.array.source}.`);
    }
    const [unit, units] = source === INDEX_SOURCE ? [null, []] : unitsOf(coordinate, choice.unit);
    const isTime = unit !== null && conversionFactor(unit, 's') !== undefined;
    const label = isTime && /\/dim_?\d$/.test(source) ? 'Time' : sourceName(source);
    const want = { role, label: 'its coordinate', coordinate: coordinate && slicedLike(view, coordinate) };
    return {
      label,
      quantity: coordinateQuantity(reader, view, want, source, unit),
      units: isTime ? uniq([...(role === 'frame' ? [] : units), ...UNITS.time]) : units,
    };
  }

  const [unit, units] = unitsOf(view.array, graph.value.unit);
  const value = {
    label: sourceName(graph.value.source),
    quantity: storedQuantity(reader, view, unit),
    units,
  };
  const [x, y, frame] = [along('x'), along('y'), along('frame')];
  if (y && view.axes.trace !== undefined) throw new GraphError('A map cannot have traces as well.');
  return {
    kind: kindOf(graph),
    x: x ?? { label: 'Index', quantity: evenQuantity('x', 1, null), units: [] },
    ...(y ? { y, value } : { y: value }),
    frame,
    traces: traceNames(reader, view),
    notes: [...notes, ...coordinateNotes([x, y, frame])],
  };
}
