import { QueryObserver } from '@tanstack/react-query';
import { afterEach, expect, test, vi } from 'vitest';
import { refusal } from '../../contracts/errors';
import { queryClient } from './queryClient';
import { queryKeys } from './queryKeys';

afterEach(() => {
  vi.useRealTimers();
  queryClient.clear();
});

async function attemptTimes(status: number) {
  vi.useFakeTimers({ now: 0 });
  const times: number[] = [];
  new QueryObserver(queryClient, {
    queryKey: ['failing'],
    queryFn: () => {
      times.push(Date.now());
      return Promise.reject(refusal(status, 'any', 'No.'));
    },
  }).subscribe(() => {});
  await vi.advanceTimersByTimeAsync(120_000);
  return times;
}

test('a failed query is tried four more times, at doubling delays', async () => {
  expect(await attemptTimes(500)).toEqual([0, 1000, 3000, 7000, 15_000]);
});

test.each([400, 401, 403, 404])('a query that gets %i is not tried again', async (status) => {
  expect(await attemptTimes(status)).toEqual([0]);
});

test('a 403 has the workspace list read again', async () => {
  const queryFn = vi.fn(async () => []);
  const list = new QueryObserver(queryClient, { queryKey: queryKeys.workspaceList, queryFn });
  list.subscribe(() => {});
  await list.refetch();
  await attemptTimes(403);
  expect(queryFn).toHaveBeenCalledTimes(2);
});
