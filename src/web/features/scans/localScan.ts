// The scan that this tab has run and not saved. It goes on while other pages are visited.
import { range } from 'es-toolkit';
import { atom, getDefaultStore } from 'jotai';
import { countRuns, type PointSummary } from '../../../formats/scan';
import type { ScanJob } from '../../../formats/scan/job';
import { useUser } from '../../api/session';
import { useWorkspace } from '../workspaces';
import { solveInPage } from './workers';

export interface LocalScan {
  /** The user and the workspace. */
  owner: string;
  job: ScanJob;
  points: readonly PointSummary[];
  isRunning: boolean;
  /** Why it stopped, if nobody asked it to. */
  error?: string;
  /** Once it is stored, though perhaps without all of its results. */
  storedId?: string;
}

/** Redrawing takes time from the workers, and more as the results grow [ms]. */
const refreshInterval = (points: number): number => 200 + points / 5;

export const useOwner = (): string => `${useUser()?.id}/${useWorkspace().id}`;

export const localScanAtom = atom<LocalScan | null>(null);

const store = getDefaultStore();
let stopping = new AbortController();

const askBeforeLeaving = (event: Event): void => event.preventDefault();

function show(scan: LocalScan | null): void {
  store.set(localScanAtom, scan);
  if (scan && (scan.isRunning || scan.points.length > 0)) addEventListener('beforeunload', askBeforeLeaving);
  else removeEventListener('beforeunload', askBeforeLeaving);
}

export function updateLocalScan(job: ScanJob, change: Partial<LocalScan>): void {
  const scan = store.get(localScanAtom);
  if (scan?.job === job) show({ ...scan, ...change });
}

export const stopLocalScan = (): void => stopping.abort();

export function forgetLocalScan(job: ScanJob): void {
  if (store.get(localScanAtom)?.job !== job) return;
  stopLocalScan();
  show(null);
}

/** Runs the points that it lacks, in place of any other scan. */
export async function runLocalScan(scan: Omit<LocalScan, 'isRunning'>): Promise<void> {
  stopLocalScan();
  const own = (stopping = new AbortController());
  const { job } = scan;
  const points = [...scan.points];
  const known = new Set(points.map(({ index }) => index));
  show({ ...scan, isRunning: true, error: undefined });
  let refresh: ReturnType<typeof setTimeout> | undefined;
  function take(point: PointSummary): void {
    points.push(point);
    refresh ??= setTimeout(() => {
      refresh = undefined;
      updateLocalScan(job, { points: [...points] });
    }, refreshInterval(points.length));
  }
  const missing = range(countRuns(job.scan)).filter((index) => !known.has(index));
  const error = await solveInPage(job, missing, take, own.signal).then(
    () => undefined,
    ({ message }: Error) => (own.signal.aborted ? undefined : message),
  );
  clearTimeout(refresh);
  if (stopping === own) updateLocalScan(job, { points: [...points], isRunning: false, error });
}
