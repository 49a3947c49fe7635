// A scan's results as plots.
import { groupBy, minBy, range } from 'es-toolkit';
import { bandsOf, mapOf, readingOf, type Axis, type Reading } from '../../../design/scan/analysis';
import type { PointSummary } from '../../../formats/scan';
import type { Field, PlotDescription, Series } from '../../../render/description';
import { OPERATING_BOUNDS } from '../../../solver/limits';
import { SCALARS } from '../../../solver/quantities';
import { RESULT_UNITS, type ResultName } from '../../../solver/results';
import { short } from './numbers';

/** What is shown: one result of some runs, at a time or at their end. */
export interface View {
  points: readonly PointSummary[];
  result: string;
  time: number | null;
}

export type LabelledAxis = Axis & { label: string };

const LEGEND = { position: 'top-right', flow: 'horizontal' } as const;
/** Of the palette's series. */
const [ORANGE, PINK, RED] = [1, 4, 7];
const MOST_CURVES = 10;
const LIMIT_LINES = [
  { result: 'greenwald_fraction', level: OPERATING_BOUNDS.greenwald, name: 'Greenwald limit', colour: RED },
  { result: 'betan', level: OPERATING_BOUNDS.troyon, name: 'Troyon limit', colour: ORANGE },
  { result: 'q95', level: OPERATING_BOUNDS.kink, name: 'q95 limit', colour: PINK },
  { result: 'is_h_mode', level: 0.5, name: 'L–H boundary', colour: 'text' },
] as const;

const ROWS = new Map<string, { title: string; symbol: string }>(
  Object.values(SCALARS).map((row) => [row.name, row]),
);

export const titleOf = (result: string): string => ROWS.get(result)?.title ?? result;

export const withUnit = (name: string, unit: string | undefined): string =>
  unit && unit !== '1' ? `${name} (${unit})` : name;

export const labelOf = (result: string): string =>
  withUnit(ROWS.get(result)?.symbol ?? result, RESULT_UNITS[result.split('.')[0] as ResultName]);

const hasFailed = ({ status }: PointSummary): boolean => status === 'failed';

function marks(points: readonly PointSummary[], x: Reading, y: Reading, look: Partial<Series>): Series[] {
  return points.length > 0
    ? [{ x: points.map(x), y: points.map(y), line: false, colour: 'text', ...look }]
    : [];
}

const FAILED: Partial<Series> = { name: 'failed', colour: RED, markers: { size: 8, symbol: 'cross' } };
export const valueOf =
  ({ key }: Axis): Reading =>
  ({ values }) =>
    values[key];

/** A failed run that has no result at that time stands at its last. */
export function heightOf({ result, time }: View): Reading {
  const [read, atEnd] = [readingOf(result, time), readingOf(result, null)];
  return (point) => {
    const value = read(point);
    return Number.isNaN(value) && hasFailed(point) ? atEnd({ ...point, status: 'done' }) : value;
  };
}

/** One curve for each point of the other keys' grid. Sampled runs are dots about their median. */
export function curvesPlot(view: View, x: LabelledAxis, axes: readonly LabelledAxis[]): PlotDescription {
  const { points, result, time } = view;
  const read = readingOf(result, time);
  const others = axes.filter((axis) => axis !== x && !axis.isSampled);
  const isScattered = axes.some(({ isSampled }) => isSampled);
  const sorted = points.toSorted((a, b) => a.index - b.index);
  const groups = Object.entries(
    groupBy(sorted, ({ values }) => `${others.map(({ key }) => short(values[key])).join(', ')} `),
  );
  const isCrowd = groups.length > MOST_CURVES;
  const whole: Axis = { key: '', isSampled: false, places: [0], placeOf: () => 0 };
  const curves = groups.flatMap(([values, own], i): Series[] => {
    const name = values.trim() || 'median';
    const look = { name, colour: isCrowd ? 0 : i, ...(isCrowd && { group: 'runs', opacity: 0.4 }) };
    const curve = { ...look, x: x.places, y: mapOf(own, x, whole, read) };
    if (!isScattered) return [{ ...curve, name: values.trim() || undefined, markers: { size: 5 } }];
    return [
      ...marks(own, valueOf(x), read, { ...look, markers: { size: 3 }, opacity: 0.45, readout: false }),
      curve,
    ];
  });
  const failed = points.filter((point) => hasFailed(point) && Number.isNaN(read(point)));
  return {
    x: { label: x.label, include: [x.places[0], x.places.at(-1)!] },
    y: { label: labelOf(result) },
    series: [
      ...curves,
      ...marks(failed, valueOf(x), heightOf(view), { ...FAILED, name: 'failed, at its last step' }),
    ],
    legend: LEGEND,
  };
}

export function mapPlot({ points, result, time }: View, x: LabelledAxis, y: LabelledAxis): PlotDescription {
  const gridOf = (name: string): Field['grid'] => ({
    x: x.places,
    y: y.places,
    values: Float32Array.from(mapOf(points, x, y, readingOf(name, time))),
  });
  const limits = LIMIT_LINES.flatMap(({ result: name, level, ...look }): Field[] => {
    const grid = gridOf(name);
    const values = Array.from(grid.values);
    const isCrossed = values.some((value) => value > level) && values.some((value) => value < level);
    return isCrossed
      ? [{ ...look, grid, style: 'single-color', levels: [level], width: 2, label: labelOf(name) }]
      : [];
  });
  const grid = gridOf(result);
  const hasValues = Array.from(grid.values).some(Number.isFinite);
  const at = [valueOf(x), valueOf(y)] as const;
  const dots = { markers: { size: 3 }, opacity: 0.5, readout: false };
  // With a margin, so that the marks on the map's edge show whole.
  function span({ label, places }: LabelledAxis): PlotDescription['x'] {
    const [first, last] = [places[0], places.at(-1)!];
    return { label, include: [first - (last - first) / 30, last + (last - first) / 30] };
  }
  return {
    x: span(x),
    y: span(y),
    fields: hasValues ? [{ grid, style: 'filled', label: labelOf(result) }, ...limits] : [],
    series: [
      ...marks(
        points.filter((point) => !hasFailed(point)),
        ...at,
        dots,
      ),
      ...marks(points.filter(hasFailed), ...at, { ...FAILED, readout: false }),
    ],
    legend: LEGEND,
    grid: false,
  };
}

export function bandsPlot(points: readonly PointSummary[], result: string): PlotDescription {
  const { times, curves } = bandsOf(points, result);
  const known = range(times.length).filter((i) => Number.isFinite(curves[0][i]));
  const back = known.toReversed();
  const band = (low: number, high: number, name: string, opacity: number): Series => ({
    name,
    opacity,
    x: [...known, ...back].map((i) => times[i]),
    y: [...known.map((i) => curves[low][i]), ...back.map((i) => curves[high][i])],
    colour: 0,
    fill: true,
    readout: false,
  });
  return {
    x: { label: 't (s)' },
    y: { label: labelOf(result) },
    series: [
      band(0, 4, '90 % of runs', 0.25),
      band(1, 3, '50 %', 0.5),
      { name: 'median', x: times, y: curves[2], colour: 'text' },
    ],
    legend: LEGEND,
  };
}

/** The run whose mark is nearest a place, with each axis measured by the marks' spread along it. */
export function nearestRun(
  points: readonly PointSummary[],
  place: readonly number[],
  readings: readonly Reading[],
): PointSummary | undefined {
  const spreads = readings.map((read) => {
    const values = points.map(read).filter(Number.isFinite);
    return Math.max(...values) - Math.min(...values) || 1;
  });
  const distance = (point: PointSummary): number =>
    readings.reduce((sum, read, i) => sum + ((read(point) - place[i]) / spreads[i]) ** 2, 0);
  return minBy(
    points.filter((point) => Number.isFinite(distance(point))),
    distance,
  );
}
