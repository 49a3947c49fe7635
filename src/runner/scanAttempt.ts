// One turn at a part of a scan. Turns are short, so that other users get theirs, and a kill loses little.
import type { ScanWorker } from '../../workers/scannerApi';
import { pointsOf, type PointSummary } from '../formats/scan';
import type { ScanJob } from '../formats/scan/job';
import { beginPart, type ScanPart } from '../store/scanParts';
import { addPoints, findScan, lockScan, readScanJob } from '../store/scans';
import { MINUTE } from '../store/time';
import type { Host } from './host';
import { patiently } from './patiently';
import { isOutOfMemory, WorkerTimeout, type Thread, type WorkerPool } from './workerPool';

const TURN_MS = 2000;
/** How soon a long run notices that its scan was stopped. */
const WATCH_MS = 1000;

/** For a run that ended its thread, and would again. */
function givenUp(job: string, index: number, reason: string): PointSummary {
  const { scan } = JSON.parse(job) as ScanJob;
  const nothing = { steps: 0, warnings: [], limits: [], final: null, times: [] };
  const traces = Object.fromEntries(scan.traces.map((name) => [name, []]));
  return {
    index,
    values: pointsOf(scan)(index),
    status: 'failed',
    reason,
    cause: 'error',
    ...nothing,
    traces,
  };
}

async function solveSome(
  { settings, store, logError }: Host,
  thread: Thread<ScanWorker>,
  { id, submission }: ScanPart,
  missing: number[],
  stopping: AbortSignal,
): Promise<PointSummary[]> {
  const job = await readScanJob(store.db, id);
  const found: PointSummary[] = [];
  if (!job || stopping.aborted) return found;
  let isCalledOff = false;
  const callOff = (): void => {
    isCalledOff = true;
    void thread.end();
  };
  const watch = setInterval(() => {
    findScan(store.db, { id }).then(
      (scan) => scan?.submission === submission || callOff(),
      (error) => logError(error, 'Looking at a scan failed'),
    );
  }, WATCH_MS);
  stopping.addEventListener('abort', callOff);
  const longest = settings.MAX_RUN_MINUTES * MINUTE;
  const end = Date.now() + TURN_MS;
  try {
    await thread.call((api) => api.open(job), MINUTE);
    for (const index of missing) {
      found.push(await thread.call((api) => api.summarise(index), longest));
      if (Date.now() > end) break;
    }
  } catch (error) {
    const index = missing[found.length];
    if (error instanceof WorkerTimeout)
      found.push(
        givenUp(
          job,
          index,
          `The run took longer than this server's limit of ${settings.MAX_RUN_MINUTES} minutes.`,
        ),
      );
    else if (isOutOfMemory(error)) found.push(givenUp(job, index, 'The run needed too much memory.'));
    else if (!isCalledOff) throw error;
  } finally {
    clearInterval(watch);
    stopping.removeEventListener('abort', callOff);
  }
  return found;
}

export async function attemptScanPart(
  host: Host,
  pool: WorkerPool<ScanWorker>,
  part: ScanPart,
  stopping: AbortSignal,
): Promise<'done' | 'again'> {
  const { store } = host;
  const missing = await beginPart(store.db, part);
  if (missing.length === 0) return 'done';
  const found = await pool.lend((thread) => solveSome(host, thread, part, missing, stopping));
  await patiently(stopping, () =>
    store.transaction(async (db) => {
      const scan = await lockScan(db, { id: part.id });
      if (scan) await addPoints(db, scan, found);
    }),
  );
  return found.length < missing.length ? 'again' : 'done';
}
