// Turns a description into pixels, for any back end to draw.
import { extent } from 'd3-array';
import { mix, resolveColour } from './colours';
import type { Columns } from './columns';
import { decimate, type Samples } from './decimate';
import type { AxisDescription, PlotArea, PlotDescription, Range, Rgb, Surface } from './description';
import { fitRange, niceTicks, type Tick } from './ticks';

export interface Axes {
  area: PlotArea;
  x: { ticks: Tick[]; label?: string };
  y: { ticks: Tick[]; label?: string };
}

/** An unbroken line, as x, y pairs in pixels from the area's top left. One point makes a dot. */
export interface Stroke {
  points: number[];
  colour: Rgb;
  width: number;
  dashed: boolean;
}

export const DASH = { on: 4, off: 4 };
const INSET = { left: 44, right: 12, top: 6, bottom: 20 };
const TICK_SPACING = { x: 56, y: 22 };
/** Of a digit, at the axes' type size. */
const CHARACTER_WIDTH = 6.6;
const LINE_WIDTH = 1.6;
const FAINT_SHARE = 0.3;
/** How far a simplified line may stray from its samples [px]. */
const TOLERANCE = 0.08;

export function layOutPlot(
  plot: PlotDescription,
  columns: Columns,
  surface: Surface,
): { axes: Axes; strokes: Stroke[] } {
  const series = plot.series.toSorted((a, b) => Number(b.faint ?? false) - Number(a.faint ?? false));
  const all = series.map(({ x, y }) => ({ x: columns.read(x), y: columns.read(y) }));
  const x = rangeOf(plot.x, all, 'x');
  const buckets = Math.ceil(surface.width * surface.pixelRatio);
  const visible = all.map((samples, i) => (series[i].sorted ? decimate(samples, x, buckets) : samples));
  const y = rangeOf(plot.y, visible, 'y');

  const height = Math.max(1, surface.height - INSET.top - INSET.bottom);
  // Without data, numbers on the axes would mean nothing.
  const ticksOf = series.length > 0 ? niceTicks : () => [];
  const yTicks = ticksOf(shown(y, plot.y), height, Math.max(TICK_SPACING.y, height / 6));
  const longestLabel = Math.max(0, ...yTicks.map((tick) => tick.label.length));
  const labelRoom = plot.y.label ? 16 : 0;
  const left = labelRoom + Math.max(INSET.left, Math.ceil(longestLabel * CHARACTER_WIDTH) + 10);
  const width = Math.max(1, surface.width - left - INSET.right);
  const area = { left, top: INSET.top, width, height, x, y };

  const strokes = series.flatMap(({ colour, faint, width = LINE_WIDTH, dashed = false }, i) => {
    const full = resolveColour(surface.palette, colour);
    const style = {
      colour: faint ? mix(surface.palette.background, full, FAINT_SHARE) : full,
      width,
      dashed,
    };
    return toPixels(visible[i], area).map((points) => ({
      ...style,
      points: simplify(points),
      width: points.length === 2 ? 2.5 * width : width,
    }));
  });
  return {
    axes: {
      area,
      x: { ticks: ticksOf(shown(x, plot.x), width, TICK_SPACING.x), label: plot.x.label },
      y: { ticks: yTicks, label: plot.y.label },
    },
    strokes,
  };
}

function shown([low, high]: Range, { scale = 1 }: AxisDescription): Range {
  return [low * scale, high * scale];
}

function rangeOf(axis: AxisDescription, samples: Samples[], along: 'x' | 'y'): Range {
  if (axis.range && axis.range[1] > axis.range[0]) return axis.range;
  const finite = (value: number): number | undefined => (Number.isFinite(value) ? value : undefined);
  const ends = samples.flatMap((each) => extent(Array.from(each[along]), finite));
  const [low = NaN, high = NaN] = extent([...ends, ...(axis.include ?? [])], (end) => finite(end ?? NaN));
  const margin = Math.max(0, (axis.leastSpan ?? 0) - (high - low)) / 2;
  const range = fitRange(low - margin, high + margin);
  // Where the data give no size, the range is of order one in the unit shown.
  const hasSize = Math.abs(low) + Math.abs(high) + margin > 0;
  return hasSize ? range : shown(range, { scale: 1 / (axis.scale ?? 1) });
}

/** One list of points for each stretch between gaps. */
function toPixels({ x, y }: Samples, area: PlotArea): number[][] {
  const xScale = area.width / (area.x[1] - area.x[0]);
  const yScale = area.height / (area.y[1] - area.y[0]);
  const stretches: number[][] = [[]];
  for (let i = 0; i < Math.min(x.length, y.length); i++) {
    const points = stretches[stretches.length - 1];
    if (Number.isFinite(x[i] + y[i])) points.push((x[i] - area.x[0]) * xScale, (area.y[1] - y[i]) * yScale);
    else if (points.length > 0) stretches.push([]);
  }
  return stretches.filter((points) => points.length > 0);
}

/**
 * Drops points while the line keeps moving forward within a narrow strip (Reumann and Witkam). Besides
 * saving work, it stops the soft edges of many tiny segments from adding up to a hard one.
 */
function simplify(points: number[]): number[] {
  const kept = points.slice(0, 2);
  for (let from = 0, to = 2; to < points.length; from = to, to += 2) {
    const dx = points[to] - points[from];
    const dy = points[to + 1] - points[from + 1];
    const strip = TOLERANCE * Math.sqrt(dx * dx + dy * dy);
    for (; to + 2 < points.length; to += 2) {
      const aside = (points[to + 2] - points[from]) * dy - (points[to + 3] - points[from + 1]) * dx;
      const ahead = (points[to + 2] - points[to]) * dx + (points[to + 3] - points[to + 1]) * dy;
      if (Math.abs(aside) > strip || ahead <= 0) break;
    }
    kept.push(points[to], points[to + 1]);
  }
  return kept;
}
