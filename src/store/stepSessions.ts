// A stepped simulation is its job and its journal. The solver gives the same numbers from the same steps, so
// any process can rebuild its state, and none owns it: whoever adds a step to the journal first has taken it.
import { precompiled } from './precompiled';
import type { RunQueue } from './runQueue';
import { removeSimulations, type SimulationRow } from './simulations';
import type { Database, Tables } from './tables';
import { now } from './time';

export type Session = Tables['step_sessions'];

export async function insertSession(db: Database, { id, workspace_id }: SimulationRow): Promise<void> {
  const counts = { steps: 0, journal_length: 0, journal_bytes: 0, recorded_length: 0 };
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

/** The steps from `from` up to, but without, `to`. */
export async function readJournal(db: Database, id: string, from: number, to: number): Promise<string[]> {
  const rows = await db
    .selectFrom('step_journal')
    .select('text')
    .where('simulation_id', '=', id)
    .where('step', '>=', from)
    .where('step', '<', to)
    .orderBy('step')
    .execute();
  return rows.map(({ text }) => text);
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

const insertStep = precompiled((db, { simulation_id, step, text }: Tables['step_journal']) =>
  db.insertInto('step_journal').values({ simulation_id, step, text }),
);

/** Call it in a transaction. Undefined when the session is no longer as it was in `before`. */
export async function appendStep(
  db: Database,
  before: Session,
  text: string,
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
  await insertStep(db, { simulation_id, step, text });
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

/** `length` is undefined where the recording failed. */
export async function noteRecording(db: Database, id: string, length: number | undefined): Promise<void> {
  if (length !== undefined) {
    await db
      .updateTable('step_sessions')
      .set({ recorded_length: length })
      .where('simulation_id', '=', id)
      .execute();
  }
  await dropIfClosed(db, id);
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
