import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { sumBy } from 'es-toolkit';
import { useAtomValue, useStore } from 'jotai';
import { useEffect } from 'react';
import { isFreeGraph, type Graph } from '../../../graphs/freeGraph';
import { graphLayoutSettings } from '../../../graphs/graphSettings';
import { queryKeys } from '../../api/queryKeys';
import { usePreference } from '../preferences';
import { useWorkspace } from '../workspaces';
import { differsFirstAtom, isComparingAtom } from './atoms';
import { seekAtom, sharedTimeAtom } from './clocks';
import type { SelectedFile } from './files';
import { rankGraphs, SAME, type Gap } from './rankGraphs';
import { SHARED_CLOCK } from './view';

export type Ranking = ReadonlyMap<string, Gap>;

/** Ranking reads every trace, so larger files wait to be asked [bytes, together]. */
const QUICKLY_RANKED = 100e6;

/** Unless the view says, it is so for an overlay of runs, whose first graphs and first moment are mostly the same. */
export function useDiffersFirst(files: readonly SelectedFile[]): boolean {
  const [chosen, isComparing] = [useAtomValue(differsFirstAtom), useAtomValue(isComparingAtom)];
  const hasOwnOrder = Object.keys(usePreference(graphLayoutSettings).value.graphOrder).length > 0;
  const areRuns = files.every(({ file_source }) => file_source === 'simulated');
  const areSmall = sumBy(files, ({ original_size }) => original_size) <= QUICKLY_RANKED;
  return files.length > 1 && (chosen ?? (areRuns && areSmall && !isComparing && !hasOwnOrder));
}

/** Ranks the catalogue's graphs. If no time is chosen yet, it goes to where they differ most. */
export function useRanking(
  graphs: readonly Graph[],
  files: readonly SelectedFile[],
  enabled: boolean,
): UseQueryResult<Ranking> {
  const workspaceId = useWorkspace().id;
  const templates = graphs.filter((graph) => !isFreeGraph(graph));
  const query = useQuery({
    // Under the files' key, since saving a mapping changes it.
    queryKey: [...queryKeys.files(workspaceId), 'ranking', files.map(({ id }) => id)],
    queryFn: ({ signal }) => rankGraphs(workspaceId, templates, files, signal),
    enabled,
    staleTime: Infinity,
    structuralSharing: false,
    // Each description has been retried already.
    retry: false,
  });

  const store = useStore();
  const gaps = enabled && query.data ? [...query.data.values()] : [];
  const time = gaps.find((gap) => gap.size > SAME && gap.time !== undefined)?.time;
  useEffect(() => {
    if (time !== undefined && store.get(sharedTimeAtom) === undefined)
      store.set(seekAtom, SHARED_CLOCK, time);
  }, [store, time]);
  return query;
}

/** Free graphs, then those that differ, those that could not be compared, and those that are the same. */
export function inRankedOrder(graphs: readonly Graph[], ranking: Ranking): Graph[] {
  const weight = (graph: Graph): number => {
    const size = isFreeGraph(graph) ? Number.MAX_VALUE : (ranking.get(graph.id)?.size ?? SAME);
    return size < SAME ? 0 : size;
  };
  return graphs.toSorted((one, other) => weight(other) - weight(one));
}

export function rankingText(graphs: readonly Graph[], ranking: Ranking): string {
  const sizes = graphs.flatMap(({ id }) => ranking.get(id)?.size ?? []);
  const same = sizes.filter((size) => size <= SAME).length;
  if (sizes.length === 0) return 'The files have no data in common to compare.';
  if (same === sizes.length) return 'No graph differs at the times that the files have in common.';
  return `The graphs that differ most come first.${same > 0 ? ` No difference was found in the last ${same}.` : ''}`;
}
