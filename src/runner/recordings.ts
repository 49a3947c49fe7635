// The two ways to an output file, each a conversation with a recorder's thread.
import type {
  JournalRecording,
  RecorderWorker,
  Recording,
  SolvingTask,
  StoredPart,
} from '../../workers/recorder';
import { dropCheckpoints, listCheckpoints } from '../store/checkpoints';
import { holdClaim, type ClaimedRun } from '../store/runClaims';
import { findSession, readJournal, readRecords } from '../store/stepSessions';
import { MINUTE } from '../store/time';
import { latestCheckpoint, readCheckpoint, storeCheckpoint } from './checkpoints';
import { readBlob, type Host } from './host';
import { handOver, type Thread } from './workerPool';

/** A run stops by itself at its time limit, or when told to. One that does not for this long has hung. */
export const HANG_MS = MINUTE;
/** Keeps each read of the journal short on the API's thread. */
const RECORDS_AT_ONCE = 100;

type Recorder = Thread<RecorderWorker>;

const deadlineOf = ({ settings }: Host): number => settings.MAX_RUN_MINUTES * MINUTE + HANG_MS;

/** Begins the run, after the steps of the parts that earlier attempts stored. */
async function beginRun(host: Host, thread: Recorder, run: ClaimedRun, task: SolvingTask): Promise<void> {
  const { store } = host;
  const job = await readBlob(store.blobs, run.job_key);
  await thread.call((api) => api.beginRun(handOver(job), JSON.parse(run.warnings), task), deadlineOf(host));
  for (const row of await listCheckpoints(store.db, run.id)) {
    const part = await readCheckpoint(host, row);
    if (part && (await thread.call((api) => api.takeOver(handOver(part)), deadlineOf(host)))) continue;
    // The run goes on from the parts before this one.
    return store.transaction(async (db) => {
      if (await holdClaim(db, run)) await dropCheckpoints(db, run.id, row.steps);
    });
  }
}

export async function solveRun(
  host: Host,
  thread: Recorder,
  run: ClaimedRun,
  task: SolvingTask,
): Promise<Recording> {
  await beginRun(host, thread, run, task);
  const storePart = ({ steps, bytes }: StoredPart): Promise<boolean> =>
    storeCheckpoint(host, { simulation_id: run.id, steps }, bytes, (db) => holdClaim(db, run)).then(
      () => true,
      (error: unknown) => (host.logError(error, `Storing a checkpoint of run ${run.id} failed`), false),
    );
  // A part is stored while the next is solved. After a gap, later parts would be of no use.
  let isUnbroken = Promise.resolve(true);
  try {
    for (;;) {
      const next = await thread.call((api) => api.advance(), deadlineOf(host));
      if (!('bytes' in next)) return next;
      if (await isUnbroken) isUnbroken = storePart(next);
    }
  } finally {
    await isUnbroken;
  }
}

/** `length` counts the posted steps that it covers. */
export async function writeJournal(
  host: Host,
  thread: Recorder,
  run: ClaimedRun,
  path: string,
): Promise<JournalRecording & { length: number }> {
  const { db, blobs } = host.store;
  const session = await findSession(db, run.id);
  if (!session?.outcome) throw new Error('The stepped simulation has no outcome to record.');
  const { steps, journal_length: length } = session;
  const task = {
    path,
    journal: await readJournal(db, run.id, 0, length),
    ending: { status: session.outcome, steps, reason: session.reason },
    checkpoint: await latestCheckpoint(host, run.id, steps),
  };
  const job = await readBlob(blobs, run.job_key);
  await thread.call(
    (api) => api.beginJournal(handOver(job), JSON.parse(run.warnings), task),
    deadlineOf(host),
  );
  for (let from = 0; from < steps; from += RECORDS_AT_ONCE) {
    const records = await readRecords(db, run.id, from, Math.min(steps, from + RECORDS_AT_ONCE));
    await thread.call((api) => api.addRecords(records), deadlineOf(host));
  }
  return { ...(await thread.call((api) => api.finishJournal(), deadlineOf(host))), length };
}
