// The part of a grid that a plot shows, with its nodes in rising order whatever order they came in.
import { bisectLeft, bisectRight, range } from 'd3-array';
import type { Grid } from '../model/geometry/polylines';
import type { PlotArea, Range } from './description';

/** Some of the nodes along one axis. */
export interface Nodes {
  indices: number[];
  /** Rising. */
  at: number[];
}

export type Window = Record<'x' | 'y', Nodes>;

/** Those that have a place on the axis. */
export function orderedNodes(axis: ArrayLike<number>, isLog = false): Nodes {
  const indices: number[] = [];
  let isRising = true;
  for (let i = 0, last = -Infinity; i < axis.length; i++) {
    if (!Number.isFinite(axis[i]) || (isLog && axis[i] <= 0)) continue;
    isRising &&= axis[i] >= last;
    last = axis[i];
    indices.push(i);
  }
  if (!isRising) indices.sort((a, b) => axis[a] - axis[b]);
  return { indices, at: indices.map((i) => axis[i]) };
}

export function pickNodes({ indices, at }: Nodes, kept: readonly number[]): Nodes {
  return { indices: kept.map((i) => indices[i]), at: kept.map((i) => at[i]) };
}

/** Null if none of the grid's cells is in view. */
export function windowOf(grid: Grid, area: PlotArea): Window | null {
  const crop = (nodes: Nodes, [low, high]: Range): Nodes =>
    pickNodes(
      nodes,
      range(
        Math.max(0, bisectRight(nodes.at, low) - 1),
        Math.min(nodes.at.length, bisectLeft(nodes.at, high) + 1),
      ),
    );
  const x = crop(orderedNodes(grid.x, area.logX), area.x);
  const y = crop(orderedNodes(grid.y, area.logY), area.y);
  return x.at.length > 1 && y.at.length > 1 ? { x, y } : null;
}

/** Every second node, and the last. */
export function halve({ x, y }: Window): Window {
  const thin = (nodes: Nodes): Nodes =>
    pickNodes(nodes, [...range(0, nodes.at.length - 1, 2), nodes.at.length - 1]);
  return { x: thin(x), y: thin(y) };
}

/** The window's values, by rows. */
export function gather(grid: Grid, { x, y }: Window): Float32Array {
  const [columns, width] = [grid.x.length, x.indices.length];
  const isRun = ({ indices }: Nodes): boolean => indices.every((index, i) => index === indices[0] + i);
  const isRowRun = isRun(x);
  if (isRowRun && isRun(y) && width * y.indices.length === grid.values.length) return grid.values;
  const values = new Float32Array(width * y.indices.length);
  y.indices.forEach((row, j) => {
    const source = grid.values.subarray(row * columns);
    if (isRowRun) values.set(source.subarray(x.indices[0], x.indices[0] + width), j * width);
    else for (let i = 0; i < width; i++) values[j * width + i] = source[x.indices[i]];
  });
  return values;
}

/** About how many points the isolines in a window have, from `probes` lines each way. Noise can make it millions. */
export function estimateCrossings(
  grid: Grid,
  { x, y }: Window,
  levels: readonly number[],
  probes: number,
): number {
  const count = (lines: Nodes, lineStride: number, along: Nodes, stride: number): number => {
    const every = Math.ceil(lines.at.length / probes);
    let crossings = 0;
    for (let line = every >> 1; line < lines.at.length; line += every) {
      let band = 0;
      for (const index of along.indices) {
        const value = grid.values[lines.indices[line] * lineStride + index * stride];
        for (; band > 0 && !(value >= levels[band - 1]); band--) crossings++;
        for (; band < levels.length && value >= levels[band]; band++) crossings++;
      }
    }
    return crossings * every;
  };
  return count(y, grid.x.length, x, 1) + count(x, 1, y, grid.x.length);
}

/** A value's place among nodes, as the index of its cell plus its share of it; NaN beyond them. */
export function placeAmong({ at }: Nodes, value: number): number {
  if (at.length < 2 || !(value >= at[0] && value <= at.at(-1)!)) return NaN;
  const cell = Math.min(at.length - 2, bisectRight(at, value) - 1);
  return cell + ((value - at[cell]) / (at[cell + 1] - at[cell]) || 0);
}
