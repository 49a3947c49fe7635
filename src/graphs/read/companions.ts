// Optional variables, which have no time of their own in a mapping: the graph's serves if it fits, else the file's.
import { conversionFactor } from '../../model/text/units';
import { GraphError } from '../data';
import type { MappingEntry } from '../mapping';
import { coversTime, frameAt } from '../times';
import { assignAxes, fitCoordinate, lengthOf, type View } from './assignAxes';
import { convert, type Plan, type PlanAxis } from './plan';
import { storedQuantity, type Quantity, type Reader } from './quantity';
import { openAxes, openIfPresent, openSource, withShape } from './sourceArray';

/** The times that the file gives a view's x, if both they and the graph's are in a known unit. */
function ownTimes(reader: Reader, view: View, graphTime: PlanAxis | undefined): Quantity {
  const { array, axes } = view;
  const times = openIfPresent(reader.file, axes.x === undefined ? null : array.coordinates()[axes.x]);
  const fitted = times && fitCoordinate(view, 'x', times);
  if (
    !fitted ||
    !graphTime?.quantity.unit ||
    !times.unit ||
    conversionFactor(times.unit, 's') === undefined
  ) {
    throw new GraphError(
      `${withShape(array)} does not fit the graph's times, and has none of its own to match them by.`,
    );
  }
  return storedQuantity(reader, fitted, times.unit);
}

/** A signal's value at each frame, in `unit`. A long run keeps its flux maps at fewer times than its signals. */
export function alongFrames(
  reader: Reader,
  { source, source_unit }: MappingEntry,
  frame: PlanAxis | undefined,
  unit: string | null,
): () => Float64Array {
  const view = assignAxes(openSource(reader.file, source), [{ role: 'x', label: 'Time' }]);
  const read = (): Float64Array =>
    convert(storedQuantity(reader, view, source_unit).whole(), source_unit, unit);
  if (lengthOf(view, 'x') === (frame?.quantity.lengths.frame ?? 1)) return read;
  const own = ownTimes(reader, view, frame);
  return () => {
    const [values, times] = [read(), convert(own.whole(), own.unit, frame!.quantity.unit)];
    return frame!.quantity
      .whole()
      .map((time) => (coversTime(times, time) ? values[frameAt(times, time)] : NaN));
  };
}

export function requestedTraces(
  reader: Reader,
  { source, source_unit }: MappingEntry,
  measured: View,
  time: PlanAxis,
): Plan['requested'] {
  const array = openSource(reader.file, source);
  const open = openAxes(array);
  const { trace, x = Infinity } = measured.axes;
  const order = trace === undefined ? ['x'] : trace < x ? ['trace', 'x'] : ['x', 'trace'];
  const view: View = { array, axes: Object.fromEntries(order.map((role, i) => [role, open[i]])) };
  if (open.length > order.length || lengthOf(view, 'trace') !== lengthOf(measured, 'trace')) {
    throw new GraphError(
      `${withShape(array)} must have the traces of ${withShape(measured.array)}, on the same axis.`,
    );
  }
  const fits = lengthOf(view, 'x') === lengthOf(measured, 'x');
  return {
    x: fits ? time.quantity : ownTimes(reader, view, time),
    y: storedQuantity(reader, view, source_unit),
  };
}
