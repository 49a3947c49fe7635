// The database and the blob store cannot commit together, so every blob without an owner is noted here: from
// before its first byte is written until a file or simulation adopts it, and from that one's deletion until it goes.
// After a crash the notes say exactly what to remove. Nothing is ever removed merely for being unknown, so
// starting with a lost or older database destroys no data.
import { randomUUID } from 'node:crypto';
import { chunk } from 'es-toolkit/array';
import type { BlobStore } from './blobStore';
import { isDiskFull, Unavailable } from './failures';
import { diedOnThisMachine, THIS_PROCESS } from './holders';
import type { Database } from './tables';
import { fromNow, MINUTE, now } from './time';

/** A holder renews its claims every minute. One that has not for this long is taken for dead. */
const LEASE_MS = 15 * MINUTE;
/** A claim on a key that starts so has no blob. It lasts and expires like any other. */
const PIN = 'pin-';
const ROWS_PER_STATEMENT = 500;
const REMOVALS_AT_ONCE = 16;

/** Claims that this process could not give up while the database or the file store was away. */
const unwantedClaims = new Set<string>();

/** Returns a new key, which this process holds until a file adopts it or it is abandoned. */
export async function claimBlob(db: Database, prefix = ''): Promise<string> {
  const key = prefix + randomUUID();
  await db
    .insertInto('loose_blobs')
    .values({ blob_key: key, holder: THIS_PROCESS, renewed_at: now() })
    .execute()
    .catch((error: unknown) => {
      // The row may have been stored all the same.
      if (error instanceof Unavailable) unwantedClaims.add(key);
      throw error;
    });
  return key;
}

export async function isClaimed(db: Database, key: string): Promise<boolean> {
  return (await noteOf(db, key)) !== undefined;
}

function noteOf(db: Database, key: string): Promise<{ holder: string | null } | undefined> {
  return db.selectFrom('loose_blobs').select('holder').where('blob_key', '=', key).executeTakeFirst();
}

/**
 * False when the blob was adopted first. That can be after its holder has died or lost its connection, since a
 * commit that was sent goes on without them. This waits for it.
 */
async function takeClaimAway(db: Database, key: string, holder: string): Promise<boolean> {
  try {
    const { numUpdatedRows } = await db
      .updateTable('loose_blobs')
      .set({ holder: null })
      .where('blob_key', '=', key)
      .where('holder', '=', holder)
      .executeTakeFirst();
    return numUpdatedRows > 0;
  } catch (error) {
    // On a full disk nothing is being committed, and the blob's space is needed first.
    if (isDiskFull(error) && (holder === THIS_PROCESS || diedOnThisMachine(holder))) return true;
    throw error;
  }
}

export async function renewClaims(db: Database): Promise<void> {
  await db.updateTable('loose_blobs').set({ renewed_at: now() }).where('holder', '=', THIS_PROCESS).execute();
}

export async function adoptBlob(db: Database, key: string): Promise<void> {
  const result = await db
    .deleteFrom('loose_blobs')
    .where('blob_key', '=', key)
    .where('holder', '=', THIS_PROCESS)
    .executeTakeFirst();
  if (result.numDeletedRows === 0n) throw new Error(`The claim on blob ${key} ran out before it was stored.`);
}

async function hasOwner(db: Database, key: string): Promise<boolean> {
  const owner = await db
    .selectFrom('files')
    .select('id')
    .where('blob_key', '=', key)
    .unionAll(db.selectFrom('simulations').select('id').where('job_key', '=', key))
    .unionAll(db.selectFrom('simulations').select('id').where('posted_key', '=', key))
    .unionAll(db.selectFrom('checkpoints').select('simulation_id as id').where('blob_key', '=', key))
    .executeTakeFirst();
  return owner !== undefined;
}

/** Removes a claimed blob at once, unless it was adopted. */
export async function abandonBlob(db: Database, blobs: BlobStore, key: string): Promise<void> {
  try {
    if (await hasOwner(db, key)) return;
    // Without a note, it was adopted just now, or swept while its holder stalled and may have been written since.
    const isLoose = (await noteOf(db, key))
      ? await takeClaimAway(db, key, THIS_PROCESS)
      : !(await hasOwner(db, key));
    if (!isLoose) return;
    await blobs.remove(key);
    await db.deleteFrom('loose_blobs').where('blob_key', '=', key).execute();
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    unwantedClaims.add(key);
  }
}

/** Lends a new key to `work`, and removes the blob afterwards unless it was adopted. */
export async function withNewBlob<Result>(
  { db, blobs }: { db: Database; blobs: BlobStore },
  work: (key: string) => Promise<Result>,
): Promise<Result> {
  const key = await claimBlob(db);
  try {
    return await work(key);
  } finally {
    await abandonBlob(db, blobs, key);
  }
}

/** While `work` goes on, in any process, the blobs of deleted files stay. */
export async function withBlobsPinned<Result>(db: Database, work: () => Promise<Result>): Promise<Result> {
  const key = await claimBlob(db, PIN);
  const renewal = setInterval(() => renewClaims(db).catch(() => {}), MINUTE);
  try {
    return await work();
  } finally {
    clearInterval(renewal);
    await db.deleteFrom('loose_blobs').where('blob_key', '=', key).execute();
  }
}

/** Call it in the transaction that deletes the files. */
export async function releaseBlobs(db: Database, files: { blob_key: string }[]): Promise<void> {
  for (const some of chunk(files, ROWS_PER_STATEMENT)) {
    const rows = some.map(({ blob_key }) => ({ blob_key, holder: null, renewed_at: now() }));
    await db.insertInto('loose_blobs').values(rows).execute();
  }
}

/** Removes the checkpoints of simulations that have ended or were deleted. */
async function sweepCheckpoints(db: Database, blobs: BlobStore): Promise<void> {
  const spent = await db
    .selectFrom('checkpoints')
    .select('blob_key')
    .where('simulation_id', 'not in', db.selectFrom('step_sessions').select('simulation_id'))
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('simulations')
            .select('id')
            .whereRef('id', '=', 'simulation_id')
            .where('is_pending', '=', 1),
        ),
      ),
    )
    .execute();
  for (const { blob_key } of spent) {
    await blobs.remove(blob_key);
    await db.deleteFrom('checkpoints').where('blob_key', '=', blob_key).execute();
  }
}

/** Removes the blobs of deleted files and of processes that died in mid-write. */
export async function sweepBlobs(db: Database, blobs: BlobStore): Promise<void> {
  await sweepCheckpoints(db, blobs);
  const givenUp = new Set(unwantedClaims);
  const loose = await db.selectFrom('loose_blobs').selectAll().execute();
  const unwanted: string[] = [];
  for (const { blob_key, holder, renewed_at } of loose) {
    if (holder !== null) {
      const hasLapsed =
        holder === THIS_PROCESS
          ? givenUp.has(blob_key)
          : renewed_at < fromNow(-LEASE_MS) || diedOnThisMachine(holder);
      // The holder may only be stalled. Taking its claim away first keeps it from adopting a removed blob.
      if (!hasLapsed || !(await takeClaimAway(db, blob_key, holder))) continue;
    }
    unwanted.push(blob_key);
  }
  for (const key of givenUp) unwantedClaims.delete(key);
  const isPinned = loose.some(({ blob_key }) => blob_key.startsWith(PIN) && !unwanted.includes(blob_key));
  if (isPinned) return;
  for (const keys of chunk(unwanted, ROWS_PER_STATEMENT)) {
    for (const some of chunk(keys, REMOVALS_AT_ONCE)) await Promise.all(some.map((key) => blobs.remove(key)));
    await db.deleteFrom('loose_blobs').where('blob_key', 'in', keys).execute();
  }
}
