import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useState } from 'react';

const RETRIES = 4;

export const isNetworkFailure = (error: Error): boolean => error.name === 'FetchError';

/**
 * The result of `read` for the newest `key`. One read runs at a time and the last result stays meanwhile, so slow
 * reading skips frames rather than falling behind. No other result is kept.
 */
export function useNewest<Result>(key: unknown[], read: () => Promise<Result>): UseQueryResult<Result> {
  const wish = JSON.stringify(key);
  const [asked, ask] = useState({ wish, read });
  const query = useQuery({
    queryKey: ['newest frames', asked.wish],
    queryFn: asked.read,
    placeholderData: keepPreviousData,
    structuralSharing: false,
    staleTime: Infinity,
    gcTime: 0,
    retry: (failures, error) => failures < RETRIES && isNetworkFailure(error),
  });
  if (!query.isFetching && asked.wish !== wish) ask({ wish, read });
  return query;
}
