import { omit, uniqBy } from 'es-toolkit';
import { useAtom } from 'jotai';
import { useMemo } from 'react';
import { FreeGraph } from '../../../graphs/freeGraph';
import { graphLayoutSettings, type GraphLayout } from '../../../graphs/graphSettings';
import { parseJson } from '../../../model/text/json';
import { notify } from '../../ui/toaster';
import { usePreference } from '../preferences';
import { useWorkspace } from '../workspaces';
import { linkedFreeGraphsAtom } from './atoms';
import { withHidden } from './graphList';

const MOST_FREE_GRAPHS = 50;

export interface FreeGraphs {
  /** Those kept in this workspace, and those that came with the link. */
  graphs: readonly FreeGraph[];
  keptIds: readonly string[];
  keep(graph: FreeGraph): boolean;
  remove(id: string): void;
}

const readAll = (values: readonly unknown[] = []): FreeGraph[] =>
  values.flatMap((value) => FreeGraph.safeParse(value).data ?? []);
const hasId = (value: unknown, id: string): boolean => FreeGraph.safeParse(value).data?.id === id;

export function useFreeGraphs(): FreeGraphs {
  const workspaceId = useWorkspace().id;
  const { value, update } = usePreference(graphLayoutSettings);
  const stored = value.freeGraphs[workspaceId];
  const [linked, setLinked] = useAtom(linkedFreeGraphsAtom);

  return useMemo((): FreeGraphs => {
    const kept = readAll(stored);
    const graphs = uniqBy([...readAll(linked.map(parseJson)), ...kept], ({ id }) => id).slice(
      0,
      MOST_FREE_GRAPHS,
    );
    const unlink = (id: string): void => setLinked(linked.filter((text) => !hasId(parseJson(text), id)));
    const storedWithout = ({ freeGraphs }: GraphLayout, id: string): unknown[] =>
      (freeGraphs[workspaceId] ?? []).filter((each) => !hasId(each, id));
    return {
      graphs,
      keptIds: kept.map(({ id }) => id),
      keep(graph) {
        if (!graphs.some(({ id }) => id === graph.id) && graphs.length >= MOST_FREE_GRAPHS) {
          notify(
            'error',
            `A workspace keeps at most ${MOST_FREE_GRAPHS} of your free graphs`,
            'Remove one first.',
          );
          return false;
        }
        update((layout) => ({
          ...withHidden(layout, [graph.id], false),
          freeGraphs: { ...layout.freeGraphs, [workspaceId]: [graph, ...storedWithout(layout, graph.id)] },
        }));
        unlink(graph.id);
        return true;
      },
      remove(id) {
        update((layout) => ({
          ...withHidden(layout, [id], false),
          graphOrder: omit(layout.graphOrder, [id]),
          freeGraphs: { ...layout.freeGraphs, [workspaceId]: storedWithout(layout, id) },
        }));
        unlink(id);
      },
    };
  }, [stored, linked, workspaceId, update, setLinked]);
}
