import Sqlite from 'better-sqlite3';
import {
  Kysely,
  sql,
  SqliteAdapter,
  SqliteDialect,
  SqliteDriver,
  type DialectAdapter,
  type Driver,
} from 'kysely';
import type { Database } from './tables';

/** SQLite can roll schema changes back, so a migration that is interrupted leaves nothing behind. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

class SharedFileDriver extends SqliteDriver {
  constructor(private readonly sqlite: Sqlite.Database) {
    super({ database: sqlite });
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

export function openSqlite(path: string): Database {
  const sqlite = new Sqlite(path);
  // Takes effect only in a new file. Deleted rows then give their pages back to the disk.
  sqlite.pragma('auto_vacuum = full');
  sqlite.pragma('journal_mode = wal');
  sqlite.pragma('journal_size_limit = 4194304');
  // A commit is on the disk before it is acknowledged.
  sqlite.pragma('synchronous = full');
  sqlite.pragma('foreign_keys = on');
  return new Kysely({ dialect: new DurableDialect(sqlite) });
}

/** The write-ahead log keeps its order, so a power cut can lose the latest of these commits, but corrupts nothing. */
export function unsyncedTransaction<Result>(
  db: Database,
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  return db.connection().execute(async (connection) => {
    await sql`pragma synchronous = normal`.execute(connection);
    try {
      return await connection.transaction().execute(work);
    } finally {
      await sql`pragma synchronous = full`.execute(connection);
    }
  });
}
