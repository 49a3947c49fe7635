import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { currentUser, type User } from '../../model/api/auth';
import { readSite, type Site } from '../../model/api/site';
import { call, hasStatus } from './client';
import { queryKeys } from './queryKeys';

const FIVE_MINUTES = 5 * 60_000;

/** Its data is null for an anonymous visitor. */
export function useUserQuery(): UseQueryResult<User | null> {
  return useQuery({
    queryKey: queryKeys.user,
    queryFn: () =>
      call(currentUser, {}).catch((error: unknown) => (hasStatus(error, 403) ? null : Promise.reject(error))),
    staleTime: FIVE_MINUTES,
  });
}

export function useUser(): User | undefined {
  return useUserQuery().data ?? undefined;
}

export function useSite(): Site | undefined {
  return useQuery({ queryKey: queryKeys.site, queryFn: () => call(readSite, {}), staleTime: FIVE_MINUTES })
    .data;
}
