import { queryOptions } from '@tanstack/react-query';
import { queryClient } from '../../api/queryClient';
import { listDrafts, type DraftOwner, type ListedDraft } from './savedDraft';

const KEY = 'simulation drafts';

export const draftsQuery = (owner: DraftOwner): ReturnType<typeof queryOptions<ListedDraft[]>> =>
  queryOptions<ListedDraft[]>({
    queryKey: [KEY, owner.userId, owner.workspaceId],
    queryFn: () => listDrafts(owner),
    // Another tab may have changed them, which no request tells of.
    refetchOnWindowFocus: true,
    gcTime: 0,
  });

export const refreshDrafts = (): Promise<void> => queryClient.invalidateQueries({ queryKey: [KEY] });
