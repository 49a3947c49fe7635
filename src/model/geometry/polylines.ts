import type { Point } from './curves';

/** Values on a rectangular grid, indexed [y][x]. A value that is not finite is missing. */
export interface Grid {
  values: Float32Array;
  x: ArrayLike<number>;
  y: ArrayLike<number>;
}

/** Lines in flat arrays, which cross a worker boundary as transferables and reach the GPU as they are. */
export interface Polylines {
  /** x, y pairs. A closed line repeats its first point. */
  positions: Float32Array;
  /** The index of each line's first point, and then the number of points. */
  starts: Uint32Array;
}

export interface Isolines extends Polylines {
  /** For each line, the index of its level. They never fall. */
  levelIndices: Uint32Array;
}

/** One of a list of regions, each of which lies inside the one before. */
export interface Band {
  rings: Polylines;
  /** Red, green and blue, from 0 to 255. */
  colour: readonly number[];
}

/** Whole pixels, of which `scale` make a unit of length. */
export interface PixelBox {
  left: number;
  top: number;
  width: number;
  height: number;
  scale: number;
}

/** The contouring kernel keeps a node's band in a byte. */
export const MAX_LEVELS = 254;

/** A flux map's lines, in metres. */
export interface FluxLines {
  /** Surfaces that close round the magnetic axis. */
  closed: Polylines;
  /** All other isolines. */
  open: Polylines;
  /** The last closed surface, with its legs as far as the wall if the plasma is diverted. */
  separatrix: Polylines;
}

/** What it takes to draw an equilibrium. Fluxes share one unit. */
export interface FluxMap {
  /** On evenly spaced R and Z. */
  psi: Grid;
  psiAxis: number;
  psiSeparatrix: number;
  axis: Point;
  /** Those that lie inside the wall. If the plasma is diverted, the first sets its boundary. */
  xPoints: readonly Point[];
  diverted: boolean;
}

/** Each line's x, y pairs, as a view. */
export function eachLine({ positions, starts }: Polylines): Float32Array[] {
  return Array.from({ length: starts.length - 1 }, (_, line) =>
    positions.subarray(2 * starts[line], 2 * starts[line + 1]),
  );
}

export function joinLines(lines: readonly ArrayLike<number>[]): Polylines {
  const starts = new Uint32Array(lines.length + 1);
  lines.forEach((line, index) => (starts[index + 1] = starts[index] + line.length / 2));
  const positions = new Float32Array(2 * starts[lines.length]);
  lines.forEach((line, index) => positions.set(line, 2 * starts[index]));
  return { positions, starts };
}

export function evenlySpaced(first: number, last: number, count: number): Float64Array {
  return Float64Array.from({ length: count }, (_, i) => first + ((last - first) * i) / (count - 1));
}
