// A backup is an embedded installation with checksums. So backing up, restoring and migrating are one copy,
// and an old backup is brought up to date by the database's own migrations.
import { createReadStream, existsSync } from 'node:fs';
import { copyFile, mkdir, open, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { sql } from 'kysely';
import { folderBlobStore, type BlobStore } from '../blobStore';
import { isBusy } from '../failures';
import { withBlobsPinned } from '../looseBlobs';
import { openSqlite } from '../sqlite';
import { requireSqliteBinary } from '../sqliteBinary';
import { DATABASE_FILE, type Store } from '../store';
import type { Database } from '../tables';
import { now } from '../time';
import { hasUsers } from '../users';
import { checksum, copyBlobs, ownedBlobs, type Checksums, type OwnedBlob, type Progress } from './copyBlobs';
import { copyRows } from './copyRows';
import { BACKUP_FORMAT, MANIFEST_FILE, readManifest, type Manifest } from './manifest';
import { withPartFolder } from './partFolder';

export interface Copied {
  files: number;
  /** What the source's records name, but it no longer has. */
  missing: string[];
}

function summarise(blobs: OwnedBlob[], checksums: Checksums): Copied {
  const missing = blobs.filter(({ key }) => !checksums[key]).map(({ owner }) => owner);
  return { files: blobs.length - missing.length, missing };
}

async function withSqlite<Result>(path: string, work: (db: Database) => Promise<Result>): Promise<Result> {
  requireSqliteBinary();
  const { db } = await openSqlite(path);
  try {
    return await work(db);
  } finally {
    await db.destroy();
  }
}

async function writeBackup(
  source: Store,
  folder: string,
  release: string,
  progress: Progress,
): Promise<Copied> {
  const created_at = now();
  const path = join(folder, DATABASE_FILE);
  const blobs = await withSqlite(path, async (db) => {
    await source.snapshot((moment) => db.transaction().execute((copy) => copyRows(moment, copy)));
    return ownedBlobs(db);
  });
  const files = await copyBlobs(blobs, source.blobs, await folderBlobStore(folder), progress);
  await rm(join(folder, 'incoming'), { recursive: true });
  const manifest: Manifest = {
    ...BACKUP_FORMAT,
    release,
    created_at,
    database: await checksum(createReadStream(path)),
    files,
  };
  const file = await open(join(folder, MANIFEST_FILE), 'wx');
  await file
    .writeFile(JSON.stringify(manifest, null, 1))
    .then(() => file.sync())
    .finally(() => file.close());
  return summarise(blobs, files);
}

/** Safe while servers run. The folder appears only once it is whole. */
export async function backUp(
  source: Store,
  folder: string,
  release: string,
  progress: Progress,
): Promise<Copied> {
  const target = resolve(folder);
  if (existsSync(target) && (await readdir(target)).length > 0)
    throw new Error(`"${folder}" is not empty. Name a new folder.`);
  await mkdir(dirname(target), { recursive: true });
  return withPartFolder(target, async (partial, finishAs) => {
    const copied = await withBlobsPinned(source.db, () => writeBackup(source, partial, release, progress));
    await finishAs(target);
    return copied;
  });
}

/** The records go last and in one transaction, so the target has either all of them, with their files, or none. */
async function fill(
  target: Store,
  db: Database,
  from: Pick<BlobStore, 'read'>,
  progress: Progress,
  expected?: Checksums,
): Promise<Copied> {
  const requireEmpty = async (db: Database): Promise<void> => {
    if (await hasUsers(db))
      throw new Error('The target already has accounts, and is left as it is. Use an empty one.');
  };
  await requireEmpty(target.db);
  const blobs = await ownedBlobs(db);
  const checksums = await copyBlobs(blobs, from, target.blobs, progress, expected);
  await target.transaction(async (copy) => {
    await requireEmpty(copy);
    await copyRows(db, copy);
    progress.signal?.throwIfAborted();
  });
  await target.requeue();
  return summarise(blobs, checksums);
}

/** It only reads the backup. `withTarget` is called once the backup's records have proved sound. */
export async function restore(
  folder: string,
  withTarget: (work: (target: Store) => Promise<Copied>) => Promise<Copied>,
  progress: Progress,
): Promise<Copied> {
  const manifest = await readManifest(folder);
  return withPartFolder(join(tmpdir(), 'separatrix-restore'), async (scratch) => {
    const path = join(scratch, DATABASE_FILE);
    if (existsSync(join(folder, DATABASE_FILE))) await copyFile(join(folder, DATABASE_FILE), path);
    if (!existsSync(path) || (await checksum(createReadStream(path))) !== manifest.database) {
      throw new Error(`The backup is damaged: its ${DATABASE_FILE} is missing or has changed.`);
    }
    const read: BlobStore['read'] = async (key) =>
      (await open(join(folder, 'files', key))).createReadStream();
    return withSqlite(path, (db) =>
      withTarget((target) => fill(target, db, { read }, progress, manifest.files)),
    );
  });
}

/** Copies an embedded installation, which no server may be using, and leaves it as it is. */
export function moveEmbedded(dataDir: string, target: Store, progress: Progress): Promise<Copied> {
  return withSqlite(join(dataDir, DATABASE_FILE), async (db) => {
    // Every open connection holds a shared lock, so this fails while a server runs, and then keeps one from starting.
    await sql`pragma locking_mode = exclusive`.execute(db);
    await db
      .transaction()
      .execute(async () => {})
      .catch((error: Error) => {
        throw isBusy(error.cause)
          ? new Error(
              `A server is using "${dataDir}". Stop it first, or its later changes would be left behind.`,
            )
          : error;
      });
    return fill(target, db, await folderBlobStore(dataDir), progress);
  });
}
