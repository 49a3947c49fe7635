import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { currentUser, type User } from '../../contracts/auth';
import { readSite, type Site } from '../../contracts/site';
import { notify } from '../ui/toaster';
import { call, hasCode, hasStatus } from './client';
import { bindPageTo } from './otherTabs';
import { queryClient } from './queryClient';
import { queryKeys } from './queryKeys';

const FIVE_MINUTES = 5 * 60_000;

export const LAST_WORKSPACE_KEY = 'lastWorkspace';

let isReloading = false;

/** All that the page holds is another user's, and only loading it again is sure to leave none of that behind. */
function reloadForOtherUser(): void {
  if (!isReloading) location.reload();
  isReloading = true;
}

/** Call it when somebody has logged in, in this tab or another. False while the page is still somebody else's. */
export function welcome(user: User): boolean {
  if (!bindPageTo(user.id)) {
    reloadForOtherUser();
    return false;
  }
  if (queryClient.getQueryData(queryKeys.user) === null) {
    // What was read before was read as a visitor.
    queryClient.removeQueries({ type: 'inactive' });
    void queryClient.invalidateQueries({ queryKey: queryKeys.site });
  }
  return true;
}

async function readUser(): Promise<User | null> {
  try {
    const user = await call(currentUser, {});
    welcome(user);
    if (history.state?.wasOtherUser) {
      history.replaceState({ ...history.state, wasOtherUser: false }, '');
      notify('info', `You are now logged in as ${user.email}`, 'The account was changed in another tab.');
    }
    return user;
  } catch (error) {
    if (hasStatus(error, 403)) return null;
    if (hasCode(error, 'other_user') && !isReloading) {
      history.replaceState({ ...history.state, wasOtherUser: true }, '');
      reloadForOtherUser();
    }
    throw error;
  }
}

/** Its data is null for an anonymous visitor. */
export function useUserQuery(): UseQueryResult<User | null> {
  return useQuery({ queryKey: queryKeys.user, queryFn: readUser, staleTime: FIVE_MINUTES });
}

export function useUser(): User | undefined {
  return useUserQuery().data ?? undefined;
}

export function useSite(): Site | undefined {
  return useQuery({ queryKey: queryKeys.site, queryFn: () => call(readSite, {}), staleTime: FIVE_MINUTES })
    .data;
}
