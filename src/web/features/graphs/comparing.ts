// The first of two files minus the second, worked out in a worker.
import { transfer, type Remote } from 'comlink';
import type { CompareWorker } from '../../../../workers/compare';
import { framesAround, type Between, type Comparison } from '../../../graphs/compareFrames';
import type { GraphFrame, Units } from '../../../graphs/data';
import { guarded } from '../../ui/guardedWorker';
import { readFrame, type DescribedFile, type FileDescription } from '../graph-data';
import type { GraphFacts } from './facts';
import type { SelectedFile } from './files';

export type Pair = readonly DescribedFile<SelectedFile>[];

let worker: Remote<CompareWorker> | undefined;

export function compareWorker(): Remote<CompareWorker> {
  return (worker ??= guarded<CompareWorker>(
    new Worker(new URL('../../../../workers/compare.ts', import.meta.url), { type: 'module' }),
    'comparing',
  ));
}

/** The first two files, where both have the graph. A machine's fixed outlines are only overlaid. */
export function pairOf(facts: GraphFacts, described: readonly FileDescription<SelectedFile>[]): Pair | null {
  const pair = described
    .slice(0, 2)
    .flatMap(({ file, recipe, description }) => (recipe && description ? { file, recipe, description } : []));
  return pair.length < 2 || (facts.kind === 'outline' && !facts.track) ? null : pair;
}

export const pairName = ([first, second]: Pair): string => `${first.file.label} minus ${second.file.label}`;

function handOver(moment: Between<GraphFrame>): Between<GraphFrame> {
  const arrays = [moment.from, moment.to].flatMap((frame): (Float32Array | Float64Array)[] =>
    frame.kind === 'map' ? [frame.grid.values] : frame.lines.flatMap(({ x, y }) => [x, y]),
  );
  return transfer(moment, [...new Set(arrays.map(({ buffer }) => buffer))]);
}

/** Each file's frames round a slider's value. Null if one of them has no data there. */
export async function readMoments(
  workspaceId: string,
  pair: readonly DescribedFile[],
  time: number | undefined,
  units: Units = {},
): Promise<Between<GraphFrame>[] | null> {
  const places = pair.map(({ description }) => framesAround(description.times ?? [0], time ?? 0));
  if (places.includes(null)) return null;
  return Promise.all(
    pair.map(async ({ file, recipe }, i) => {
      const place = places[i]!;
      const from = await readFrame(workspaceId, file, recipe, place.from, units);
      const to = place.share === 0 ? from : await readFrame(workspaceId, file, recipe, place.to, units);
      return handOver({ from, to, share: place.share });
    }),
  );
}

/** `signal` names one line. Null if one of the files has no data at that time. */
export async function compareAt(
  workspaceId: string,
  pair: Pair,
  time: number | undefined,
  units: Units,
  signal: string | undefined,
): Promise<Comparison | null> {
  const moments = await readMoments(workspaceId, pair, time, units);
  return moments && compareWorker().compare(pair[0].description.kind, moments[0], moments[1], signal);
}
