import {
  defaultScheduler,
  MutationCache,
  notifyManager,
  QueryCache,
  QueryClient,
  type QueryKey,
} from '@tanstack/react-query';
import { showError } from '../ui/toaster';
import { hasCode, hasStatus } from './client';
import { queryKeys } from './queryKeys';

declare module '@tanstack/react-query' {
  interface Register {
    /** `showsOwnError` keeps the toast away from a mutation whose form has a place for the message. */
    mutationMeta: { showsOwnError?: boolean };
  }
}

// The default timer gathers many replies into one render. But what a click began must show as pending at once, or a
// double click's second half overtakes that timer and begins it again.
notifyManager.setScheduler((notify) =>
  globalThis.event?.type === 'click' ? queueMicrotask(notify) : defaultScheduler(notify),
);

export function retryUpTo(retries: number): (failures: number, error: Error) => boolean {
  return (failures, error) => failures < retries && !hasStatus(error, 400, 401, 403, 404, 409);
}

/** A refusal suggests that a role or the session has changed, so what the page believes is read again. */
function refreshAccess(error: unknown, failedKey?: QueryKey): void {
  const isSessionOver = hasCode(error, 'not_authenticated') || hasCode(error, 'other_user');
  if (isSessionOver && failedKey?.[0] !== queryKeys.user[0])
    void queryClient.invalidateQueries({ queryKey: queryKeys.user });
  if (!hasStatus(error, 403, 404)) return;
  // Reading again what has just failed would never end.
  if (failedKey?.[0] !== queryKeys.workspaces[0])
    void queryClient.invalidateQueries({ queryKey: queryKeys.workspaces });
  else if (failedKey[1] !== queryKeys.workspaceList[1])
    void queryClient.invalidateQueries({ queryKey: queryKeys.workspaceList });
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: (error, query) => refreshAccess(error, query.queryKey) }),
  mutationCache: new MutationCache({
    onError(error, _variables, _context, mutation) {
      if (!mutation.meta?.showsOwnError) showError(error);
      refreshAccess(error);
    },
  }),
  defaultOptions: {
    queries: {
      retry: retryUpTo(4),
      retryDelay: (attempt) => Math.min(1000 * 2 ** attempt, 30_000),
      refetchOnWindowFocus: false,
      refetchOnMount: true,
      refetchOnReconnect: true,
      // A server on the same machine answers even when the browser thinks itself offline.
      networkMode: 'always',
    },
    mutations: { retry: false, networkMode: 'always' },
  },
});
