import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import {
  CompiledQuery,
  Kysely,
  SqliteAdapter,
  SqliteDialect,
  SqliteDriver,
  type DatabaseConnection,
  type DialectAdapter,
  type Driver,
  type QueryResult,
  type SqliteDatabase,
} from 'kysely';
import type { Engine } from './engine';
import { isBusy, Unavailable } from './failures';
import { migrate } from './migrate';
import { tableQueue } from './tableQueue';
import type { Database } from './tables';

/** SQLite can roll schema changes back, so a migration that is interrupted leaves nothing behind. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

const KEPT_STATEMENTS = 500;
/** How long a statement waits for another process's lock, and at most between two tries. */
const LOCK_WAIT_MS = 5000;
const LOCK_POLL_MS = 20;
const BEGIN = CompiledQuery.raw('begin immediate');

/**
 * Whether commits wait for the disk. Changing that costs a third of a small transaction, so it is changed only when a
 * write needs the other setting, and a run of unsynced transactions changes it once.
 */
class Syncing {
  /** Set by whoever holds the connection, for their transaction alone. */
  isWaived = false;
  private isOff = false;

  constructor(private readonly sqlite: Sqlite.Database) {}

  /** Call it before anything that may write. SQLite allows no change inside a transaction. */
  apply(): void {
    if (this.isOff === this.isWaived || this.sqlite.inTransaction) return;
    this.sqlite.pragma(`synchronous = ${this.isWaived ? 'normal' : 'full'}`);
    this.isOff = this.isWaived;
  }
}

/** Preparing a statement costs more than running most of ours. A pragma takes effect as it is prepared. */
function keepingStatements(sqlite: Sqlite.Database, syncing: Syncing): SqliteDatabase {
  const kept = new Map<string, Sqlite.Statement>();
  return {
    close: () => void sqlite.close(),
    get inTransaction() {
      return sqlite.inTransaction;
    },
    prepare(text) {
      if (!/^\s*select/i.test(text)) syncing.apply();
      if (kept.size === KEPT_STATEMENTS) kept.clear();
      const statement = kept.get(text) ?? sqlite.prepare(text);
      if (!/^\s*pragma/i.test(text)) kept.set(text, statement);
      return statement;
    },
  };
}

class SharedFileDriver extends SqliteDriver {
  constructor(
    private readonly sqlite: Sqlite.Database,
    private readonly syncing: Syncing,
  ) {
    super({ database: keepingStatements(sqlite, syncing) });
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    const connection = await super.acquireConnection();
    return {
      executeQuery: (query) => this.onceUnlocked(connection, query),
      streamQuery: (query, size) => connection.streamQuery(query, size),
    };
  }

  /** SQLite's own wait would stop the whole process. This one lends the connection out, so that reading goes on. */
  private async onceUnlocked<Row>(
    connection: DatabaseConnection,
    query: CompiledQuery,
  ): Promise<QueryResult<Row>> {
    const deadline = performance.now() + LOCK_WAIT_MS;
    for (let tries = 1; ; tries++) {
      try {
        return await connection.executeQuery(query);
      } catch (error) {
        if (!isBusy(error)) throw error;
        if (this.sqlite.inTransaction || performance.now() > deadline)
          throw new Unavailable('The database', error);
      }
      const { isWaived } = this.syncing;
      this.syncing.isWaived = false;
      await super.releaseConnection();
      await sleep(Math.min(tries, LOCK_POLL_MS));
      await super.acquireConnection();
      this.syncing.isWaived = isWaived;
    }
  }

  /** A deferred transaction fails instead of waiting when another process writes first. */
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(BEGIN);
  }

  /** On a full disk SQLite has rolled back already, and a second try would hide that cause. */
  override async rollbackTransaction(): Promise<void> {
    if (this.sqlite.inTransaction) this.sqlite.exec('rollback');
  }
}

class DurableDialect extends SqliteDialect {
  constructor(
    private readonly sqlite: Sqlite.Database,
    private readonly syncing: Syncing,
  ) {
    super({ database: sqlite });
  }

  override createAdapter(): DialectAdapter {
    return new TransactionalAdapter();
  }

  override createDriver(): Driver {
    return new SharedFileDriver(this.sqlite, this.syncing);
  }
}

function connect(path: string): Sqlite.Database {
  const sqlite = new Sqlite(path);
  // Deleted rows give their pages back to the disk. Saying so again would write to a file that may yet be refused.
  if (sqlite.pragma('page_count', { simple: true }) === 0) sqlite.pragma('auto_vacuum = full');
  sqlite.pragma('journal_mode = wal');
  sqlite.pragma('journal_size_limit = 4194304');
  // A commit is on the disk before it is acknowledged.
  sqlite.pragma('synchronous = full');
  sqlite.pragma('foreign_keys = on');
  // From here on the driver does the waiting.
  sqlite.pragma('busy_timeout = 0');
  return sqlite;
}

/** The write-ahead log keeps its order, so a power cut can lose the latest of these commits, but corrupts nothing. */
function unsyncedTransaction<Result>(
  db: Database,
  syncing: Syncing,
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  return db.connection().execute(async (connection) => {
    syncing.isWaived = true;
    try {
      return await connection.transaction().execute(work);
    } finally {
      syncing.isWaived = false;
    }
  });
}

/** A deferred transaction reads the log as it was at its first query, and takes no lock. */
function snapshotTransaction<Result>(db: Database, work: (db: Database) => Promise<Result>): Promise<Result> {
  return db.connection().execute(async (connection) => {
    await connection.executeQuery(CompiledQuery.raw('begin deferred'));
    try {
      return await work(connection);
    } finally {
      await connection.executeQuery(CompiledQuery.raw('rollback'));
    }
  });
}

export async function openSqlite(path: string): Promise<Engine> {
  const sqlite = connect(path);
  const syncing = new Syncing(sqlite);
  const db: Database = new Kysely({ dialect: new DurableDialect(sqlite, syncing) });
  await migrate(db).catch(async (error) => {
    await db.destroy();
    throw error;
  });
  return {
    db,
    queue: tableQueue(db),
    transaction: (work) => db.transaction().execute(work),
    unsynced: (work) => unsyncedTransaction(db, syncing, work),
    snapshot: (work) => snapshotTransaction(db, work),
  };
}
