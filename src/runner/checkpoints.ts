import { insertCheckpoint, listCheckpoints, type CheckpointRow } from '../store/checkpoints';
import { withNewBlob } from '../store/looseBlobs';
import type { Database } from '../store/tables';
import { readBlob, storeBlob, type Host } from './host';

/** `prepare` runs first in the same transaction, may drop earlier checkpoints, and says whether this one is still wanted. */
export function storeCheckpoint(
  { store }: Host,
  row: Omit<CheckpointRow, 'blob_key'>,
  bytes: Uint8Array,
  prepare: (db: Database) => Promise<boolean>,
): Promise<void> {
  return withNewBlob(store, async (key) => {
    await storeBlob(store.blobs, key, bytes);
    await store.deletion(async (db) => {
      if (await prepare(db)) await insertCheckpoint(db, { ...row, blob_key: key });
    });
  });
}

/** Undefined if it cannot be read, as when another process has just replaced it. */
export function readCheckpoint(
  { store }: Host,
  { blob_key }: CheckpointRow,
): Promise<Uint8Array | undefined> {
  return readBlob(store.blobs, blob_key).catch(() => undefined);
}

export async function latestCheckpoint(
  host: Host,
  id: string,
  atMost: number,
): Promise<Uint8Array | undefined> {
  const row = (await listCheckpoints(host.store.db, id)).findLast(({ steps }) => steps <= atMost);
  return row && readCheckpoint(host, row);
}
