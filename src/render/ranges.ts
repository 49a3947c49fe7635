// Which values a plot's axes span.
import { clamp } from 'es-toolkit';
import type { ReadPlot, ReadSeries } from './columns';
import type { AxisDescription, PlotView, Range } from './description';
import { orderedNodes } from './gridWindow';
import { isUsableRange } from './scale';
import { fitRange } from './ticks';
import { countOf, within, type Traces } from './traces';

/** With fewer samples in view than this, y also fits the two that carry the line to the edges. */
const SPARSE = 100;
/** A fitted axis stops here, since the garbage in a damaged file would overflow its arithmetic. */
const WIDEST = { size: 1e290, decades: 130 };
/** Of its values. Unlike y, x is magnified however little it varies, as a time of day does. */
const NARROWEST_X = 1e-12;

export function rangesOf(plot: ReadPlot, view: PlotView, traces: Traces): Required<PlotView> {
  const given = (axis: 'x' | 'y'): Range | undefined =>
    [view[axis], plot[axis].range].find((range) => isUsableRange(range, plot[axis].log));
  const fieldEnds = (axis: 'x' | 'y'): number[] =>
    plot.fields.flatMap(({ grid }) => {
      const { at } = orderedNodes(grid[axis], plot[axis].log);
      return at.length > 0 ? [at[0], at.at(-1)!] : [];
    });

  const fitX = (): Range => {
    const ends = plot.series.flatMap((series) =>
      traces.extent(plot.x.log ? traces.positive(series.x) : series.x, 0, countOf(series)),
    );
    const isBare = (series: ReadSeries): boolean =>
      series.line !== false &&
      traces.sweeps(series)?.length === 1 &&
      countOf(series) >= (series.markers ? (series.markers.fewerThan ?? Infinity) : 0);
    const isFlush = !plot.equalScales && plot.series.every(isBare);
    const flush = [...(isFlush ? ends : []), ...fieldEnds('x')];
    return fit(plot.x, ends, flush, ends.every((end) => end === ends[0]) ? undefined : NARROWEST_X);
  };
  const shownX = given('x');
  const fitY = (): Range =>
    fit(
      plot.y,
      plot.series.flatMap((series) => heightsIn(series, shownX, traces)),
      fieldEnds('y'),
    );
  return { x: shownX ?? fitX(), y: given('y') ?? fitY() };
}

/** Values that include the least and the greatest y of the samples in a range of x. */
function heightsIn(series: ReadSeries, range: Range | undefined, traces: Traces): readonly number[] {
  const { x, y } = series;
  if (!range) return traces.extent(y, 0, countOf(series));
  const sweeps = traces.sweeps(series);
  if (sweeps) {
    return sweeps.flatMap((sweep) => {
      const { from, to } = within(x, sweep, range);
      if (to === sweep.from || from === sweep.to) return [];
      const beyond = to - from < SPARSE ? 1 : 0;
      return traces.extent(y, Math.max(sweep.from, from - beyond), Math.min(sweep.to, to + beyond));
    });
  }
  let [low, high] = [Infinity, -Infinity];
  for (let i = countOf(series) - 1; i >= 0; i--) {
    if (!(x[i] >= range[0] && x[i] <= range[1] && Number.isFinite(y[i]))) continue;
    low = Math.min(low, y[i]);
    high = Math.max(high, y[i]);
  }
  return [low, high];
}

/** Holds the `padded` values with a margin, and the `flush` ones, such as a field's edges, without. */
function fit(
  axis: AxisDescription,
  padded: readonly number[],
  flush: readonly number[],
  narrowest?: number,
): Range {
  const { log = false, scale = 1, leastSpan = 0, include = [] } = axis;
  const ends = (values: readonly number[]): Range => {
    const limit = log ? WIDEST.decades : WIDEST.size;
    const placed = values
      .map((value) => (log ? Math.log10(value) : value))
      .filter(Number.isFinite)
      .map((value) => clamp(value, -limit, limit));
    return [Math.min(...placed), Math.max(...placed)];
  };
  const [low, high] = ends([...padded, ...include, ...flush]);
  const [flushLow, flushHigh] = ends(flush);
  let range: Range;
  if (log) {
    const margin = high > low ? Math.max(1e-3, 0.06 * (high - low)) : 0.5;
    range = low <= high ? [low - margin, high + margin] : [0, 1];
  } else {
    const margin = Math.max(0, leastSpan - (high - low)) / 2;
    range = fitRange(low - margin, high + margin, narrowest);
    // Where the data give no size, the range is of order one in the unit shown.
    if (!(low <= high) || (low === 0 && high === 0 && margin === 0))
      return [range[0] / scale, range[1] / scale];
  }
  if (isUsableRange([flushLow, flushHigh]) && high - low >= leastSpan)
    range = [flushLow === low ? low : range[0], flushHigh === high ? high : range[1]];
  if (log) range = [10 ** range[0], 10 ** range[1]];
  // Only numbers next to zero, or next to each other, are too close for any axis.
  return isUsableRange(range, log) ? range : log ? [range[0] / 2, range[0] * 2] : [-1, 1];
}
