import { useQuery, type QueryClient, type UseQueryOptions, type UseQueryResult } from '@tanstack/react-query';
import { readFile, type StoredFile } from '../../../contracts/files';
import { listGraphTemplates, listMappingOffers, listMappings } from '../../../contracts/graphs';
import type { Recipe } from '../../../graphs/data';
import { isFreeGraph, type Graph } from '../../../graphs/freeGraph';
import type { FileMappings, MappingOffer } from '../../../graphs/mapping';
import type { GraphTemplate } from '../../../graphs/template';
import { call, hasStatus } from '../../api/client';
import { queryKeys } from '../../api/queryKeys';

const TEMPLATES_STALE_MS = 30 * 60_000;

/** What is needed of a file to read it. */
export type GraphFile = Pick<StoredFile, 'id' | 'original_name' | 'original_size'>;

/** `label` is its name, told apart from others that have the same. */
export type LabelledFile = GraphFile & { label: string };

export const TEMPLATES_QUERY: UseQueryOptions<GraphTemplate[]> = {
  queryKey: ['graph templates'],
  queryFn: ({ signal }) => call(listGraphTemplates, { signal }),
  staleTime: TEMPLATES_STALE_MS,
};

/** In the order of their groups, and then in their own. */
export function useGraphTemplates(): UseQueryResult<GraphTemplate[]> {
  return useQuery({
    ...TEMPLATES_QUERY,
    select: (templates) => templates.filter(({ group }) => !group.hidden),
  });
}

/** Null if the workspace holds no such file. */
export function fileQuery(workspaceId: string, fileId: string): UseQueryOptions<StoredFile | null> {
  return {
    queryKey: [...queryKeys.files(workspaceId), 'selected', fileId],
    queryFn: () =>
      call(readFile, { params: { workspaceId, fileId } }).catch((failure: unknown) =>
        hasStatus(failure, 404) ? null : Promise.reject(failure),
      ),
  };
}

/** Under the key of the workspace's files, since saving a mapping changes those too. */
export function mappingsQuery(workspaceId: string, fileId: string): UseQueryOptions<FileMappings> {
  return {
    queryKey: [...queryKeys.files(workspaceId), 'mappings', fileId],
    queryFn: () => call(listMappings, { params: { workspaceId, fileId } }),
    // Each card asks as it mounts.
    staleTime: 30_000,
  };
}

/** Undefined if the file is not mapped to the graph. */
export function recipeOf(graph: Graph, mappings: FileMappings | undefined): Recipe | undefined {
  if (isFreeGraph(graph)) return { free: graph };
  const mapping = mappings?.[graph.id];
  return mapping && { template: graph.id, mapping };
}

export function offersQuery(workspaceId: string, fileId: string): UseQueryOptions<MappingOffer[]> {
  return {
    queryKey: [...queryKeys.files(workspaceId), 'mapping offers', fileId],
    queryFn: ({ signal }) => call(listMappingOffers, { params: { workspaceId, fileId }, signal }),
    // The page is whole without them.
    retry: false,
  };
}

/** Resolves once the cards have their new mappings; the rest follows. */
export function refreshFiles(client: QueryClient, workspaceId: string): Promise<void> {
  void client.invalidateQueries({ queryKey: queryKeys.files(workspaceId) });
  return client.refetchQueries(
    { queryKey: [...queryKeys.files(workspaceId), 'mappings'], type: 'active' },
    { cancelRefetch: false },
  );
}
