import { joinLines } from '../model/geometry/polylines';
import { colourOf } from './colours';
import type { ReadSeries } from './columns';
import { drawSweep, type Sketch } from './decimate';
import type { Markers, PlotArea } from './description';
import type { Dots, Figure, Ink, Look, Stroke } from './marks';
import { clipRing, Pen } from './pen';
import { scalesOf } from './scale';
import { countOf, within, type Sweep, type Traces } from './traces';

export const LINE_WIDTH = 1.6;
const DOT: Markers = { size: 2 };
/** Joining samples that jump about by more than this in all would only blacken the plot [px]. */
const MOST_INK = 1e6;
const RING_SIDES = 24;

export function seriesMarks(
  series: ReadSeries,
  area: PlotArea,
  traces: Traces,
  look: Look,
): Pick<Figure, 'fills' | 'lines'> {
  const { width = LINE_WIDTH, dash = series.dashed ? 'dash' : 'solid', opacity } = series;
  const ink = { colour: colourOf(look.palette, series), opacity };
  const sweeps = traces.sweeps(series);
  const hasLine = series.line !== false && (sweeps !== null || estimateInk(series, area) < MOST_INK);
  const pen = new Pen(area, width);
  const sketch: Sketch = { area, pixelRatio: look.pixelRatio, lineWidth: width, pen, bands: [] };
  if (hasLine) drawLine(series, sweeps, traces, sketch);

  const lines: Figure['lines'] = [{ kind: 'stroke', lines: pen.finish(), width, dash, ...ink }];
  const markers = series.markers ?? (hasLine || series.fill ? undefined : DOT);
  const most = hasLine ? (markers?.fewerThan ?? Infinity) : Infinity;
  const places = markers && markerPlaces(series, sweeps, area, markers.size, most);
  lines.push(places ? markerMark(places, markers, ink) : markerMark(pen.lone, { size: 2.5 * width }, ink));
  const rings = [...sketch.bands, ...(series.fill ? ringsOf(series, area) : [])];
  return {
    fills: rings.length > 0 ? [{ kind: 'fill', rings: joinLines(rings), ...ink }] : [],
    lines: lines.filter((mark) => (mark.kind === 'dots' ? mark.points : mark.lines.positions).length > 0),
  };
}

function drawLine(series: ReadSeries, sweeps: Sweep[] | null, traces: Traces, sketch: Sketch): void {
  const { pen, area } = sketch;
  const count = countOf(series);
  if (sweeps && count > 2 * area.width) {
    for (const sweep of sweeps) {
      drawSweep(series, sweep, traces, sketch);
      pen.lift();
    }
    return;
  }
  const scales = scalesOf(area);
  // A long curve moves by far less than a pixel from most samples to the next.
  const least = count > 10_000 ? 0.25 : 0;
  for (let i = 0, lastX = NaN, lastY = NaN; i < count; i++) {
    const x = scales.x.toPixel(series.x[i]);
    const y = scales.y.toPixel(series.y[i]);
    if (!(Math.abs(x - lastX) + Math.abs(y - lastY) <= least)) pen.lineTo((lastX = x), (lastY = y));
  }
}

/** The length of the line in the area, from a thousand of its segments. */
function estimateInk(series: ReadSeries, area: PlotArea): number {
  const scales = scalesOf(area);
  const move = (axis: 'x' | 'y', i: number, start: number, length: number): number => {
    const [from, to] = [i - 1, i].map((at) =>
      Math.min(start + length, Math.max(start, scales[axis].toPixel(series[axis][at]))),
    );
    return to - from;
  };
  const stride = Math.ceil(countOf(series) / 997);
  let ink = 0;
  for (let i = 1; i < countOf(series); i += stride)
    ink += Math.hypot(move('x', i, area.left, area.width), move('y', i, area.top, area.height)) || 0;
  return ink * stride;
}

/** Of the samples in view, leaving out those that another's marker hides. Null if there are `most` or more. */
function markerPlaces(
  series: ReadSeries,
  sweeps: Sweep[] | null,
  area: PlotArea,
  size: number,
  most: number,
): number[] | null {
  const scales = scalesOf(area);
  const cell = Math.max(1, size / 4);
  const [columns, rows] = [area.width, area.height].map((length) => Math.ceil(length / cell) + 1);
  const stretches = sweeps?.map((sweep) => within(series.x, sweep, area.x)) ?? [
    { from: 0, to: countOf(series) },
  ];
  const places: number[] = [];
  let taken: Uint8Array | undefined;
  let seen = 0;
  for (const { from, to } of stretches) {
    for (let i = from; i < to; i++) {
      const x = scales.x.toPixel(series.x[i]);
      const y = scales.y.toPixel(series.y[i]);
      const column = Math.round((x - area.left) / cell);
      const row = Math.round((y - area.top) / cell);
      if (!(column >= 0 && column < columns && row >= 0 && row < rows)) continue;
      if (++seen >= most) return null;
      if (seen > 1000) {
        taken ??= new Uint8Array(columns * rows);
        if (taken[row * columns + column]) continue;
        taken[row * columns + column] = 1;
      }
      places.push(x, y);
    }
  }
  return places;
}

export function markerMark(places: number[], { size, symbol = 'circle' }: Markers, ink: Ink): Stroke | Dots {
  if (symbol === 'circle') return { kind: 'dots', points: Float32Array.from(places), size, ...ink };
  const reach = size / 2;
  const lines: number[][] = [];
  for (let i = 0; i < places.length; i += 2) {
    const at = (turns: number): number[] => [
      places[i] + reach * Math.cos(2 * Math.PI * turns),
      places[i + 1] + reach * Math.sin(2 * Math.PI * turns),
    ];
    if (symbol === 'cross') lines.push([1 / 8, 5 / 8].flatMap(at), [3 / 8, 7 / 8].flatMap(at));
    else lines.push(Array.from({ length: RING_SIDES + 1 }, (_, k) => k / RING_SIDES).flatMap(at));
  }
  return { kind: 'stroke', lines: joinLines(lines), width: Math.max(1.25, size / 6), ...ink };
}

function ringsOf(series: ReadSeries, area: PlotArea): number[][] {
  const scales = scalesOf(area);
  const rings: number[][] = [[]];
  for (let i = 0; i < countOf(series); i++) {
    const [x, y] = [scales.x.toPixel(series.x[i]), scales.y.toPixel(series.y[i])];
    if (Number.isFinite(x + y)) rings.at(-1)!.push(x, y);
    else if (rings.at(-1)!.length > 0) rings.push([]);
  }
  return rings.map((ring) => clipRing(ring, area)).filter((ring) => ring.length >= 6);
}
