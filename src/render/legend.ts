import { groupBy, uniq } from 'es-toolkit';
import { colourAt, colourOf } from './colours';
import type { Dash, Field, Markers, Palette, Rgb, Series } from './description';

export type Item = Omit<Series, 'x' | 'y'> | Omit<Field, 'grid'>;

export interface LegendEntry {
  key: string;
  /** Of all that it stands for. */
  ids: string[];
  name: string;
  colour: Rgb;
  opacity?: number;
  /** Null where there are only markers. */
  dash: Dash | null;
  isFilled: boolean;
  symbol: Markers['symbol'] | null;
}

/** The same for all that one entry stands for. */
function legendKey({ name, group, colour, faint = false }: Item): string {
  return `${faint} ${colour} ${group ?? name}`;
}

export const idOf = (item: Item): string => item.id ?? legendKey(item);

export function legendEntries(
  {
    series,
    fields = [],
    hiddenLayers = [],
  }: { series: readonly Item[]; fields?: readonly Item[]; hiddenLayers?: readonly string[] },
  palette: Palette,
): LegendEntry[] {
  const named = [...fields, ...series].filter(
    ({ name, layer }) => name && (layer === undefined || !hiddenLayers.includes(layer)),
  );
  return Object.entries(groupBy(named, legendKey)).map(([key, items]) => {
    const [item] = items;
    const { name = '', group, opacity, dash = 'solid' } = item;
    const entry = {
      key,
      ids: uniq(items.map(idOf)),
      name: group ?? name,
      opacity,
      colour: colourOf(palette, item),
      dash,
      symbol: null,
    };
    if ('style' in item) {
      const mapped = item.style !== 'single-color' && { colour: colourAt(item.colourMap ?? 'viridis', 0.6) };
      return { ...entry, ...mapped, isFilled: item.style === 'filled' };
    }
    const { line = true, dashed, markers, fill = false } = item;
    const hasMarkers = !line || (markers !== undefined && markers.fewerThan === undefined);
    return {
      ...entry,
      dash: line ? (item.dash ?? (dashed ? 'dash' : 'solid')) : null,
      isFilled: fill,
      symbol: hasMarkers && !fill ? (markers?.symbol ?? 'circle') : null,
    };
  });
}
