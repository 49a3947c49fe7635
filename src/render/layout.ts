// Turns a description into marks, for any back end to draw.
import { colourScaleOf } from './colourScale';
import type { ReadPlot } from './columns';
import type { Box, Field, PlotView } from './description';
import { fieldMarks, type Detail } from './fieldMarks';
import { layOutFrame } from './frame';
import type { Kernels } from './kernels';
import type { Figure, Look } from './marks';
import { rangesOf } from './ranges';
import { seriesMarks } from './seriesMarks';
import { Traces } from './traces';

/** In a narrower plot, a colour bar would leave no room for the map [px]. */
const LEAST_FOR_BAR = 180;

const faintFirst = (a: { faint?: boolean }, b: { faint?: boolean }): number =>
  Number(b.faint ?? false) - Number(a.faint ?? false);

function checkField({ grid: { values, x, y } }: Field): void {
  if (x.length < 2 || y.length < 2) {
    throw new RangeError(`Contours need two points each way, but the data has ${x.length} × ${y.length}.`);
  }
  if (values.length !== x.length * y.length) {
    throw new RangeError(`Axes of ${x.length} × ${y.length} points do not fit ${values.length} values.`);
  }
}

export class Layout {
  readonly traces: Traces;

  constructor(readonly kernels: Kernels) {
    this.traces = new Traces(kernels);
  }

  figure(given: ReadPlot, view: PlotView | null, box: Box, look: Look, detail: Detail): Figure {
    const { kernels, traces } = this;
    given.fields.forEach(checkField);
    const fields = given.fields.toSorted(faintFirst);
    const series = given.series
      .toSorted(faintFirst)
      .map((each) => (given.y.log ? { ...each, y: traces.positive(each.y) } : each));
    const plot = { ...given, series, fields };
    const scales = fields.map((field) => colourScaleOf(field, kernels, look.palette));

    const barred = fields.findIndex(({ style, faint }, i) => style !== 'single-color' && !faint && scales[i]);
    const unlabelled = plot.axisLabels === false && { label: undefined };
    const isEqual = plot.equalScales && !plot.x.log && !plot.y.log;
    const { area, marks } = layOutFrame(
      {
        x: { ...plot.x, ...unlabelled },
        y: { ...plot.y, ...unlabelled },
        ranges: rangesOf(plot, view ?? {}, traces),
        equalise: isEqual ? (view?.x || view?.y ? 'widen-ranges' : 'shrink-area') : null,
        isEmpty: series.length + fields.length === 0,
        bar:
          barred < 0 || box.width < LEAST_FOR_BAR
            ? null
            : { ...scales[barred]!, label: fields[barred].label ?? '' },
      },
      box,
      look,
    );

    const figure: Figure = { area, frame: marks, bands: [], fills: [], isolines: [], lines: [] };
    const add = ({ bands = [], fills = [], isolines = [], lines = [] }: Partial<Figure>): void => {
      figure.bands.push(...bands);
      figure.fills.push(...fills);
      figure.isolines.push(...isolines);
      figure.lines.push(...lines);
    };
    for (const [i, field] of fields.entries()) {
      // Shaded bands lie beneath traced ones.
      const shades = figure.fills.length > 0 ? 'none' : detail.shades;
      if (scales[i]) add(fieldMarks(field, scales[i], area, kernels, look, { ...detail, shades }));
    }
    for (const each of series) add(seriesMarks(each, area, traces, look));
    return figure;
  }
}
