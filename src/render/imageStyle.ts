// How an exported image's series differ from the card's.
import type { ImageSettings, ImageTexts } from '../graphs/imagePreset';
import { parseColour, parseInk } from './colours';
import type { ReadPlot } from './columns';
import type { Field, Palette, Series } from './description';

/** The light theme's, whichever theme the page has. */
export const EXPORT_PALETTE: Palette = {
  background: [255, 255, 255],
  text: [0, 0, 0],
  mutedText: [82, 82, 91],
  grid: [238, 238, 238],
  border: [113, 113, 122],
  series: '#2563eb #ea580c #0d9488 #9333ea #db2777 #16a34a #0891b2 #dc2626 #ca8a04 #52525b'
    .split(' ')
    .map(parseColour),
};

/** What the settings' overrides and the texts' names are matched to, in their order. */
export function styledItems<F extends Omit<Field, 'grid'>, S extends Omit<Series, 'x' | 'y'>>(plot: {
  fields?: readonly F[];
  series: readonly S[];
  hiddenLayers?: readonly string[];
}): (F | S)[] {
  return [...(plot.fields ?? []), ...plot.series].filter(
    ({ layer }) => layer === undefined || !plot.hiddenLayers?.includes(layer),
  );
}

/** Points, such as an X-point, would vanish as a line, and keep the size that makes them stand out. */
function isPoints({ line, fill }: Omit<Series, 'x' | 'y'>): boolean {
  return line === false && !fill;
}

export function markerSizeOf(series: Omit<Series, 'x' | 'y'>, usual: number): number {
  return (isPoints(series) && series.markers?.size) || usual;
}

export function restyled(plot: ReadPlot, settings: ImageSettings, texts: ImageTexts): ReadPlot {
  const own = <Item extends { name?: string }>(item: Item, index: number): Item => {
    const color = settings.series.overrides[index]?.color;
    return {
      ...item,
      name: texts.names[index] ?? item.name,
      ...(color && { ...parseInk(color), faint: false }),
      // What is set apart gets a legend entry of its own.
      ...((color || texts.names[index] !== undefined) && { group: undefined }),
    };
  };
  return {
    ...plot,
    axisLabels: true,
    x: { ...plot.x, label: texts.xLabel },
    y: { ...plot.y, label: texts.yLabel },
    fields: plot.fields.map(own),
    series: plot.series.map((series, i) => {
      const index = plot.fields.length + i;
      const override = settings.series.overrides[index];
      const mode = override?.lineDrawMode ?? (isPoints(series) ? 'markers' : settings.series.lineDrawMode);
      const size = override?.markerSize ?? markerSizeOf(series, settings.series.markerSize);
      const markers = mode === 'lines' ? undefined : { size, symbol: series.markers?.symbol };
      return { ...own(series, index), line: mode !== 'markers', markers };
    }),
  };
}
