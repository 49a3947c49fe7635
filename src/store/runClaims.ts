// A runner's attempt at a simulation's output. Each start replaces the claim in the simulation's row, and every
// later write names it, so of all attempts only the last can store anything.
import { randomUUID } from 'node:crypto';
import { sql, type Updateable, type UpdateQueryBuilder, type UpdateResult } from 'kysely';
import { outputFileName } from '../model/platform/runName';
import type { RunResult } from '../solver/record';
import { insertFile, removeFile, type NewFile } from './files';
import { lockRows } from './locks';
import { adoptBlob, releaseBlobs } from './looseBlobs';
import type { RunQueue } from './runQueue';
import type { SimulationRow } from './simulations';
import { noteRecording, scheduleRetry } from './stepSessions';
import type { Database, Tables } from './tables';
import { now } from './time';

export type ClaimedRun = SimulationRow & { claim: string };

function whileClaimed(
  db: Database,
  { id, claim }: ClaimedRun,
  changes: Updateable<SimulationRow>,
): UpdateQueryBuilder<Tables, 'simulations', 'simulations', UpdateResult> {
  return db.updateTable('simulations').set(changes).where('id', '=', id).where('claim', '=', claim);
}

export async function countPending(db: Database, workspaceId: string): Promise<number> {
  const { count } = await db
    .selectFrom('simulations')
    .select(db.fn.countAll().as('count'))
    .where('workspace_id', '=', workspaceId)
    .where('is_pending', '=', 1)
    .executeTakeFirstOrThrow();
  return Number(count);
}

export async function isPending(db: Database, id: string): Promise<boolean> {
  const row = await db.selectFrom('simulations').select('is_pending').where('id', '=', id).executeTakeFirst();
  return row?.is_pending === 1;
}

/** Call it in a transaction. The runs keep their order. */
export async function requeue(db: Database, queue: RunQueue): Promise<void> {
  const pending = await db
    .updateTable('simulations')
    .set({ claim: null })
    .where('is_pending', '=', 1)
    .returning(['id', 'workspace_id', 'kind', 'created_at'])
    .execute();
  for (const row of pending)
    await queue.add(db, row.kind === 'queued' ? 'runs' : 'recordings', row, row.created_at);
}

/** Undefined when there is nothing left to do. */
export async function claimRun(db: Database, id: string): Promise<ClaimedRun | undefined> {
  const ifQueued = <T>(value: T, column: keyof SimulationRow): ReturnType<typeof sql<T>> =>
    sql<T>`case kind when 'queued' then ${value} else ${sql.ref(column)} end`;
  const row = await db
    .updateTable('simulations')
    .set({
      claim: randomUUID(),
      starts: sql`starts + 1`,
      status: ifQueued('running' as const, 'status'),
      started_at: ifQueued(now(), 'started_at'),
    })
    .where('id', '=', id)
    .where('is_pending', '=', 1)
    .returningAll()
    .executeTakeFirst();
  return row as ClaimedRun | undefined;
}

/** Notes the progress, and tells what the attempt should do next. */
export async function reportProgress(
  db: Database,
  run: ClaimedRun,
  steps: number,
): Promise<'go on' | 'stop' | 'discard'> {
  const row = await whileClaimed(db, run, { steps_done: steps })
    .returning('stop_requested')
    .executeTakeFirst();
  return !row ? 'discard' : row.stop_requested ? 'stop' : 'go on';
}

/** Call it in a transaction, for whose length the claim then cannot be taken. False if it has been. */
export async function holdClaim(db: Database, run: ClaimedRun): Promise<boolean> {
  return (await whileClaimed(db, run, { claim: run.claim }).executeTakeFirst()).numUpdatedRows > 0n;
}

/** A step or an abort locks the session before the simulation, and the other order could deadlock. */
async function lockSession(db: Database, { id, kind }: ClaimedRun): Promise<void> {
  if (kind === 'stepped') await lockRows(db, db.selectFrom('step_sessions').where('simulation_id', '=', id));
}

/** Call it in a transaction. A stepped simulation cannot be repeated, so its journal waits for another try. */
export async function postponeRecording(db: Database, run: ClaimedRun, problem: string): Promise<void> {
  await lockSession(db, run);
  const reason = `${problem} Its steps are kept, and the server will try again to write their file.`;
  const { numUpdatedRows } = await whileClaimed(db, run, {
    is_pending: 0,
    claim: null,
    reason,
  }).executeTakeFirst();
  if (numUpdatedRows > 0n) await scheduleRetry(db, run.id);
}

/** Ends an attempt so that another can follow. It is no longer counted as one whose process died. */
export async function releaseRun(db: Database, run: ClaimedRun, crashes: number): Promise<void> {
  await whileClaimed(db, run, { claim: null, starts: run.starts - 1, crashes }).execute();
}

/** A run that is waiting is cancelled at once. One that is going is stopped by its runner. */
export async function requestStop(db: Database, id: string): Promise<void> {
  const pending = db.updateTable('simulations').where('id', '=', id).where('is_pending', '=', 1);
  await pending.set({ stop_requested: 1 }).execute();
  await pending
    .where('claim', 'is', null)
    .set({ ...ending(cancelledUnstarted()), is_pending: 0 })
    .execute();
}

export function cancelledUnstarted(): Omit<RunResult, 'warnings'> {
  return { status: 'cancelled', steps: 0, reason: 'The run was cancelled before it had a result.' };
}

function ending({ status, steps, reason }: Omit<RunResult, 'warnings'>): Updateable<SimulationRow> {
  return { status, steps_done: steps, reason, finished_at: now() };
}

export interface RunOutput {
  result: Omit<RunResult, 'warnings'> & { warnings?: string[] };
  file?: NewFile;
  /** For a stepped simulation: the blob of the job that lists its posted steps, and how many those are. */
  posted?: { key: string; length: number };
}

/** Call it in a transaction, once the blobs are safely stored. It stores nothing if the claim has been lost. */
export async function finishRun(db: Database, run: ClaimedRun, output: RunOutput): Promise<void> {
  const { result, file, posted } = output;
  const warnings = result.warnings && JSON.stringify(result.warnings);
  await lockSession(db, run);
  const before = await whileClaimed(db, run, { ...ending(result), warnings, is_pending: 0, claim: null })
    .returning(['name', 'file_id', 'posted_key'])
    .executeTakeFirst();
  if (!before) return;

  const simulation = db.updateTable('simulations').where('id', '=', run.id);
  if (file) {
    // A simulation that was stepped past its end has an earlier, shorter output.
    if (before.file_id) await removeFile(db, run.workspace_id, before.file_id);
    // The run may have been renamed since it was claimed.
    const { id } = await insertFile(db, { ...file, name: outputFileName(before.name) });
    await simulation.set({ file_id: id, had_file: 1 }).execute();
  }
  if (posted) {
    if (before.posted_key) await releaseBlobs(db, [{ blob_key: before.posted_key }]);
    await adoptBlob(db, posted.key);
    await simulation.set({ posted_key: posted.key }).execute();
    await noteRecording(db, run.id, posted.length);
  }
}
