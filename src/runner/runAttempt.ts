import type { JournalRecording, RecorderWorker, Recording } from '../../workers/recorder';
import { isDiskFull, Unavailable } from '../store/failures';
import { withNewBlob } from '../store/looseBlobs';
import {
  cancelledUnstarted,
  claimRun,
  finishRun,
  postponeRecording,
  releaseRun,
  reportProgress,
  type ClaimedRun,
  type RunOutput,
} from '../store/runClaims';
import { storeBlob, type Host } from './host';
import { describeOutput } from './outputFile';
import { patiently } from './patiently';
import { HANG_MS, solveRun, writeJournal } from './recordings';
import { isOutOfMemory, type Thread, type WorkerPool } from './workerPool';

const MAX_CRASHES = 3;
/** A process dies for many reasons, so this is generous. It still stops a job that takes its runners down. */
const MAX_LOST_PROCESSES = 10;
const REPORT_MS = 400;
/** HDF5 does not say why a write failed. */
const NEARLY_FULL_BYTES = 50_000_000;

type Recorded = Recording | (JournalRecording & { length: number });

/** One try at a claimed simulation's output. */
class RunAttempt {
  private readonly progress = new Int32Array(new SharedArrayBuffer(4));
  private readonly stop = new Int32Array(new SharedArrayBuffer(4));
  private readonly discarded = new AbortController();
  private stoppedAt = Infinity;
  private thread?: Thread<RecorderWorker>;
  ranOutOfSpace = false;

  constructor(
    private readonly host: Host,
    private readonly pool: WorkerPool<RecorderWorker>,
    private readonly run: ClaimedRun,
  ) {}

  get isDiscarded(): boolean {
    return this.discarded.signal.aborted;
  }

  discard(): void {
    this.discarded.abort();
    void this.thread?.end();
  }

  async report(): Promise<void> {
    const steps = Atomics.load(this.progress, 0);
    const order = await this.host.store.unsynced((db) => reportProgress(db, this.run, steps));
    if (order === 'discard') return this.discard();
    if (order !== 'stop') return;
    Atomics.store(this.stop, 0, 1);
    this.stoppedAt = Math.min(this.stoppedAt, Date.now());
    if (Date.now() - this.stoppedAt > HANG_MS) void this.thread?.end();
  }

  /** Solves, checks the file as an upload is checked, and stores it with the result in one transaction. */
  async produce(): Promise<void> {
    const { host, run } = this;
    const { store } = host;
    await withNewBlob(store, async (key) => {
      let recording!: Recorded;
      const { path, size } = await store.blobs.stageByPath(key, async (path) => {
        recording = await this.record(path);
      });
      const output: RunOutput = { result: recording.result };
      if (recording.isWritten) {
        const check = await host.checkFile(path, this.discarded.signal);
        if (check.open !== 'ok') throw new Error(`The output was refused: ${check.detail}`);
        await this.patiently(() => store.blobs.keep(key));
        output.file = { ...describeOutput(run), blob_key: key, size, index: check.index };
      }
      if (!('postedJob' in recording)) return this.finish(output);
      const { postedJob, length } = recording;
      await withNewBlob(store, async (postedKey) => {
        await storeBlob(store.blobs, postedKey, postedJob);
        output.posted = { key: postedKey, length };
        await this.finish(output);
      });
    });
  }

  /** Hours of solving are not thrown away because the database restarts at their end. */
  private patiently(work: () => Promise<void>): Promise<void> {
    return patiently(this.discarded.signal, work);
  }

  /** A second time it finds the claim gone, and does nothing. */
  private finish(output: RunOutput): Promise<void> {
    return this.patiently(() => this.host.store.deletion((db) => finishRun(db, this.run, output)));
  }

  private record(path: string): Promise<Recorded> {
    const { host, run, progress, stop } = this;
    const maxMinutes = host.settings.MAX_RUN_MINUTES;
    this.discarded.signal.throwIfAborted();
    return this.pool.lend(async (thread) => {
      this.thread = thread;
      try {
        if (run.kind === 'stepped') return await writeJournal(host, thread, run, path);
        return await solveRun(host, thread, run, { path, progress, stop, maxMinutes });
      } catch (error) {
        this.ranOutOfSpace = (await host.store.blobs.freeBytes()) < NEARLY_FULL_BYTES;
        throw error;
      } finally {
        this.thread = undefined;
      }
    });
  }
}

/** Brings a pending simulation to its end, or says that it needs another try. */
export async function attemptRun(
  host: Host,
  pool: WorkerPool<RecorderWorker>,
  id: string,
  stopping: AbortSignal,
): Promise<'done' | 'again'> {
  const { store, logError } = host;
  const run = await claimRun(store.db, id);
  if (!run) return 'done';
  const end = (output: RunOutput): Promise<'done'> =>
    store.deletion((db) => finishRun(db, run, output)).then(() => 'done');
  const giveUp = (reason: string): Promise<'done'> =>
    run.kind === 'stepped'
      ? store.deletion((db) => postponeRecording(db, run, reason)).then(() => 'done')
      : end({ result: { status: 'failed', steps: 0, reason } });
  const outcome = run.kind === 'stepped' ? '' : ', so it was given up';
  if (run.stop_requested) return end({ result: cancelledUnstarted() });
  if (run.starts > MAX_LOST_PROCESSES) {
    return giveUp(`The server stopped ${MAX_LOST_PROCESSES} times during this run${outcome}.`);
  }

  const attempt = new RunAttempt(host, pool, run);
  const discard = (): void => attempt.discard();
  const release = (crashes: number): Promise<'again'> =>
    patiently(stopping, () => releaseRun(store.db, run, crashes)).then(() => 'again');
  let reporting: Promise<unknown> | undefined;
  const reports = setInterval(() => {
    reporting ??= attempt
      .report()
      .catch((error) => logError(error, "Noting a run's progress failed"))
      .finally(() => (reporting = undefined));
  }, REPORT_MS);
  stopping.addEventListener('abort', discard);
  try {
    stopping.throwIfAborted();
    await attempt.produce();
    return 'done';
  } catch (error) {
    if (stopping.aborted) return await release(run.crashes);
    if (error instanceof Unavailable) {
      // That is no fault of the run's, however often it happens.
      await release(run.crashes);
      throw error;
    }
    // It was deleted, or another attempt has taken over.
    await attempt.report();
    if (attempt.isDiscarded) return 'done';
    logError(error, `Run ${id} crashed`);
    if (attempt.ranOutOfSpace || isDiskFull(error)) {
      return giveUp("The server's disk is full, so the output could not be stored.");
    }
    if (run.crashes + 1 < MAX_CRASHES) return await release(run.crashes + 1);
    const cause = isOutOfMemory(error) ? 'It ran out of memory.' : "The server's log has the cause.";
    return giveUp(`The run crashed its worker ${MAX_CRASHES} times${outcome}. ${cause}`);
  } finally {
    clearInterval(reports);
    stopping.removeEventListener('abort', discard);
  }
}
