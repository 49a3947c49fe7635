import { queryOptions } from '@tanstack/react-query';
import { chunk } from 'es-toolkit';
import {
  createScan,
  listScans,
  POINTS_AT_ONCE,
  readScanPoints,
  readStoredScan,
  storeScanPoints,
  type ScanSummary,
} from '../../../contracts/scans';
import { readScan, type PointSummary } from '../../../formats/scan';
import type { ScanJob } from '../../../formats/scan/job';
import { call } from '../../api/client';
import { queryClient } from '../../api/queryClient';

export type Options<T> = ReturnType<typeof queryOptions<T>>;
export type ScanResults = ScanSummary & { points: PointSummary[] };

/** While the server has a scan [ms]. */
const POLLING = { list: 2000, points: 1000 };

export const NEEDS_WRITE_ACCESS = 'Only the owner and editors can save, submit or delete scans.';

export const scanAddress = (workspaceId: string, id?: string): string =>
  `/app/${workspaceId}/scans${id ? `/${id}` : ''}`;

export const scansQuery = (workspaceId: string): Options<ScanSummary[]> =>
  queryOptions<ScanSummary[]>({
    queryKey: ['scans', workspaceId, 'list'],
    queryFn: ({ signal }) => call(listScans, { params: { workspaceId }, signal }),
    refetchInterval: ({ state }) =>
      state.data?.some(({ status }) => status === 'running') ? POLLING.list : false,
  });

export const refreshScans = (workspaceId: string): Promise<void> =>
  queryClient.invalidateQueries({ queryKey: ['scans', workspaceId] });

/** It never changes. */
export const jobQuery = (workspaceId: string, scanId: string): Options<ScanJob> =>
  queryOptions<ScanJob>({
    queryKey: ['scan job', workspaceId, scanId],
    async queryFn({ signal }) {
      const { job } = await call(readStoredScan, { params: { workspaceId, scanId }, signal });
      return { ...job, scan: readScan(job.scan) };
    },
    staleTime: 'static',
    structuralSharing: false,
  });

/** Each reading adds the results that have come since the last. */
export const resultsQuery = (workspaceId: string, scanId: string): Options<ScanResults> =>
  queryOptions<ScanResults>({
    queryKey: ['scans', workspaceId, 'results', scanId],
    async queryFn({ signal, queryKey }) {
      const known = queryClient.getQueryData<ScanResults>(queryKey)?.points ?? [];
      const news = await call(readScanPoints, {
        params: { workspaceId, scanId },
        query: { after: known.length },
        signal,
      });
      return { ...news, points: news.points.length > 0 ? [...known, ...news.points] : known };
    },
    refetchInterval: ({ state: { data, error } }) =>
      !data || error
        ? false
        : data.points.length < data.finished
          ? 1
          : data.status === 'running' && POLLING.points,
    structuralSharing: false,
  });

export async function storeScan(
  workspaceId: string,
  { scan, weights }: Omit<ScanJob, 'machine'>,
  submit: boolean,
): Promise<string> {
  const { id } = await call(createScan, { params: { workspaceId }, body: { scan, submit, qlknn: weights } });
  void refreshScans(workspaceId);
  return id;
}

export async function storePoints(
  workspaceId: string,
  scanId: string,
  all: readonly PointSummary[],
): Promise<void> {
  for (const points of chunk(all, POINTS_AT_ONCE.stored))
    await call(storeScanPoints, { params: { workspaceId, scanId }, body: { points } });
  await refreshScans(workspaceId);
}
