// What a test's server has stored, whichever engines go with its data folder.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { blobsIn, databaseBytes, withDatabase } from './dataDir';
import { enginesFor, objectsIn } from './engines';
import { askPostgres } from './engineServers';

/** Values stand as `?`. */
export async function query(dataDir: string, text: string, ...values: unknown[]): Promise<any[]> {
  const engines = await enginesFor(dataDir);
  let count = 0;
  if (engines)
    return askPostgres(
      engines.DATABASE_URL,
      text.replace(/\?/g, () => `$${++count}`),
      values,
    );
  return withDatabase(dataDir, (db) => {
    const statement = db.prepare(text);
    return statement.reader ? statement.all(...values) : (statement.run(...values), []);
  });
}

async function queueEntries(dataDir: string) {
  return query(dataDir, `select id from ${(await enginesFor(dataDir)) ? 'pgboss.job' : 'run_queue'}`);
}

/** All that the database holds. */
export async function databaseContent(dataDir: string) {
  if (!(await enginesFor(dataDir))) return databaseBytes(dataDir);
  const [{ xml }] = await query(dataDir, "select schema_to_xml('public', true, false, '') as xml");
  return Buffer.from(xml);
}

/** Whole or not, as `files/…` and `incoming/…`. */
export async function storedBlobs(dataDir: string) {
  const engines = await enginesFor(dataDir);
  if (!engines) return blobsIn(dataDir);
  const kept = await objectsIn(engines);
  return [...kept, ...readdirSync(join(dataDir, 'incoming')).map((name) => `incoming/${name}`)];
}

export async function overwriteBlob(dataDir: string, key: string, Body: string) {
  const engines = await enginesFor(dataDir);
  if (!engines) return writeFileSync(join(dataDir, 'files', key), Body);
  const { PutObjectCommand } = await import('@aws-sdk/client-s3');
  const { s3Client } = await import('../../src/store/s3/client');
  const object = { Bucket: engines.S3_BUCKET, Key: `${engines.S3_PREFIX}/files/${key}` };
  await s3Client({ DATA_DIR: dataDir, ...engines }).send(new PutObjectCommand({ ...object, Body }));
}

/** Every blob belongs to a file or a simulation, and the queue is empty. */
export function expectNothingLeftOver(dataDir: string) {
  return vi.waitFor(
    async () => {
      const owned = await query(dataDir, 'select blob_key from files union select job_key from simulations');
      expect((await storedBlobs(dataDir)).sort()).toEqual(
        owned.map(({ blob_key }) => `files/${blob_key}`).sort(),
      );
      expect([await queueEntries(dataDir), await query(dataDir, 'select * from loose_blobs')]).toEqual([
        [],
        [],
      ]);
    },
    { timeout: 60_000, interval: 200 },
  );
}
