import { transfer, type Remote } from 'comlink';
import type { CompareWorker } from '../../../../workers/compare';
import { framesAround, type Between, type Comparison } from '../../../model/compareFrames';
import type { GraphFrame } from '../../../model/graphs/data';
import { guarded } from '../../ui/guardedWorker';
import type { Answer } from '../../ui/newest';
import { useNewest } from '../../ui/useNewest';
import { readFrame, type FileDescription } from '../graph-data';
import { useWorkspace } from '../workspaces';
import type { GraphFacts } from './facts';
import { unitsToRead } from './useCardFacts';

let worker: Remote<CompareWorker> | undefined;

function compareWorker(): Remote<CompareWorker> {
  return (worker ??= guarded<CompareWorker>(
    new Worker(new URL('../../../../workers/compare.ts', import.meta.url), { type: 'module' }),
    'comparing',
  ));
}

function handOver(moment: Between<GraphFrame>): Between<GraphFrame> {
  const arrays = [moment.from, moment.to].flatMap((frame): (Float32Array | Float64Array)[] =>
    frame.kind === 'map' ? [frame.grid.values] : frame.lines.flatMap(({ x, y }) => [x, y]),
  );
  return transfer(moment, [...new Set(arrays.map(({ buffer }) => buffer))]);
}

/** The first file minus the second at a slider's value. Null if one of them has no data there. */
export function useComparison(
  facts: GraphFacts,
  pair: readonly FileDescription[],
  time: number | undefined,
  trace: string | undefined,
): Answer<Comparison | null> {
  const workspaceId = useWorkspace().id;
  const units = unitsToRead(facts);
  const subject = [pair.map(({ file, recipe }) => [file.id, recipe]), units, trace];
  return useNewest({ subject, moment: time }, async () => {
    const places = pair.map(({ description }) => framesAround(description!.times ?? [0], time ?? 0));
    if (places.includes(null)) return null;
    const [first, second] = await Promise.all(
      pair.map(async ({ file, recipe }, i) => {
        const place = places[i]!;
        const from = await readFrame(workspaceId, file, recipe!, place.from, units);
        const to = place.share === 0 ? from : await readFrame(workspaceId, file, recipe!, place.to, units);
        return handOver({ from, to, share: place.share });
      }),
    );
    return compareWorker().compare(facts.kind, first, second, trace);
  });
}
