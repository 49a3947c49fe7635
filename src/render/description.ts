// What to draw, as plain data that crosses to the render worker. Sizes are in CSS pixels.
import type { Grid } from '../model/polylines';

export type Range = readonly [low: number, high: number];
/** Each from 0 to 255. */
export type Rgb = readonly [red: number, green: number, blue: number];

/** The theme's colours, as canvases need them. */
export interface Palette {
  background: Rgb;
  text: Rgb;
  mutedText: Rgb;
  grid: Rgb;
  border: Rgb;
  series: readonly Rgb[];
}

export interface Surface {
  width: number;
  height: number;
  pixelRatio: number;
  palette: Palette;
}

/** Numbers, or the name of a column that the renderer already holds. */
export type Values = ArrayLike<number> | string;

export interface Series {
  x: Values;
  /** A value that is not finite is a gap. */
  y: Values;
  /** Says that x rises, which lets a long series be decimated. */
  sorted?: boolean;
  /** An index into the palette's series, which repeat. */
  colour: number;
  width?: number;
  dashed?: boolean;
  /** For comparison: drawn pale, beneath the others. */
  faint?: boolean;
}

export interface AxisDescription {
  /** With the unit, as in "t (ms)". */
  label?: string;
  /** The axis shows the data times this. */
  scale?: number;
  /** In the data's units. Without it the axis fits the data. */
  range?: Range;
  /** Values, in the data's units, that a fitted axis also covers. */
  include?: readonly number[];
  /** The least that a fitted axis covers, in the data's units, so that it does not magnify noise. */
  leastSpan?: number;
}

export interface PlotDescription {
  x: AxisDescription;
  y: AxisDescription;
  series: readonly Series[];
}

export type ColourMapName = 'viridis' | 'viridis-reversed' | 'diverging';

export interface FieldDescription {
  /** On evenly spaced axes. */
  grid: Grid;
  /** The values at the two ends of the colour map, in either order. */
  range: Range;
  colourMap: ColourMapName;
}

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Where a plot's data lie, and the ranges that they span there in the data's units. */
export interface PlotArea extends Box {
  x: Range;
  y: Range;
}
