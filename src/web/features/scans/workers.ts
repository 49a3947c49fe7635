import type { Remote } from 'comlink';
import type { ScanWorker } from '../../../../workers/scannerApi';
import type { PointSummary } from '../../../formats/scan';
import type { ScanJob } from '../../../formats/scan/job';
import { shareOut } from '../../../formats/scan/shareOut';
import { guarded } from '../../ui/guardedWorker';

/** Each holds some tens of megabytes, and a browser limits their number. */
export const countCores = (): number => Math.min(32, navigator.hardwareConcurrency);

function startWorker(): { api: Remote<ScanWorker>; end(): void } {
  const worker = new Worker(new URL('../../../../workers/scan.ts', import.meta.url), { type: 'module' });
  return { api: guarded<ScanWorker>(worker, 'scan'), end: () => worker.terminate() };
}

/** In workers that end with the work, or at once when `signal` aborts. */
export async function withWorkers<Result>(
  count: number,
  signal: AbortSignal,
  work: (apis: Remote<ScanWorker>[]) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const workers = Array.from({ length: count }, startWorker);
  const aborted = new Promise<never>((_, reject) =>
    signal.addEventListener('abort', () => reject(signal.reason)),
  );
  try {
    return await Promise.race([work(workers.map(({ api }) => api)), aborted]);
  } finally {
    for (const { end } of workers) end();
  }
}

/** On all cores. */
export function solveInPage(
  job: ScanJob,
  indices: readonly number[],
  take: (point: PointSummary) => void,
  signal: AbortSignal,
): Promise<void> {
  return withWorkers(Math.min(countCores(), indices.length), signal, async (apis) => {
    await Promise.all(apis.map((api) => api.open(job)));
    await shareOut(
      indices,
      apis.map((api) => (index: number) => api.summarise(index)),
      take,
    );
  });
}

let checker: Remote<ScanWorker> | undefined;

/** Checks scans as they are typed. It solves nothing, and so is never busy for long. */
export const checkingWorker = (): Remote<ScanWorker> => (checker ??= startWorker().api);
