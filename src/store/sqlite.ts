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
  type SqliteDatabase,
} from 'kysely';
import type { Engine } from './engine';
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
    syncing: Syncing,
  ) {
    super({ database: keepingStatements(sqlite, syncing) });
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
