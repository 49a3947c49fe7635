// A line with many samples to a column of pixels looks the same when only the first, least, greatest and last
// of each column are drawn (M4, by Jugel and others), so a spike of one sample stays.
import type { ReadSeries } from './columns';
import type { PlotArea } from './description';
import type { Pen } from './pen';
import { scalesOf } from './scale';
import { search, within, type Sweep, type Traces } from './traces';

const SAMPLES_A_COLUMN = 4;
/** A column whose line doubles back by less than this is drawn straight through [px]. */
const QUIET = 0.5;
/** This many restless columns in a row become one filled band, which costs far less than their zigzag. */
const BAND_COLUMNS = 4;

export interface Sketch {
  area: PlotArea;
  pixelRatio: number;
  lineWidth: number;
  pen: Pen;
  /** Rings, as x, y pairs. */
  bands: number[][];
}

/** In pixels, so `top` is the less. */
interface Column {
  from: number;
  to: number;
  /** Where the sweep enters it. */
  edge: number;
  top: number;
  bottom: number;
}

export function drawSweep({ x, y }: ReadSeries, sweep: Sweep, traces: Traces, sketch: Sketch): void {
  const { area, pen } = sketch;
  const scales = scalesOf(area);
  const height = (i: number): number => scales.y.toPixel(y[i]);
  const drawSamples = (from: number, to: number): void => {
    for (let i = from; i < to; i++) pen.lineTo(scales.x.toPixel(x[i]), height(i));
  };
  const shown = within(x, sweep, area.x);
  const count = Math.ceil(area.width * sketch.pixelRatio);
  // One sample beyond each end carries the line to the edge.
  const [before, after] = [Math.max(sweep.from, shown.from - 1), Math.min(sweep.to, shown.to + 1)];
  if (after - before <= SAMPLES_A_COLUMN * count) return drawSamples(before, after);

  const step = (sweep.direction * area.width) / count;
  const start = step > 0 ? area.left : area.left + area.width;
  const edges = [shown.from];
  for (let i = 1; i < count; i++) edges.push(search(x, shown, scales.x.toValue(start + i * step)));
  edges.push(shown.to);
  const extremes = traces.pyramid(y).between(edges);

  let restless: Column[] = [];
  const drawRestless = (): void => {
    if (restless.length >= BAND_COLUMNS) {
      const [first, last] = [restless[0].from, restless.at(-1)!.to - 1];
      pen.joinAt(scales.x.toPixel(x[first]), height(first));
      pen.lift();
      sketch.bands.push(bandOf(restless, step, sketch));
      pen.joinAt(scales.x.toPixel(x[last]), height(last));
    } else {
      for (const { from, to, edge, top, bottom } of restless) {
        drawSamples(from, from + 1);
        for (const end of height(from) < height(to - 1) ? [top, bottom] : [bottom, top])
          pen.lineTo(edge + step / 2, end);
        drawSamples(to - 1, to);
      }
    }
    restless = [];
  };

  drawSamples(before, shown.from);
  for (let i = 0; i < count; i++) {
    const [from, to] = [edges[i], edges[i + 1]];
    const [bottom, top] = [scales.y.toPixel(extremes[2 * i]), scales.y.toPixel(extremes[2 * i + 1])];
    const isQuiet = bottom - top < Math.abs(height(from) - height(to - 1)) + QUIET;
    if (to - from > SAMPLES_A_COLUMN && Number.isFinite(bottom + top) && !isQuiet) {
      // A band's column reaches to the sample before it, as the line would.
      const link =
        restless.length > 0 && Number.isFinite(height(from - 1) + height(from)) ? height(from - 1) : top;
      restless.push({
        from,
        to,
        edge: start + i * step,
        top: Math.min(top, link),
        bottom: Math.max(bottom, link),
      });
      continue;
    }
    drawRestless();
    drawSamples(from, Math.min(to, from + 1));
    if (to - from <= SAMPLES_A_COLUMN) drawSamples(from + 1, to);
    else drawSamples(to - 1, to);
  }
  drawRestless();
  drawSamples(shown.to, after);
}

/** The outline of adjoining columns, each as wide and as much taller as a line would be. */
function bandOf(columns: Column[], step: number, { area, lineWidth }: Sketch): number[] {
  const spread = Math.max(1, Math.round(lineWidth / Math.abs(step)));
  // Bands that overlap must run the same way round, or they would cancel.
  const ordered = step > 0 ? columns : columns.toReversed();
  const inArea = (height: number): number =>
    Math.min(area.top + area.height + 1, Math.max(area.top - 1, height));
  const count = ordered.length;
  const ring = new Array<number>(8 * count).fill(0);
  for (let i = 0; i < count; i++) {
    let { top, bottom } = ordered[i];
    for (let near = Math.max(0, i - (spread >> 1)); near < Math.min(count, i + ((spread + 1) >> 1)); near++) {
      top = Math.min(top, ordered[near].top);
      bottom = Math.max(bottom, ordered[near].bottom);
    }
    // Along the top to the right, and back along the bottom.
    const [out, back] = [4 * i, 4 * (2 * count - 1 - i)];
    ring[out] = ring[back + 2] = ordered[i].edge + Math.min(0, step);
    ring[out + 2] = ring[back] = ordered[i].edge + Math.max(0, step);
    ring[out + 1] = ring[out + 3] = inArea(top - lineWidth / 2);
    ring[back + 1] = ring[back + 3] = inArea(bottom + lineWidth / 2);
  }
  return ring;
}
