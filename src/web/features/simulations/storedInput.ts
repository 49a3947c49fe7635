import { queryClient } from '../../api/queryClient';
import { fetchSimulationJson } from '../simulation-requests';

/** An input never changes, but it is too large to keep for long. */
export const BRIEFLY_KEPT = { staleTime: Infinity, gcTime: 10_000 };

export const jsonOf = (workspaceId: string, id: string): Promise<Blob> =>
  queryClient.fetchQuery({
    queryKey: ['simulation json', id],
    queryFn: () => fetchSimulationJson(workspaceId, id),
    retry: false,
    ...BRIEFLY_KEPT,
  });
