import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { folderBlobStore, type BlobStore } from './blobStore';
import { isDiskFull } from './failures';
import { renewClaims, sweepBlobs } from './looseBlobs';
import { migrate } from './migrate';
import type { RunQueue } from './runQueue';
import { openSqlite, snapshotTransaction, unsyncedTransaction } from './sqlite';
import { forgetUnsaved } from './stepSessions';
import { tableQueue } from './tableQueue';
import type { Database } from './tables';
import { DAY, fromNow, now } from './time';

export const DATABASE_FILE = 'separatrix.sqlite';
/** Deleting is itself a write. This much is held back, so that a full disk can still be cleared from the app. */
const RESERVE_BYTES = 1_000_000;

export interface Store {
  db: Database;
  blobs: BlobStore;
  queue: RunQueue;
  transaction<Result>(work: (db: Database) => Promise<Result>): Promise<Result>;
  /** A transaction that does not wait for the disk. It outlives the process, but a power cut may undo it. */
  unsynced<Result>(work: (db: Database) => Promise<Result>): Promise<Result>;
  /** A read-only transaction that sees one moment, and holds up no other process. */
  snapshot<Result>(work: (db: Database) => Promise<Result>): Promise<Result>;
  /** A transaction that deletes files. It works on a full disk, and their space is free when it resolves. */
  deletion<Result>(work: (db: Database) => Promise<Result>): Promise<Result>;
  /** Clears what has expired or was left by a crash. A server calls it at its start and then every minute. */
  tidy(): Promise<void>;
  close(): Promise<void>;
}

export async function openStore(dataDir: string): Promise<Store> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const db = openSqlite(join(dataDir, DATABASE_FILE));
  await migrate(db).catch(async (error) => {
    await db.destroy();
    throw error;
  });
  const blobs = await folderBlobStore(dataDir);
  const reserve = join(dataDir, 'reserve');
  const transaction: Store['transaction'] = (work) => db.transaction().execute(work);

  async function freeSpace(): Promise<void> {
    try {
      await sweepBlobs(db, blobs);
      // Random bytes, because a compressing file system would set nothing aside for zeros.
      if (!existsSync(reserve)) await writeFile(reserve, randomBytes(RESERVE_BYTES));
    } catch (error) {
      if (!isDiskFull(error)) throw error;
      await rm(reserve, { force: true });
    }
  }

  return {
    db,
    blobs,
    queue: tableQueue(db),
    transaction,
    snapshot: (work) => snapshotTransaction(db, work),
    unsynced: (work) => unsyncedTransaction(db, work),

    async deletion(work) {
      const result = await transaction(work).catch(async (error) => {
        if (!isDiskFull(error)) throw error;
        await rm(reserve, { force: true });
        return transaction(work);
      });
      await freeSpace();
      return result;
    },

    async tidy() {
      await freeSpace();
      await renewClaims(db);
      await transaction((db) => forgetUnsaved(db, fromNow(-DAY)));
      await db.deleteFrom('user_tokens').where('expires_at', '<=', now()).execute();
      await db.deleteFrom('invites').where('expires_at', '<=', now()).execute();
      await db.deleteFrom('rate_counters').where('resets_at', '<=', now()).execute();
    },

    close: () => db.destroy(),
  };
}
