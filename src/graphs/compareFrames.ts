// What differs between two files' frames of one graph, once both are brought to the same moment.
import { sum } from 'd3-array';
import { greatestDistance, type Point } from '../model/geometry/curves';
import type { Grid } from '../model/geometry/polylines';
import { blendOutlines } from './blendOutlines';
import { csvRow, mapSeries, seriesRows, type Cell } from './csv';
import type { GraphFrame, Line, LinesFrame, MapFrame, Range } from './data';
import {
  blendCurves,
  blendGrids,
  curveDifference,
  gridDifference,
  locate,
  spreadOf,
  type Curve,
  type Spread,
} from './differences';
import { brokenAtJumps } from './pointPath';
import type { GraphKind } from './template';

/** A moment `share` of the way from one frame to another. */
export interface Between<Frame> {
  from: Frame;
  to: Frame;
  share: number;
}

/** The frames on either side of a time; null outside them. A single frame holds at any time. */
export function framesAround(times: ArrayLike<number>, time: number): Between<number> | null {
  if (times.length === 1) return { from: 0, to: 0, share: 0 };
  const order = Array.from(times, (_, frame) => frame)
    .filter((frame) => Number.isFinite(times[frame]))
    .sort((a, b) => times[a] - times[b]);
  const place = locate(
    order.map((frame) => times[frame]),
    time,
  );
  return (
    place && { from: order[place.index], to: order[place.index + Math.ceil(place.share)], share: place.share }
  );
}

export type Comparison =
  | { kind: 'lines'; lines: { name: string; x: Float64Array; y: Float64Array }[]; spread: Spread }
  /** `bulk` holds nine tenths of the values: the rest lie in the coils, and would take all the colours. */
  | { kind: 'map'; grid: Grid; bulk: Range; spread: Spread; isReversed: boolean }
  | { kind: 'distance'; distance: number };

function linesAt({ from, to, share }: Between<LinesFrame>): (Curve & { name: string })[] {
  return from.lines.flatMap((line, i) =>
    line.requestedFor === undefined ? { name: line.name, ...blendCurves(line, to.lines[i], share) } : [],
  );
}

/**
 * For each of our lines, the index of theirs that is the same signal, or −1. Lines are paired by name. Files that
 * name them all differently are paired in order, if they have as many.
 */
export function partnersOf(ours: readonly string[], theirs: readonly string[]): number[] {
  const places = new Map(theirs.map((name, i) => [name, i]));
  const isInOrder = ours.length === theirs.length && !ours.some((name) => places.has(name));
  return ours.map((name, i) => (isInOrder ? i : (places.get(name) ?? -1)));
}

function compareLines(first: Between<LinesFrame>, second: Between<LinesFrame>, only?: string): Comparison {
  const [ours, theirs] = [linesAt(first), linesAt(second)];
  const partners = partnersOf(
    ours.map(({ name }) => name),
    theirs.map(({ name }) => name),
  );
  const lines = ours.flatMap((line, i) => {
    const other = theirs[partners[i]];
    const isWanted = other && (only === undefined || line.name === only || other.name === only);
    return isWanted ? { name: line.name, ...curveDifference(line, other) } : [];
  });
  return { kind: 'lines', lines, spread: spreadOf(lines.map(({ y }) => y)) };
}

function compareMaps(...both: Between<MapFrame>[]): Comparison {
  const [first, second] = both.map(({ from, to, share }) => blendGrids(from.grid, to.grid, share));
  // Conventions differ in the sign of ψ: IMAS 3 has the opposite of an output file's.
  const [ours, theirs] = both.map(({ from: { plasma } }) => (plasma ? plasma.boundary - plasma.axis : 0));
  const isReversed = ours * theirs < 0;
  const grid = gridDifference(
    first,
    isReversed ? { ...second, values: second.values.map((flux) => -flux) } : second,
  );
  const sorted = grid.values.filter(Number.isFinite).sort();
  const tail = Math.floor(0.05 * sorted.length);
  return {
    kind: 'map',
    grid,
    isReversed,
    bulk: [sorted[tail], sorted[sorted.length - 1 - tail]],
    spread: spreadOf([grid.values]),
  };
}

/** An X-point that changes ends was never between them. */
function isJump([r, z]: Point, [nextR, nextZ]: Point): boolean {
  return brokenAtJumps({ x: Float64Array.of(r, nextR), y: Float64Array.of(z, nextZ) }).x.some(Number.isNaN);
}

/** Of an outline or a single point. Where it appears, vanishes or jumps, the nearer frame holds. */
function pointsAt({ from, to, share }: Between<LinesFrame>): Point[] {
  const pointsOf = ({ x, y }: Line): Point[] =>
    Array.from(x, (r, i): Point => [r, y[i]]).filter(([r, z]) => Number.isFinite(r + z));
  const [before, after] = [from, to].map(({ lines }) => lines.flatMap(pointsOf));
  const fewest = Math.min(before.length, after.length);
  if (share === 0 || fewest === 0 || (fewest === 1 && isJump(before[0], after[0])))
    return share < 0.5 ? before : after;
  return blendOutlines(before, after, share);
}

function compareShapes(...both: Between<LinesFrame>[]): Comparison {
  const [first, second] = both.map(pointsAt);
  const haveBoth = first.length > 0 && second.length > 0;
  return {
    kind: 'distance',
    distance: haveBoth ? Math.max(greatestDistance(first, second), greatestDistance(second, first)) : NaN,
  };
}

/** First minus second; for curves and points in (R, Z), how far they lie apart at most. `only` names one line. */
export function compareFrames(
  kind: GraphKind,
  first: Between<GraphFrame>,
  second: Between<GraphFrame>,
  only?: string,
): Comparison {
  if (kind === 'map') return compareMaps(first as Between<MapFrame>, second as Between<MapFrame>);
  const [ours, theirs] = [first, second] as Between<LinesFrame>[];
  return kind === 'outline' || kind === 'point'
    ? compareShapes(ours, theirs)
    : compareLines(ours, theirs, only);
}

/** A comparison as rows of a table. Each begins with the `files` compared and, if the graph has frames, the `time`. */
export function comparisonRows(
  comparison: Comparison,
  files: string,
  time: Cell[],
): { rows: string[]; count: number } {
  if (comparison.kind === 'distance')
    return { rows: [csvRow([files, ...time, comparison.distance])], count: 1 };
  const series =
    comparison.kind === 'map'
      ? mapSeries(
          [comparison.isReversed ? `${files}, with its sign reversed` : files, ...time],
          comparison.grid,
        )
      : comparison.lines.map(({ name, x, y }) => ({ lead: [files, name, ...time], x, y }));
  return { rows: [...seriesRows(series)], count: sum(series, ({ x }) => x.length) };
}
