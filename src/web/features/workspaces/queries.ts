import {
  queryOptions,
  useQueries,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useEffect } from 'react';
import type { ReplyOf } from '../../../contracts/contract';
import { listWorkspaces, readWorkspace, type Workspace } from '../../../contracts/workspaces';
import { recentPublicWorkspaces } from '../../../model/platform/preferences';
import { call, hasStatus } from '../../api/client';
import { queryClient } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';
import { useUser } from '../../api/session';
import { usePreference } from '../preferences';

const FRESH_MS = 3000;

type WorkspaceList = ReplyOf<typeof listWorkspaces>;

export function isOutOfReach(error: unknown): boolean {
  return hasStatus(error, 403, 404);
}

function workspaceQuery(id: string): UseQueryOptions<Workspace, Error, Workspace, string[]> {
  return queryOptions({
    queryKey: queryKeys.workspace(id),
    queryFn: () => call(readWorkspace, { params: { workspaceId: id } }),
    staleTime: FRESH_MS,
  });
}

export function useWorkspaceQuery(id: string | undefined): UseQueryResult<Workspace> {
  return useQuery({
    ...workspaceQuery(id ?? ''),
    enabled: id !== undefined,
    // The list has it already, so switching shows no loader.
    placeholderData: () =>
      queryClient.getQueryData<WorkspaceList>(queryKeys.workspaceList)?.all.find((each) => each.id === id),
  });
}

/** For a dialog, which must not start from what the page read a while ago. */
export function useFreshWorkspace(id: string): UseQueryResult<Workspace> {
  return useQuery({ ...workspaceQuery(id), refetchOnMount: 'always' });
}

/** The public workspaces opened lately. One that has gone or turned private is dropped without a word. */
function useRecentWorkspaces(): { workspaces: Workspace[]; isPending: boolean } {
  const { value: recent, update, isPending } = usePreference(recentPublicWorkspaces);
  const results = useQueries({ queries: recent.map(({ id }) => workspaceQuery(id)) });
  const goneIds = recent
    .flatMap(({ id }, index) =>
      isOutOfReach(results[index].error) && !results[index].isFetching ? [id] : [],
    )
    .join();
  const otherError = results.find(({ error }) => error && !isOutOfReach(error))?.error;

  useEffect(() => {
    if (goneIds) update((entries) => entries.filter(({ id }) => !goneIds.split(',').includes(id)));
  }, [goneIds, update]);
  useEffect(() => {
    if (otherError) console.error('A recent public workspace could not be read.', otherError);
  }, [otherError]);

  return {
    workspaces: results
      .flatMap(({ data, error }) => (data?.role === null && !isOutOfReach(error) ? [data] : []))
      .toSorted((a, b) => b.created_at.localeCompare(a.created_at)),
    isPending: isPending || results.some((result) => result.isPending && result.failureCount === 0),
  };
}

export interface Workspaces extends Omit<WorkspaceList, 'all'> {
  /** The query behind `own` and `guest`. */
  list: UseQueryResult<WorkspaceList>;
  isSettled: boolean;
}

export function useWorkspaces(): Workspaces {
  const user = useUser();
  const list = useQuery({
    queryKey: queryKeys.workspaceList,
    queryFn: () => call(listWorkspaces, {}),
    staleTime: FRESH_MS,
    enabled: user !== undefined,
  });
  const recent = useRecentWorkspaces();
  const { own = [], guest = [] } = (user && list.data) ?? {};
  return { own, guest, public: recent.workspaces, list, isSettled: !list.isFetching && !recent.isPending };
}

/** Shows a workspace as the server has just returned it. */
export async function acceptWorkspace(workspace: Workspace): Promise<void> {
  queryClient.setQueryData(queryKeys.workspace(workspace.id), workspace);
  await queryClient.invalidateQueries({ queryKey: queryKeys.workspaceList });
}
