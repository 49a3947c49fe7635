import { useQueries, type UseQueryOptions } from '@tanstack/react-query';
import type { GraphDescription, Recipe, Units } from '../../../graphs/data';
import { isFreeGraph, type Graph } from '../../../graphs/freeGraph';
import { queryClient } from '../../api/queryClient';
import { useWorkspace } from '../workspaces';
import { mappingsQuery, recipeOf, type GraphFile } from './queries';
import { readerOf, retryDelay, shouldRetry } from './readers';
import { useSameItems } from './useSameItems';

export interface DescribeOptions {
  /** Every file is converted to these. Each axis's choices are in its description. */
  units?: Units;
  /** False reads nothing, as for a card that is out of sight. What has been read stays. */
  enabled?: boolean;
}

export interface FileDescription<File extends GraphFile = GraphFile> {
  file: File;
  status: 'loading' | 'unmapped' | 'failed' | 'ready';
  recipe?: Recipe;
  description?: GraphDescription;
  /** Its message names the cause, and is fit to show. */
  error?: Error;
  /** How often in a row the server has not answered, for "retrying... #n". */
  retries: number;
  /** Tries again after a failure. */
  retry(): void;
}

/** A file that has the graph. */
export type DescribedFile<File extends GraphFile = GraphFile> = Required<
  Pick<FileDescription<File>, 'file' | 'recipe' | 'description'>
>;

/** A free graph is drawn for the files that have its datasets, so it is no failure that one has not. */
export const lacksSource = (error: Error | null | undefined): boolean => error?.name === 'MissingSourceError';

export function descriptionQuery(
  workspaceId: string,
  file: GraphFile,
  recipe: Recipe | undefined,
  units: Units = {},
): UseQueryOptions<GraphDescription> {
  return {
    queryKey: ['graph description', file.id, recipe, units],
    queryFn: () => readerOf(workspaceId, file).ask('describe', recipe!, units),
    // A stored file never changes.
    staleTime: Infinity,
    gcTime: 60_000,
    structuralSharing: false,
    retry: shouldRetry,
    retryDelay,
  };
}

/** Outside React. Undefined if the file is not mapped to the graph. */
export async function describeFile(
  workspaceId: string,
  file: GraphFile,
  graph: Graph,
): Promise<DescribedFile | undefined> {
  const recipe = recipeOf(graph, await queryClient.fetchQuery(mappingsQuery(workspaceId, file.id)));
  if (!recipe) return undefined;
  return {
    file,
    recipe,
    description: await queryClient.fetchQuery(descriptionQuery(workspaceId, file, recipe)),
  };
}

/** What each file has for a graph: axes, units, times and names. The list stays the same until one of them changes. */
export function useGraphDescriptions<File extends GraphFile>(
  graph: Graph,
  files: readonly File[],
  { units = {}, enabled = true }: DescribeOptions = {},
): FileDescription<File>[] {
  const workspaceId = useWorkspace().id;
  const isFree = isFreeGraph(graph);
  const mappings = useQueries({
    queries: files.map(({ id }) => ({ ...mappingsQuery(workspaceId, id), enabled: !isFree })),
  });
  const recipes = mappings.map(({ data }) => recipeOf(graph, data));
  const descriptions = useQueries({
    queries: files.map((file, i) => ({
      ...descriptionQuery(workspaceId, file, recipes[i], units),
      enabled: enabled && recipes[i] !== undefined,
    })),
  });

  return useSameItems(
    files.map((file, i): FileDescription<File> => {
      const [recipe, description] = [recipes[i], descriptions[i].data];
      const query = recipe ? descriptions[i] : mappings[i];
      const error = (!query.isFetching && !query.data && query.error) || undefined;
      const isUnmapped = isFree ? lacksSource(query.error) : !recipe && mappings[i].data !== undefined;
      const status = description ? 'ready' : isUnmapped ? 'unmapped' : error ? 'failed' : 'loading';
      const retries = status === 'loading' ? query.failureCount : 0;
      return { file, status, recipe, description, error, retries, retry: () => void query.refetch() };
    }),
    ({ file, status, description, error, retries }) => [
      JSON.stringify(file),
      status,
      description,
      error,
      retries,
    ],
  );
}
