// A stepped simulation is its job and its journal. The solver gives the same numbers from the same steps, so
// any process can rebuild its state, and none owns it: whoever adds a step to the journal first has taken it.
import { sql, type SelectQueryBuilder } from 'kysely';
import { precompiled } from './precompiled';
import type { RunQueue } from './runQueue';
import { removeSimulations, type SimulationRow } from './simulations';
import type { Database, Tables } from './tables';
import { fromNow, MINUTE, now } from './time';

const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 10 * MINUTE;

export type Session = Tables['step_sessions'];

export async function insertSession(db: Database, { id, workspace_id }: SimulationRow): Promise<void> {
  const counts = { steps: 0, journal_length: 0, journal_bytes: 0, recorded_length: 0, retries: 0 };
  await db
    .insertInto('step_sessions')
    .values({ simulation_id: id, workspace_id, ...counts, is_open: 1, active_at: now() })
    .execute();
}

const selectSession = precompiled((db, { id }: { id: string }) =>
  db.selectFrom('step_sessions').selectAll().where('simulation_id', '=', id),
);

export async function findSession(db: Database, id: string): Promise<Session | undefined> {
  return (await selectSession(db, { id })).rows[0];
}

/** Those that have not come to their last step, longest idle first. */
export function sessionsUnderWay(db: Database): Promise<Pick<Session, 'simulation_id' | 'workspace_id'>[]> {
  return db
    .selectFrom('step_sessions')
    .select(['simulation_id', 'workspace_id'])
    .where('outcome', 'is', null)
    .orderBy('active_at')
    .execute();
}

export async function idleSessions(db: Database, since: string): Promise<string[]> {
  const rows = await db
    .selectFrom('step_sessions')
    .select('simulation_id')
    .where('is_open', '=', 1)
    .where('active_at', '<', since)
    .execute();
  return rows.map(({ simulation_id }) => simulation_id);
}

function journalRows(
  db: Database,
  id: string,
  from: number,
  to: number,
): SelectQueryBuilder<Tables, 'step_journal', object> {
  return db
    .selectFrom('step_journal')
    .where('simulation_id', '=', id)
    .where('step', '>=', from)
    .where('step', '<', to)
    .orderBy('step');
}

/** The steps from `from` up to, but without, `to`. */
export async function readJournal(db: Database, id: string, from: number, to: number): Promise<string[]> {
  return (await journalRows(db, id, from, to).select('text').execute()).map(({ text }) => text);
}

/** Likewise their results. */
export async function readRecords(
  db: Database,
  id: string,
  from: number,
  to: number,
): Promise<(Uint8Array | null)[]> {
  return (await journalRows(db, id, from, to).select('record').execute()).map(({ record }) => record);
}

const advanceSession = precompiled((db, given: Session & { step: number }) => {
  const { steps, journal_length, journal_bytes, outcome, reason, active_at } = given;
  return db
    .updateTable('step_sessions')
    .set({ steps, journal_length, journal_bytes, outcome, reason, active_at })
    .where('simulation_id', '=', given.simulation_id)
    .where('journal_length', '=', given.step)
    .where('is_open', '=', 1);
});

const insertStep = precompiled((db, { simulation_id, step, text, record }: Tables['step_journal']) =>
  db.insertInto('step_journal').values({ simulation_id, step, text, record }),
);

/** Call it in a transaction. Undefined when the session is no longer as it was in `before`. */
export async function appendStep(
  db: Database,
  before: Session,
  { text, record }: Pick<Tables['step_journal'], 'text' | 'record'>,
  { outcome, reason }: Pick<Session, 'outcome' | 'reason'>,
): Promise<Session | undefined> {
  const { simulation_id, journal_length: step } = before;
  const after = {
    ...before,
    steps: before.steps + (outcome === 'failed' ? 0 : 1),
    journal_length: step + 1,
    journal_bytes: before.journal_bytes + text.length,
    outcome,
    reason,
    active_at: now(),
  };
  if ((await advanceSession(db, { ...after, step })).numAffectedRows === 0n) return undefined;
  await insertStep(db, { simulation_id, step, text, record });
  return after;
}

function dropIfClosed(db: Database, id: string): Promise<unknown> {
  return db.deleteFrom('step_sessions').where('simulation_id', '=', id).where('is_open', '=', 0).execute();
}

/** Call it in the transaction that gives a session an outcome. A saved one shows it once its file is stored. */
export async function concludeSession(db: Database, queue: RunQueue, session: Session): Promise<void> {
  const { simulation_id: id, workspace_id, steps, outcome, reason } = session;
  const simulation = db.updateTable('simulations').where('id', '=', id);
  if (session.journal_length > session.recorded_length) {
    const { numUpdatedRows } = await simulation
      .where('is_saved', '=', 1)
      .set({ is_pending: 1, claim: null, starts: 0, crashes: 0 })
      .executeTakeFirst();
    if (numUpdatedRows > 0) return queue.add(db, 'recordings', { id, workspace_id });
    await simulation.set({ status: outcome!, reason, steps_done: steps, finished_at: now() }).execute();
  } else if (session.journal_length === 0) {
    await simulation.set({ status: outcome!, reason, finished_at: now() }).execute();
  }
  await dropIfClosed(db, id);
}

/** Call it in a transaction. `reason` is for a session that has not come to its last step. */
export async function closeSession(
  db: Database,
  queue: RunQueue,
  id: string,
  reason: (steps: number) => string,
): Promise<void> {
  const row = db.updateTable('step_sessions').where('simulation_id', '=', id);
  const closed = await row.where('is_open', '=', 1).set({ is_open: 0 }).returningAll().executeTakeFirst();
  if (!closed) return;
  const ending = closed.outcome ? undefined : { outcome: 'cancelled' as const, reason: reason(closed.steps) };
  if (ending) await row.set(ending).execute();
  await concludeSession(db, queue, { ...closed, ...ending });
}

export async function noteRecording(db: Database, id: string, length: number): Promise<void> {
  const row = db.updateTable('step_sessions').where('simulation_id', '=', id);
  await row.set({ recorded_length: length, retry_at: null, retries: 0 }).execute();
  await dropIfClosed(db, id);
}

/** For a file that could not be written. Each wait is twice as long as the last. */
export async function scheduleRetry(db: Database, id: string): Promise<void> {
  const row = db.updateTable('step_sessions').where('simulation_id', '=', id);
  const { retries } = await row
    .set({ retries: sql`retries + 1` })
    .returning('retries')
    .executeTakeFirstOrThrow();
  await row
    .set({ retry_at: fromNow(Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** (retries - 1))) })
    .execute();
}

export async function hasDueRetries(db: Database): Promise<boolean> {
  const due = db.selectFrom('step_sessions').select('simulation_id').where('retry_at', '<=', now());
  return (await due.limit(1).executeTakeFirst()) !== undefined;
}

/** Call it in a transaction. */
export async function queueDueRetries(db: Database, queue: RunQueue): Promise<void> {
  const due = db.updateTable('step_sessions').set({ retry_at: null }).where('retry_at', '<=', now());
  for (const session of await due.returningAll().execute()) await concludeSession(db, queue, session);
}

/** Call it in a transaction. Until then an unsaved simulation can still be aborted and asked about. */
export async function forgetUnsaved(db: Database, endedBefore: string): Promise<void> {
  await removeSimulations(db, (where) =>
    where.and([
      where('is_saved', '=', 0),
      where('finished_at', '<', endedBefore),
      where('id', 'not in', where.selectFrom('step_sessions').select('simulation_id')),
    ]),
  );
}
