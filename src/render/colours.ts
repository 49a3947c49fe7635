import { rgb } from 'd3-color';
import { interpolateRdBu, interpolateViridis } from 'd3-scale-chromatic';
import type { Colour, ColourMapName, Palette, Rgb } from './description';

const COLOUR_MAPS: Record<ColourMapName, (fraction: number) => string> = {
  viridis: interpolateViridis,
  'viridis-reversed': (fraction) => interpolateViridis(1 - fraction),
  diverging: (fraction) => interpolateRdBu(1 - fraction),
};

export function parseColour(text: string): Rgb {
  const { r, g, b } = rgb(text);
  return [r, g, b];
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

export function resolveColour(palette: Palette, colour: Colour): Rgb {
  if (typeof colour === 'number') return seriesColour(palette, colour);
  return typeof colour === 'string' ? palette[colour] : colour;
}

export function sampleColourMap(name: ColourMapName, count: number): Rgb[] {
  return Array.from({ length: count }, (_, i) => parseColour(COLOUR_MAPS[name](i / (count - 1))));
}
