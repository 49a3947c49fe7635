// What to draw, as plain data that crosses to the render worker. Sizes are in CSS pixels.
import type { DASHES } from '../graphs/imagePreset';
import type { Grid } from '../model/geometry/polylines';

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

/**
 * Numbers, or the name of a column that the renderer already holds. A long typed array crosses to the renderer
 * once, however many descriptions use it, so keep the same object and never change its content.
 */
export type Values = ArrayLike<number> | string;

/** An index into the palette's series, which repeat; one of the theme's colours; or a fixed one. */
export type Colour = number | 'text' | 'mutedText' | 'background' | Rgb;

export type Dash = (typeof DASHES)[number];

/** What series and fields have in common. */
export interface Drawable {
  /** For the legend and the read-out. Those that share a name and a colour share a legend entry. */
  name?: string;
  /** Stands for `name` in the legend, so that a crowd of lines has one entry. */
  group?: string;
  /** What the legend hides it by, which should outlast a change of name or colour. Several may share one. */
  id?: string;
  /** Lets `hiddenLayers` hide it. */
  layer?: string;
  /** Of its lines. With 0, filled bands have none between them. */
  width?: number;
  dash?: Dash;
  /** From 0 to 1. */
  opacity?: number;
  /** For comparison: drawn pale, beneath the others. */
  faint?: boolean;
}

export interface Markers {
  /** Across. */
  size: number;
  symbol?: 'circle' | 'ring' | 'cross';
  /** Leaves them out while this many samples, or more, are in view. A series without a line keeps them. */
  fewerThan?: number;
}

/** Samples joined in their given order. x may rise, fall, or do both, as round a closed curve. */
export interface Series extends Drawable {
  x: Values;
  /** A value that is not finite is a gap, in x too. */
  y: Values;
  /** Promises that x rises, which saves checking it. */
  sorted?: boolean;
  colour: Colour;
  /** Short for `dash: 'dash'`. */
  dashed?: boolean;
  /** False leaves only the markers. */
  line?: boolean;
  markers?: Markers;
  /** Fills each stretch between gaps as a polygon, such as a coil. */
  fill?: boolean;
  /** False keeps it out of the read-out, as for a guide line. */
  readout?: boolean;
}

/** Bands between the levels; lines in the colour map's colours; or lines in `colour`. */
export type ContourStyle = 'filled' | 'contour' | 'single-color';

/** Values over x and y. To overlay files, fill the first and give the others single colours. */
export interface Field extends Drawable {
  /** Its axes may be uneven, and in any order. A cell with a missing corner is a gap. */
  grid: Grid;
  style: ContourStyle;
  /** In any order, and at most 253. Without them, about sixteen round values divide the range. */
  levels?: readonly number[];
  /**
   * The values at the ends of the colour map. Without it they follow the levels, or else this frame's values,
   * about zero for the diverging map. Give it to keep colours steady during playback.
   */
  range?: Range;
  /** Viridis unless given. */
  colourMap?: ColourMapName;
  /** For the single-colour style and the legend. */
  colour?: Colour;
  /** The quantity and its unit, as in "ψ (Wb/rad)", for the read-out and the bar of the first field that has one. */
  label?: string;
}

export interface AxisDescription {
  /** With the unit, as in "t (ms)". */
  label?: string;
  /** The axis shows the data times this. */
  scale?: number;
  /** Values that are not positive become gaps. */
  log?: boolean;
  /** In the data's units. Without it the axis fits the data, and y fits those that are in view. */
  range?: Range;
  /** Values, in the data's units, that a fitted axis also covers. */
  include?: readonly number[];
  /** The least that a fitted axis covers, in the data's units, so that it does not magnify noise. */
  leastSpan?: number;
}

export interface LegendDescription {
  position: 'top-right' | 'bottom-right';
  /** In rows above or below the plot, or in a column beside it. */
  flow: 'horizontal' | 'vertical';
}

export interface PlotDescription {
  x: AxisDescription;
  y: AxisDescription;
  series: readonly Series[];
  /** Drawn in this order, beneath the series. */
  fields?: readonly Field[];
  /** Grid lines; on unless false. */
  grid?: boolean;
  /** The axes' labels; on unless false. The read-out and exported images use them either way. */
  axisLabels?: boolean;
  /** Gives a unit of x and of y the same length, as R and Z need. Logarithmic axes ignore it. */
  equalScales?: boolean;
  /** Lists what has a name. Without it there is no legend. */
  legend?: LegendDescription;
  hiddenLayers?: readonly string[];
}

/** A description on its way to the renderer, in which a large grid's values may be a column's name too. */
export interface SentPlot extends Omit<PlotDescription, 'fields'> {
  fields?: readonly (Omit<Field, 'grid'> & { grid: Omit<Grid, 'values'> & { values: Values } })[];
}

/** What the user has zoomed to, in the data's units. An axis that is left out is as the description has it. */
export interface PlotView {
  x?: Range;
  y?: Range;
}

export type ColourMapName = 'viridis' | 'viridis-reversed' | 'diverging';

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
  logX?: boolean;
  logY?: boolean;
}
