// What a card receives of one file. Every number is in the unit that its axis names, and NaN is a gap.
import type { FreeGraph } from './freeGraph';
import type { MappingEntry } from './mapping';
import type { GraphKind } from './template';

export type Range = readonly [low: number, high: number];

/** All that the reader needs to make a graph of a file. */
export type Recipe = { template: string; mapping: MappingEntry[] } | { free: FreeGraph };

/** The units wanted across, up and for a map's values. One that is left out is the graph's default. */
export interface Units {
  x?: string;
  y?: string;
  value?: string;
}

export interface AxisFacts {
  /** Without the unit. */
  label: string;
  /** "1" for a pure number; null for an index or where it is unknown. */
  unit: string | null;
  /** Those that it can be asked for in, `unit` among them. */
  units: string[];
  /** Whether it is a time in a known unit, and so can share the time cursor. */
  isTime: boolean;
  /** Covers nearly all frames, but not a few that have blown up. Absent where finding it means reading much. */
  range?: Range;
}

export interface GraphDescription {
  kind: GraphKind;
  x: AxisFacts;
  y: AxisFacts;
  /** Of a map. */
  value?: AxisFacts;
  /** The slider's axis. Absent if the graph is one picture. */
  frame?: AxisFacts;
  /** The slider's value at each frame, in seconds if `frame.isTime`, and as stored: they may repeat or fall. */
  times?: Float64Array;
  /** The names of a frame's lines, in order. */
  traces: string[];
  /** Along x, in each line. */
  points: number;
  /** Whether x and y are lengths in one unit, to be drawn at one scale. */
  equalScales: boolean;
  /** Of a `point`: its whole path, with a gap at each jump. */
  track?: { x: Float64Array; y: Float64Array };
  /** What somebody who looks at the graph should know, such as the origin of its times. */
  notes: string[];
}

export interface Line {
  name: string;
  /** Lines of one frame may share this array. */
  x: Float64Array;
  y: Float64Array;
  /** Whether x is finite and never falls. */
  sorted: boolean;
  /** Set on the values that were requested for the line of this index, which are best drawn dashed in its colour. */
  requestedFor?: number;
}

interface FrameBase {
  index: number;
  /** `times[index]`, or null for a graph without frames. */
  time: number | null;
  /** Of this frame's finite values; null if it has none. */
  xRange: Range | null;
  yRange: Range | null;
}

/** A `point` is one line of one point, which is NaN where the file has none. */
export interface LinesFrame extends FrameBase {
  kind: 'lines';
  lines: Line[];
}

export interface MapFrame<Values = Float32Array> extends FrameBase {
  kind: 'map';
  /** Indexed [y][x], with both axes rising, however the file stores them. */
  grid: { values: Values; x: Float64Array; y: Float64Array };
  /** Whether both axes are evenly spaced. */
  isEven: boolean;
  valueRange: Range | null;
  /** The flux on the magnetic axis and at the boundary in this frame, where the file has both. */
  plasma: { axis: number; boundary: number } | null;
}

export type GraphFrame<Values = Float32Array> = LinesFrame | MapFrame<Values>;

/** The file cannot give this graph, and asking again will not help. */
export class GraphError extends Error {
  override name = 'GraphError';
}

/** The file has nothing at a source's path. */
export class MissingSourceError extends GraphError {
  override name = 'MissingSourceError';
}

/** The server did not answer, which may pass. */
export class FetchError extends Error {
  override name = 'FetchError';
}
