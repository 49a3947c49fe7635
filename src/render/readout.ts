// The values under the pointer, from the samples themselves rather than from what was drawn of them.
import type { Point } from '../model/geometry/curves';
import { colourOf } from './colours';
import type { ReadPlot, ReadSeries } from './columns';
import type { Field, Palette, PlotArea, Rgb } from './description';
import { orderedNodes, placeAmong } from './gridWindow';
import { scalesOf } from './scale';
import { formatFinely, formatValue } from './ticks';
import { countOf, search, within, type Traces } from './traces';

export interface Reading {
  name: string;
  colour: Rgb | null;
  text: string;
  /** Where its sample is drawn. */
  pixel: Point | null;
}

export interface Readout {
  /** The place that is read, as a label and a value for each axis that matters. */
  place: [label: string, text: string][];
  readings: Reading[];
  /** How many more series have a value there. */
  more: number;
}

const MOST_READINGS = 8;
/** A curve or a marker is read from within this distance [px]. */
const REACH = 16;

interface Found {
  series: ReadSeries;
  index: number;
  pixel: Point;
  distance: number;
  /** Whether it is a function of x, and so is read at any height of the pointer. */
  isTrace: boolean;
}

export function readAt(
  plot: ReadPlot,
  area: PlotArea,
  pointer: Point,
  traces: Traces,
  palette: Palette,
): Readout {
  const scales = scalesOf(area);
  const show = (axis: 'x' | 'y', value: number): string => {
    const { scale = 1 } = plot[axis];
    const step = Math.abs(scales[axis].toValue(scales[axis].toPixel(value) + 1) - value);
    return formatFinely(value * scale, step * scale);
  };
  const isMap = plot.fields.length > 0 || plot.equalScales === true;
  const all = plot.series
    .filter(({ readout }) => readout !== false)
    .flatMap((series) => nearestSample(series, area, pointer, traces, isMap) ?? []);
  const byDistance = all.toSorted((a, b) => a.distance - b.distance || 0);
  const found = all.filter((each) => byDistance.indexOf(each) < MOST_READINGS);

  // On an axis's zero, rounding would otherwise read as 1e−16.
  const pointed = (axis: 'x' | 'y', pixel: number): number =>
    Math.abs(scales[axis].toPixel(0) - pixel) < 1e-6 ? 0 : scales[axis].toValue(pixel);
  const [x, y] = [pointed('x', pointer[0]), pointed('y', pointer[1])];
  const lead = byDistance.find(({ isTrace }) => isTrace);
  const xText = show('x', lead ? lead.series.x[lead.index] : x);
  const place: Readout['place'] = [[plot.x.label ?? 'x', xText]];
  if (!lead) place.push([plot.y.label ?? 'y', show('y', y)]);

  const samples = found.map(({ series, index, pixel, isTrace }): Reading => {
    const [ownX, ownY] = [show('x', series.x[index]), show('y', series.y[index])];
    const isAside = Math.abs(pixel[0] - (lead?.pixel[0] ?? NaN)) > 1;
    return {
      name: series.name ?? (isTrace ? (plot.y.label ?? '') : ''),
      colour: colourOf(palette, series),
      text: !isTrace ? `${ownX}, ${ownY}` : isAside ? `${ownY} at ${ownX}` : ownY,
      pixel: pixel[1] >= area.top && pixel[1] <= area.top + area.height ? pixel : null,
    };
  });
  // One grid may be drawn twice, as for its bands and for one level that stands out.
  const fields = plot.fields
    .filter(({ grid }, i) => plot.fields.findIndex((other) => other.grid.values === grid.values) === i)
    .map((field): Reading => ({
      name: nameOf(field),
      colour: field.style === 'single-color' ? colourOf(palette, field) : null,
      text: formatValue(valueAt(field, x, y)),
      pixel: null,
    }));
  return { place, readings: [...fields, ...samples], more: all.length - found.length };
}

function nameOf({ name = '', label = '' }: Field): string {
  return label.startsWith(name) ? label : [name, label].filter(Boolean).join(': ');
}

function nearestSample(
  series: ReadSeries,
  area: PlotArea,
  [px, py]: Point,
  traces: Traces,
  isMap: boolean,
): Found | null {
  const scales = scalesOf(area);
  const sweeps = traces.sweeps(series);
  const isTrace = !isMap && sweeps?.length === 1 && series.line !== false;
  const near = (reach: number): [number, number] => [
    scales.x.toValue(px - reach),
    scales.x.toValue(px + reach),
  ];
  let [best, least] = [-1, isTrace ? Infinity : REACH ** 2];
  // Among the many samples under the pointer's column, the one nearest its height is read, such as a spike.
  const stretches = sweeps?.map((sweep) => within(series.x, sweep, near(isTrace ? 1.5 : REACH)));
  for (const { from, to } of stretches ?? [{ from: 0, to: countOf(series) }]) {
    for (let i = from; i < to; i++) {
      const squared = (scales.x.toPixel(series.x[i]) - px) ** 2 + (scales.y.toPixel(series.y[i]) - py) ** 2;
      if (squared < least) [best, least] = [i, squared];
    }
  }
  if (best < 0 && isTrace) {
    const [sweep] = sweeps;
    const after = search(series.x, sweep, scales.x.toValue(px));
    const away = (i: number): number =>
      i >= sweep.from && i < sweep.to ? Math.abs(scales.x.toPixel(series.x[i]) - px) : Infinity;
    best = away(after - 1) < away(after) ? after - 1 : after;
    if ((after === sweep.from || after === sweep.to) && !(away(best) < REACH)) return null;
  }
  if (best < 0) return null;
  const pixel: Point = [scales.x.toPixel(series.x[best]), scales.y.toPixel(series.y[best])];
  const distance = Math.hypot(pixel[0] - px, pixel[1] - py);
  return { series, index: best, pixel, distance: Number.isNaN(distance) ? Infinity : distance, isTrace };
}

/** Interpolated bilinearly; NaN off the grid and in a gap. */
function valueAt({ grid }: Field, x: number, y: number): number {
  const locate = (axis: ArrayLike<number>, value: number): [first: number, second: number, share: number] => {
    const nodes = orderedNodes(axis);
    const place = placeAmong(nodes, value);
    const cell = Math.min(nodes.at.length - 2, Math.floor(place));
    return [nodes.indices[cell], nodes.indices[cell + 1], place - cell];
  };
  const [left, right, u] = locate(grid.x, x);
  const [below, above, v] = locate(grid.y, y);
  const along = (row: number): number =>
    (1 - u) * grid.values[row * grid.x.length + left] + u * grid.values[row * grid.x.length + right];
  return (1 - v) * along(below) + v * along(above);
}
