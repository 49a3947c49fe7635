import Sqlite from 'better-sqlite3';
import {
  CompiledQuery,
  Kysely,
  SqliteAdapter,
  SqliteDialect,
  SqliteDriver,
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

/** Preparing a statement costs more than running most of ours. A pragma takes effect as it is prepared. */
function keepingStatements(sqlite: Sqlite.Database): SqliteDatabase {
  const kept = new Map<string, Sqlite.Statement>();
  return {
    close: () => void sqlite.close(),
    get inTransaction() {
      return sqlite.inTransaction;
    },
    prepare(text) {
      if (kept.size === KEPT_STATEMENTS) kept.clear();
      const statement = kept.get(text) ?? sqlite.prepare(text);
      if (!/^\s*pragma/i.test(text)) kept.set(text, statement);
      return statement;
    },
  };
}

class SharedFileDriver extends SqliteDriver {
  constructor(private readonly sqlite: Sqlite.Database) {
    super({ database: keepingStatements(sqlite) });
  }

  /** A deferred transaction fails instead of waiting when another process writes first. */
  override async beginTransaction(): Promise<void> {
    this.sqlite.exec('begin immediate');
  }

  /** On a full disk SQLite has rolled back already, and a second try would hide that cause. */
  override async rollbackTransaction(): Promise<void> {
    if (this.sqlite.inTransaction) this.sqlite.exec('rollback');
  }
}

class DurableDialect extends SqliteDialect {
  constructor(private readonly sqlite: Sqlite.Database) {
    super({ database: sqlite });
  }

  override createAdapter(): DialectAdapter {
    return new TransactionalAdapter();
  }

  override createDriver(): Driver {
    return new SharedFileDriver(this.sqlite);
  }
}

function connect(path: string): Database {
  const sqlite = new Sqlite(path);
  // Deleted rows give their pages back to the disk. Saying so again would write to a file that may yet be refused.
  if (sqlite.pragma('page_count', { simple: true }) === 0) sqlite.pragma('auto_vacuum = full');
  sqlite.pragma('journal_mode = wal');
  sqlite.pragma('journal_size_limit = 4194304');
  // A commit is on the disk before it is acknowledged.
  sqlite.pragma('synchronous = full');
  sqlite.pragma('foreign_keys = on');
  return new Kysely({ dialect: new DurableDialect(sqlite) });
}

const STOP_SYNCING = CompiledQuery.raw('pragma synchronous = normal');
const RESUME_SYNCING = CompiledQuery.raw('pragma synchronous = full');

/** The write-ahead log keeps its order, so a power cut can lose the latest of these commits, but corrupts nothing. */
function unsyncedTransaction<Result>(db: Database, work: (db: Database) => Promise<Result>): Promise<Result> {
  return db.connection().execute(async (connection) => {
    await connection.executeQuery(STOP_SYNCING);
    try {
      return await connection.transaction().execute(work);
    } finally {
      await connection.executeQuery(RESUME_SYNCING);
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
  const db = connect(path);
  await migrate(db).catch(async (error) => {
    await db.destroy();
    throw error;
  });
  return {
    db,
    queue: tableQueue(db),
    transaction: (work) => db.transaction().execute(work),
    unsynced: (work) => unsyncedTransaction(db, work),
    snapshot: (work) => snapshotTransaction(db, work),
  };
}
