// How much each graph differs between the first file and the others.
import { greatest, max } from 'd3-array';
import { isEqual, uniq } from 'es-toolkit';
import type { Between } from '../../../graphs/compareFrames';
import type { GraphFrame, LinesFrame } from '../../../graphs/data';
import type { Graph } from '../../../graphs/freeGraph';
import { coversTime } from '../../../graphs/times';
import { isNetworkFailure } from '../../ui/newest';
import { describeFile, type DescribedFile } from '../graph-data';
import { compareWorker, readMoments } from './comparing';
import type { SelectedFile } from './files';

export interface Gap {
  /** As a share of the values' own size. */
  size: number;
  /** Where it is greatest, for a graph with a slider of time [s]. */
  time?: number;
}

/** A smaller share is rounding. */
export const SAME = 1e-9;
/** Frames are compared at these shares of the time that the files have in common. The last wins a tie. */
const SAMPLES = [1, 0.75, 0.5, 0.25];
/** What a shift is held against. A position's own size says nothing, since Z is often zero [m]. */
const LARGE_SHIFT = 0.25;

function sampledTimes([first, second]: readonly DescribedFile[]): (number | undefined)[] {
  const [ours, theirs] = [first.description.times, second.description.times];
  if (!ours || !theirs) return [ours?.[0] ?? theirs?.[0]];
  const common = ours.filter((time) => coversTime(theirs, time)).sort();
  return uniq(SAMPLES.map((share) => common[Math.floor(share * (common.length - 1))]));
}

function sizeOf(moments: readonly Between<GraphFrame>[]): number {
  const ends = moments.flatMap(({ from }) => (from.kind === 'map' ? from.valueRange : from.yRange) ?? []);
  return max(ends, Math.abs) || 1;
}

/** NaN where the files have no data in common. */
async function gapAt(
  workspaceId: string,
  pair: readonly DescribedFile[],
  time: number | undefined,
): Promise<number> {
  const moments = await readMoments(workspaceId, pair, time);
  if (!moments) return NaN;
  const { kind, times, y } = pair[0].description;
  const [first, second] = moments;
  // A machine's outline may have too many points to find distances between them.
  if (kind === 'outline' && !times)
    return Number(!isEqual((first.from as LinesFrame).lines, (second.from as LinesFrame).lines));
  const scale = kind !== 'map' && y.unit === 'm' ? LARGE_SHIFT : sizeOf(moments);
  const comparison = await compareWorker().compare(kind, first, second);
  return (comparison.kind === 'distance' ? comparison.distance : comparison.spread.rms) / scale;
}

/** Undefined unless two files have data in common. */
async function gapOf(
  workspaceId: string,
  graph: Graph,
  files: readonly SelectedFile[],
): Promise<Gap | undefined> {
  const described = await Promise.all(files.map((file) => describeFile(workspaceId, file, graph)));
  const [first, ...others] = described.filter((each) => each !== undefined);
  const gaps: Gap[] = [];
  for (const pair of others.map((other) => [first, other])) {
    for (const time of sampledTimes(pair)) {
      const size = await gapAt(workspaceId, pair, time);
      gaps.push({ size, time: first.description.frame?.isTime ? time : undefined });
    }
  }
  return greatest(gaps, ({ size }) => size);
}

/** By the graph's id, the greatest first. A graph that cannot be read is left out, and its card says why. */
export async function rankGraphs(
  workspaceId: string,
  graphs: readonly Graph[],
  files: readonly SelectedFile[],
  cancelled: AbortSignal,
): Promise<Map<string, Gap>> {
  const found: [string, Gap][] = [];
  for (const graph of graphs) {
    cancelled.throwIfAborted();
    const gap = await gapOf(workspaceId, graph, files).catch((error: Error) =>
      isNetworkFailure(error) ? Promise.reject(error) : undefined,
    );
    if (gap) found.push([graph.id, gap]);
  }
  return new Map(found.sort(([, one], [, other]) => other.size - one.size));
}
