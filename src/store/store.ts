import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { folderBlobStore, type BlobStore } from './blobStore';
import type { Engine, Transact } from './engine';
import { isDiskFull, Unavailable } from './failures';
import { isClaimed, renewClaims, sweepBlobs } from './looseBlobs';
import { requeue } from './runClaims';
import { requeueScans } from './scanParts';
import { openSqlite } from './sqlite';
import { requireSqliteBinary } from './sqliteBinary';
import { forgetUnsaved } from './stepSessions';
import { describePlaces, s3Settings, type StoreSettings } from './storeSettings';
import { DAY, fromNow, now } from './time';

export const DATABASE_FILE = 'separatrix.sqlite';
/** Deleting is itself a write. This much is held back, so that a full disk can still be cleared from the app. */
const RESERVE_BYTES = 1_000_000;
const DEFAULT_CONNECTIONS = 10;

export interface Store extends Engine {
  blobs: BlobStore;
  /** A transaction that deletes files. It works on a full disk, and their space is free when it resolves. */
  deletion: Transact;
  /** Puts every pending simulation and scan into the queue, which is empty in a restored or migrated installation. */
  requeue(): Promise<void>;
  /** Clears what has expired or was left by a crash. A server calls it at its start and then every minute. */
  tidy(): Promise<void>;
  close(): Promise<void>;
}

const blaming =
  (setting: string) =>
  (error: Error): never => {
    throw new Error(`${setting} cannot be used: ${error.message}`, { cause: error });
  };

/** The clients of PostgreSQL and S3 are loaded only where they are used. */
async function openParts(settings: StoreSettings): Promise<Engine & { blobs: BlobStore }> {
  const { DATA_DIR, DATABASE_URL, DATABASE_CONNECTIONS = DEFAULT_CONNECTIONS } = settings;
  const s3 = s3Settings(settings);
  const places = describePlaces(settings);
  const blameFolder = blaming(`DATA_DIR "${DATA_DIR}"`);
  if (!DATABASE_URL) requireSqliteBinary();
  await mkdir(DATA_DIR, { recursive: true, mode: 0o700 }).catch(blameFolder);
  const blobs = s3
    ? await (await import('./s3/blobStore')).s3BlobStore(s3).catch(blaming(`S3 (${places.files})`))
    : await folderBlobStore(DATA_DIR).catch(blameFolder);
  const engine = DATABASE_URL
    ? await (
        await import('./postgres/engine')
      )
        .openPostgres(DATABASE_URL, DATABASE_CONNECTIONS)
        .catch(blaming(`DATABASE_URL (${places.database})`))
    : await openSqlite(join(DATA_DIR, DATABASE_FILE)).catch(blameFolder);
  return { ...engine, blobs };
}

/** A failure names the setting at fault. */
export async function openStore(settings: StoreSettings): Promise<Store> {
  const parts = await openParts(settings);
  const { db, blobs, queue, transaction } = parts;
  const reserve = join(settings.DATA_DIR, 'reserve');

  async function freeSpace(): Promise<void> {
    try {
      await sweepBlobs(db, blobs);
      // Random bytes, because a compressing file system would set nothing aside for zeros.
      if (!settings.DATABASE_URL && !existsSync(reserve))
        await writeFile(reserve, randomBytes(RESERVE_BYTES));
    } catch (error) {
      if (!isDiskFull(error)) throw error;
      await rm(reserve, { force: true });
    }
  }

  return {
    ...parts,

    async deletion(work) {
      const result = await transaction(work).catch(async (error) => {
        if (!isDiskFull(error)) throw error;
        await rm(reserve, { force: true });
        return transaction(work);
      });
      await freeSpace().catch((error: unknown) => {
        // The deletion holds, and the next tidying frees the space.
        if (!(error instanceof Unavailable)) throw error;
      });
      return result;
    },

    requeue: () =>
      transaction(async (db) => {
        await requeue(db, queue);
        await requeueScans(db, queue);
      }),

    async tidy() {
      try {
        await freeSpace();
      } finally {
        await renewClaims(db);
      }
      await transaction((db) => forgetUnsaved(db, fromNow(-DAY)));
      await transaction(async (db) => {
        await db.deleteFrom('user_tokens').where('expires_at', '<=', now()).execute();
        await db.deleteFrom('invites').where('expires_at', '<=', now()).execute();
        await db.deleteFrom('rate_counters').where('resets_at', '<=', now()).execute();
      });
      await blobs.removeScraps?.((key) => isClaimed(db, key));
    },

    close: () => db.destroy(),
  };
}
