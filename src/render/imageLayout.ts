// An exported image: a plot in the user's settings, with a background, a title and a legend.
import type { ImageSettings, ImageTexts } from '../graphs/imagePreset';
import { parseInk } from './colours';
import type { ReadPlot } from './columns';
import type { Box, PlotView } from './description';
import { EXPORT_PALETTE, restyled } from './imageStyle';
import type { Layout } from './layout';
import { legendEntries } from './legend';
import { legendMarks } from './legendMarks';
import { boxFill, fitText, type Figure, type Look, type Mark } from './marks';

export interface ImageRequest {
  plot: ReadPlot;
  view: PlotView | null;
  settings: ImageSettings;
  texts: ImageTexts;
}

/** Of isolines. As SVG, that many take some ten megabytes. */
const MOST_POINTS = 400_000;
/** That the margins must leave, each way [px]. */
const LEAST_ROOM = 20;

export function layOutImage(request: ImageRequest, layout: Layout, textWidth: Look['textWidth']): Figure {
  const { settings, texts, view } = request;
  const { width, height, margin, grid, title } = settings;
  const plot = restyled(request.plot, settings, texts);
  const [background, text] = [parseInk(settings.background.color), parseInk(settings.font.color)];
  const look: Look = {
    palette: {
      ...EXPORT_PALETTE,
      text: text.colour,
      border: text.colour,
      ...(background.opacity > 0 && { background: background.colour }),
    },
    // A vector image may be magnified, so its long traces keep more detail.
    pixelRatio: Math.max(settings.scale, settings.format === 'svg' ? 2 : 1),
    fontSize: settings.font.size,
    text,
    grid: {
      ...parseInk(grid.color),
      vertical: grid.vertical,
      horizontal: grid.horizontal,
      dash: grid.dashType,
    },
    compact: false,
    textWidth,
  };

  const marks: Mark[] = [boxFill({ left: 0, top: 0, width, height }, background)];
  const inside: Box = {
    left: margin.left,
    top: margin.top,
    width: width - margin.left - margin.right,
    height: height - margin.top - margin.bottom,
  };
  if (inside.width < LEAST_ROOM || inside.height < LEAST_ROOM) {
    throw new RangeError('The margins leave no room for the graph. Make them smaller, or the image larger.');
  }
  if (title.show && texts.title.trim()) {
    const room = Math.max(1.2 * title.fontSize, Math.min(margin.titleTopBuffer, inside.height / 3));
    const label = fitText(texts.title, title.fontSize, inside.width, look);
    marks.push({
      kind: 'label',
      text: label,
      x: inside.left + inside.width / 2,
      y: inside.top + room / 2,
      size: title.fontSize,
      align: 'center',
      ...text,
    });
    inside.top += room;
    inside.height -= room;
  }
  const entries = settings.legend.show ? legendEntries(plot, look.palette) : [];
  const legend = legendMarks(
    entries,
    plot.legend ?? { position: 'top-right', flow: 'horizontal' },
    inside,
    look,
  );
  const figure = layout.figure(plot, view, legend.rest, look, {
    mostPoints: MOST_POINTS,
    shades: 'none',
  });
  return { ...figure, frame: [...marks, ...figure.frame, ...legend.marksBeside(figure.area)] };
}
