import { compact } from 'es-toolkit';
import { INDEX_SOURCE, SAMPLING_SOURCE, sourceName } from '../../model/files/source';
import { conversionFactor } from '../../model/text/units';
import { GraphError, type AxisFacts } from '../data';
import { GRAPH_LIMITS } from '../limits';
import type { GraphKind } from '../template';
import { fitCoordinate, lengthOf, misfit, type View, type Want } from './assignAxes';
import { evenQuantity, storedQuantity, type Quantity, type Reader } from './quantity';
import { openAxes } from './sourceArray';

export interface PlanAxis {
  label: string;
  quantity: Quantity;
  /** Those on offer, with the default first. Empty where the unit is unknown. */
  units: string[];
}

/** A graph of one file, checked and ready to be read. Templates and free graphs both become one. */
export interface Plan {
  kind: GraphKind;
  x: PlanAxis;
  y: PlanAxis;
  value?: PlanAxis;
  frame?: PlanAxis;
  traces: string[];
  /** One more line for each trace. */
  requested?: { x: Quantity; y: Quantity };
  /** The flux on the axis and at the boundary, one value for each frame. */
  plasma?: () => { axis: Float64Array; boundary: Float64Array };
  notes: string[];
}

export function axisFacts({ label, units }: PlanAxis, wanted?: string): AxisFacts {
  const [usual = null] = units;
  const unit = usual && wanted && conversionFactor(usual, wanted) !== undefined ? wanted : usual;
  return { label, unit, units, isTime: unit !== null && conversionFactor(unit, 's') !== undefined };
}

/** In place. A plan holds only units that can be converted to those on offer. */
export function convert(values: Float64Array, from: string | null, to: string | null): Float64Array {
  const factor = from === null || to === null ? 1 : conversionFactor(from, to)!;
  if (factor === 1) return values;
  // 9 ms times 0.001 is not the double nearest 0.009 s, but 9 ms over 1000 is.
  const divisor = Math.round(1 / factor);
  if (Math.abs(divisor * factor - 1) < 1e-14) for (let i = 0; i < values.length; i++) values[i] /= divisor;
  else for (let i = 0; i < values.length; i++) values[i] *= factor;
  return values;
}

/** The numbers along one role of a view, from a dataset or a special source. */
export function coordinateQuantity(
  reader: Reader,
  view: View,
  want: Want,
  source: string,
  unit: string | null,
): Quantity {
  const length = lengthOf(view, want.role);
  if (source === INDEX_SOURCE) return evenQuantity(want.role, length, null);
  if (source === SAMPLING_SOURCE) {
    const { sampling } = view.array.info;
    if (!sampling)
      throw new GraphError(`${view.array.source} has no attributes t0 and dt to count its time from.`);
    return evenQuantity(want.role, length, unit, sampling.start, sampling.step);
  }
  const fitted = fitCoordinate(view, want.role, want.coordinate!);
  if (!fitted) throw misfit(view.array, [want]);
  return storedQuantity(reader, fitted, unit, true);
}

export function traceNames({ file }: Reader, view: View): string[] {
  const { array, axes } = view;
  const [name, count] = [sourceName(array.source), lengthOf(view, 'trace')];
  if (count > GRAPH_LIMITS.traces) {
    throw new GraphError(`${array.source} has ${count} traces, and a graph may have ${GRAPH_LIMITS.traces}.`);
  }
  if (axes.trace === undefined) return [name];
  const isLast = axes.trace === openAxes(array).at(-1);
  const known = axes.trace === 0 ? file.labelsOf(array.address) : isLast ? array.info.columns : undefined;
  return Array.from(
    { length: count },
    (_, i) => (known?.length === count && known[i].trim()) || `${name} ${i}`,
  );
}

/** Where coordinates are not shown as they are stored. */
export function coordinateNotes(axes: (PlanAxis | undefined)[]): string[] {
  return compact(axes).flatMap(({ label, quantity: { origin, unit, isMidpoints } }) => [
    ...(origin === undefined ? [] : [`${label} is counted from ${origin} ${unit ?? ''}`.trim() + '.']),
    ...(isMidpoints ? [`${label} is the middle of each interval.`] : []),
  ]);
}
