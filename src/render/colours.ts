import { rgb } from 'd3-color';
import { interpolateRdBu, interpolateViridis } from 'd3-scale-chromatic';
import { memoize } from 'es-toolkit';
import type { Colour, ColourMapName, Palette, Rgb } from './description';

const COLOUR_MAPS: Record<ColourMapName, (fraction: number) => string> = {
  viridis: interpolateViridis,
  'viridis-reversed': (fraction) => interpolateViridis(1 - fraction),
  diverging: (fraction) => interpolateRdBu(1 - fraction),
};

const FAINT_SHARE = 0.3;

export function parseColour(text: string): Rgb {
  const { r, g, b } = rgb(text);
  return [r, g, b];
}

/** With its opacity, from 0 to 1. */
export function parseInk(text: string): { colour: Rgb; opacity: number } {
  // d3 forgets the channels of a colour that is wholly transparent.
  const { r, g, b, opacity } = rgb(text);
  return { colour: [r || 0, g || 0, b || 0], opacity };
}

export function cssColour([red, green, blue]: Rgb): string {
  return `rgb(${red} ${green} ${blue})`;
}

/** `share` of the way from one colour to the other. */
export function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const channel = (i: number): number => Math.round(from[i] + share * (to[i] - from[i]));
  return [channel(0), channel(1), channel(2)];
}

export function seriesColour(palette: Palette, index: number): Rgb {
  return palette.series[index % palette.series.length];
}

function resolveColour(palette: Palette, colour: Colour): Rgb {
  if (typeof colour === 'number') return seriesColour(palette, colour);
  return typeof colour === 'string' ? palette[colour] : colour;
}

/** The maps give their colours as text, and only some hundred different ones. */
const parseMapColour = memoize(parseColour);

export function colourAt(name: ColourMapName, fraction: number): Rgb {
  return parseMapColour(COLOUR_MAPS[name](Math.min(1, Math.max(0, fraction))));
}

export function sampleColourMap(name: ColourMapName, count: number): Rgb[] {
  return Array.from({ length: count }, (_, i) => colourAt(name, i / (count - 1)));
}

/** What is left of a colour that is drawn for comparison. */
export function pale(palette: Palette, colour: Rgb): Rgb {
  return mix(palette.background, colour, FAINT_SHARE);
}

/** In which a series, or a field of one colour, is drawn. */
export function colourOf(
  palette: Palette,
  { colour = 'text', faint }: { colour?: Colour; faint?: boolean },
): Rgb {
  const full = resolveColour(palette, colour);
  return faint ? pale(palette, full) : full;
}

export function hexColour(colour: Rgb): string {
  return rgb(...colour).formatHex();
}
