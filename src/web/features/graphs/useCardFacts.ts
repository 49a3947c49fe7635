import { useAtomValue } from 'jotai';
import { useMemo } from 'react';
import type { Units } from '../../../graphs/data';
import type { Graph } from '../../../graphs/freeGraph';
import { useGraphDescriptions, type FileDescription } from '../graph-data';
import { timeUnitAtom, useCardView } from './atoms';
import { factsOf, type GraphFacts } from './facts';
import type { SelectedFile } from './files';

export interface CardFacts {
  described: FileDescription<SelectedFile>[];
  /** Null until some file has the graph. */
  facts: GraphFacts | null;
}

export function useCardFacts(graph: Graph, files: readonly SelectedFile[], enabled = true): CardFacts {
  const described = useGraphDescriptions(graph, files, { enabled });
  const [{ unit }] = useCardView(graph.id);
  const timeUnit = useAtomValue(timeUnitAtom);
  return useMemo(() => {
    const descriptions = described.flatMap(({ description }) => description ?? []);
    return { described, facts: factsOf(graph.id, descriptions, unit, timeUnit) };
  }, [graph.id, described, unit, timeUnit]);
}

/** Axes are converted as they are drawn. A map's values have no axis, so the reader converts those. */
export function unitsToRead({ value }: GraphFacts): Units {
  return value?.unit && value.scale !== 1 ? { value: value.unit } : {};
}
