import type { UseQueryOptions } from '@tanstack/react-query';
import { downloadFile } from '../../../contracts/files';
import type { SourceDetails } from '../../../model/files/source';
import { addressOf } from '../../api/client';
import { prepareReader } from '../../api/spareReader';
import { isNetworkFailure, MOST_RETRIES } from '../../ui/newest';
import type { GraphFile } from './queries';
import { ReaderWorker } from './readerWorker';

const IDLE_MS = 5 * 60_000;
/** Beyond this many workers, those of files that are no longer shown go sooner. */
const MANY_READERS = 6;
const SWEEP_MS = 10_000;

const readers = new Map<string, ReaderWorker>();
let sweeper: ReturnType<typeof setInterval> | undefined;

export const shouldRetry = (failures: number, error: Error): boolean =>
  failures < MOST_RETRIES && isNetworkFailure(error);

export const retryDelay = (failures: number): number => 1000 * 2 ** failures;

function closeIdleReaders(): void {
  for (const [fileId, reader] of [...readers].sort(([, one], [, other]) => one.lastUse - other.lastUse)) {
    const patience = readers.size > MANY_READERS ? SWEEP_MS : IDLE_MS;
    if (reader.isBusy || performance.now() - reader.lastUse < patience) continue;
    reader.close();
    readers.delete(fileId);
  }
  if (readers.size === 0) sweeper = void clearInterval(sweeper);
}

/** A spare worker would take time from a reader that is at work already. */
export function prepareFirstReader(): void {
  if (readers.size === 0) prepareReader();
}

export function newReader(workspaceId: string, { id, original_size }: GraphFile): ReaderWorker {
  return new ReaderWorker(addressOf(downloadFile, { params: { workspaceId, fileId: id } }), original_size);
}

/** The reader that all of a file's cards share. */
export function readerOf(workspaceId: string, file: GraphFile): ReaderWorker {
  if (!readers.has(file.id)) readers.set(file.id, newReader(workspaceId, file));
  sweeper ??= setInterval(closeIdleReaders, SWEEP_MS);
  return readers.get(file.id)!;
}

export function detailsQuery(
  workspaceId: string,
  file: GraphFile,
  source: string,
): UseQueryOptions<SourceDetails> {
  return {
    queryKey: ['source details', file.id, source],
    queryFn: () => readerOf(workspaceId, file).ask('details', source),
    // A stored file never changes.
    staleTime: Infinity,
    retry: shouldRetry,
    retryDelay,
  };
}
