// The Graphs page would ask for these things one after the other, and only once it has been drawn.
import { queryClient } from '../../api/queryClient';
import { renderWorker } from '../plots';
import { fileQuery, mappingsQuery, TEMPLATES_QUERY, type GraphFile } from './queries';
import { readFrame } from './readFrame';
import { descriptionQuery } from './useGraphDescriptions';

/** For when a file is likely to be opened. */
export function prepareFile(workspaceId: string, { id }: GraphFile): void {
  renderWorker();
  void queryClient.prefetchQuery(TEMPLATES_QUERY);
  // The pointer, the focus and the click each come here, and the page asks again as it opens.
  void queryClient.prefetchQuery({ ...fileQuery(workspaceId, id), staleTime: Infinity });
  void queryClient.prefetchQuery(mappingsQuery(workspaceId, id));
}

/** For when it is being opened: its reader looks at one graph, which loads what all of them need. */
export async function beginReading(workspaceId: string, file: GraphFile): Promise<void> {
  prepareFile(workspaceId, file);
  const [first] = Object.entries(await queryClient.fetchQuery(mappingsQuery(workspaceId, file.id)));
  if (!first) return;
  const recipe = { template: first[0], mapping: first[1] };
  const { kind } = await queryClient.fetchQuery(descriptionQuery(workspaceId, file, recipe));
  if (kind === 'map') await readFrame(workspaceId, file, recipe);
}
