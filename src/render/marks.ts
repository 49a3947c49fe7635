// A picture in CSS pixels from its top left, which regl, deck.gl, a 2D canvas and SVG can each draw.
import { joinLines, type Polylines } from '../model/geometry/polylines';
import type { Box, Dash, Palette, PlotArea, Rgb } from './description';

export interface Ink {
  colour: Rgb;
  /** 1 unless given. */
  opacity?: number;
}

export interface Stroke extends Ink {
  kind: 'stroke';
  lines: Polylines;
  width: number;
  dash?: Dash;
}

/** By the non-zero rule. */
export interface Fill extends Ink {
  kind: 'fill';
  rings: Polylines;
  outline?: { colour: Rgb; width: number };
  /** Its number among a map's bands, if they are outlined, which hides how their edges are filled. */
  band?: number;
}

export interface Dots extends Ink {
  kind: 'dots';
  /** x, y pairs. */
  points: Float32Array;
  /** Across. */
  size: number;
}

/** Its y is the middle of the line of text. */
export interface Label extends Ink {
  kind: 'label';
  text: string;
  x: number;
  y: number;
  size: number;
  align: 'left' | 'center' | 'right';
  /** Reads from the bottom up. */
  turned?: boolean;
}

export type Mark = Stroke | Fill | Dots | Label;

/** A pixel's cell: its two nodes, the share of the way from one to the other, and 1, or 0 off the grid. */
export const PLACE_FLOATS = 4;

/** A field to be coloured pixel by pixel, over the whole area. Its lengths are in the screen's own pixels. */
export interface ShadedMap {
  /** By rows of `columns` nodes. */
  values: Float32Array;
  columns: number;
  /** The cell of each column and row of pixels, from the left and the bottom, and of `reach` more at each end. */
  across: Float32Array;
  up: Float32Array;
  /** How far a pixel looks for a line. */
  reach: number;
  levels: readonly number[];
  /** Below the first level, between each two, and above the last. None if it is not filled. */
  bands: readonly Rgb[];
  /** On each level, or none. */
  lines: readonly Ink[];
  lineWidth: number;
}

/** It draws nothing, but makes a driver compile the shader. */
export const NO_MAP: ShadedMap = {
  values: new Float32Array(1),
  columns: 1,
  across: new Float32Array(PLACE_FLOATS),
  up: new Float32Array(PLACE_FLOATS),
  reach: 0,
  levels: [],
  bands: [],
  lines: [],
  lineWidth: 0,
};

/** From the bottom up. All but the frame are cut off at the edges of the area. */
export interface Figure {
  area: PlotArea;
  /** Grid, axes, labels and colour bar. */
  frame: Mark[];
  bands: ShadedMap[];
  fills: Fill[];
  isolines: ShadedMap[];
  lines: (Stroke | Dots)[];
}

/** How a plot's frame looks, which differs between the screen and an exported image. */
export interface Look {
  palette: Palette;
  pixelRatio: number;
  fontSize: number;
  /** Of the text and the grid lines. */
  text: Ink;
  grid: Ink & { vertical: boolean; horizontal: boolean; dash?: Dash };
  /** Lets the x label end the row of tick labels, which saves a row. */
  compact: boolean;
  textWidth(text: string, size: number): number;
}

/** Lengths that are drawn and left out in turn, in line widths. */
const PATTERNS: Record<Dash, number[]> = {
  solid: [],
  dot: [1, 1.5],
  dash: [3, 2.5],
  longdash: [6, 3],
  dashdot: [4, 2, 1, 2],
  longdashdot: [7, 2, 1, 2],
};

export function dashPattern({ dash = 'solid', width }: Pick<Stroke, 'dash' | 'width'>): number[] {
  return PATTERNS[dash].map((length) => length * Math.max(1.5, width));
}

/** Red, green, blue and opacity from 0 to 1, as a shader blends them. */
export function premultiplied({ colour, opacity = 1 }: Ink): number[] {
  return [...colour, 255].map((channel) => (channel / 255) * opacity);
}

export function boxFill({ left, top, width, height }: Box, ink: Ink): Fill {
  const [right, bottom] = [left + width, top + height];
  return { kind: 'fill', rings: joinLines([[left, top, right, top, right, bottom, left, bottom]]), ...ink };
}

/** Cut short, with an ellipsis, if it is wider than `room`. */
export function fitText(text: string, size: number, room: number, { textWidth }: Look): string {
  if (textWidth(text, size) <= room) return text;
  let letters = [...text].slice(0, Math.ceil((4 * room) / size));
  while (letters.length > 1 && textWidth(`${letters.join('')}…`, size) > room) letters = letters.slice(0, -1);
  return `${letters.join('')}…`;
}
