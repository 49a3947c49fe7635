import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';

/** The blobs on a server's disk, whole or not. */
export const blobsIn = (dataDir: string) =>
  ['files', 'incoming'].flatMap((folder) =>
    readdirSync(join(dataDir, folder)).map((name) => `${folder}/${name}`),
  );

/** Every byte of the database and its journal. */
export const databaseBytes = (dataDir: string) =>
  Buffer.concat(
    readdirSync(dataDir)
      .filter((name) => name.includes('.sqlite'))
      .map((name) => readFileSync(join(dataDir, name))),
  );

export function withDatabase<Result>(dataDir: string, work: (db: Sqlite.Database) => Result) {
  const db = new Sqlite(join(dataDir, 'separatrix.sqlite'));
  try {
    return work(db);
  } finally {
    db.close();
  }
}
