import { queryClient } from '../../api/queryClient';
import { mappingsQuery, TEMPLATES_QUERY } from './queries';
import { prepareReader } from './readerWorker';

/** For when a file is about to be opened: starts at once what the Graphs page would ask for one after the other. */
export function prepareFile(workspaceId: string, fileId: string): void {
  prepareReader();
  void queryClient.prefetchQuery(TEMPLATES_QUERY);
  void queryClient.prefetchQuery(mappingsQuery(workspaceId, fileId));
}
