import { CompiledQuery, Kysely, PostgresDialect, sql } from 'kysely';
import type { Engine, Transact } from '../engine';
import { isDeadlock } from '../failures';
import { takeTurns } from '../locks';
import { migrate } from '../migrate';
import type { Database, Tables } from '../tables';
import { bossQueue, startBoss } from './bossQueue';
import { connect } from './connections';
import { withSslMode } from './sslMode';

/** The first with `gen_random_uuid`, which pg-boss needs. */
const OLDEST_VERSION = 13;
const DEADLOCK_TRIES = 5;
/** The locks of a process that has frozen, or lost its network, must not stay. */
const LIMIT_IDLING = "set local idle_in_transaction_session_timeout = '1min'";

function transactions(db: Database, setUp: string): Transact {
  return async (work) => {
    for (let tries = 1; ; tries++) {
      try {
        return await db
          .transaction()
          .setIsolationLevel('read committed')
          .execute(async (transaction) => {
            await transaction.executeQuery(CompiledQuery.raw(setUp));
            return work(transaction);
          });
      } catch (error) {
        if (!isDeadlock(error) || tries === DEADLOCK_TRIES) throw error;
      }
    }
  };
}

async function checkServer(db: Database): Promise<void> {
  const { rows } = await sql<{ version: number; encoding: string }>`select
    current_setting('server_version_num')::int / 10000 as version,
    current_setting('server_encoding') as encoding`.execute(db);
  const [{ version, encoding }] = rows;
  if (version < OLDEST_VERSION) throw new Error(`PostgreSQL ${version} is older than ${OLDEST_VERSION}.`);
  if (encoding !== 'UTF8') throw new Error(`The database's encoding must be UTF8, not ${encoding}.`);
}

export async function openPostgres(url: string, maxConnections: number): Promise<Engine> {
  const connections = connect(await withSslMode(url), maxConnections);
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool: connections }) });
  const transaction = transactions(db, LIMIT_IDLING);
  try {
    await checkServer(db);
    // This transaction only holds the lock, for processes that start together.
    const boss = await db.transaction().execute(async (holder) => {
      await takeTurns(holder, 'start');
      await migrate(db);
      return startBoss(connections);
    });
    return {
      db,
      queue: bossQueue(boss, db, transaction),
      transaction,
      unsynced: transactions(db, `${LIMIT_IDLING}; set local synchronous_commit = off`),
      snapshot: (work) =>
        db
          .transaction()
          .setIsolationLevel('repeatable read')
          .setAccessMode('read only')
          .execute(async (snapshot) => {
            await sql`set local idle_in_transaction_session_timeout = 0`.execute(snapshot);
            return work(snapshot);
          }),
    };
  } catch (error) {
    await db.destroy();
    throw error;
  }
}
