import type { RunQueue } from './runQueue';
import type { Database } from './tables';

export type Transact = <Result>(work: (db: Database) => Promise<Result>) => Promise<Result>;

/** What differs between SQLite and PostgreSQL. Its database is migrated. */
export interface Engine {
  db: Database;
  queue: RunQueue;
  /**
   * On PostgreSQL others go on beside it (see `locks.ts`), it is run again after a deadlock, and it is ended if it
   * makes no query for a minute. So `work` does nothing but query.
   */
  transaction: Transact;
  /** A transaction that does not wait for the disk. It outlives the process, but a power cut may undo it. */
  unsynced: Transact;
  /** A read-only transaction that sees one moment, and holds up no other process. It may last for hours. */
  snapshot: Transact;
}
