// Checkpoints only save time: without them a run is solved from step 0, and a stepped simulation from its journal.
// So backups leave them out, and `sweepBlobs` removes those whose simulation has ended.
import { adoptBlob, releaseBlobs } from './looseBlobs';
import type { Database, Tables } from './tables';

export type CheckpointRow = Tables['checkpoints'];

/** In the order of their steps. */
export function listCheckpoints(db: Database, simulationId: string): Promise<CheckpointRow[]> {
  return db
    .selectFrom('checkpoints')
    .selectAll()
    .where('simulation_id', '=', simulationId)
    .orderBy('steps')
    .execute();
}

/** Call it in a transaction, once the blob is safely stored. */
export async function insertCheckpoint(db: Database, row: CheckpointRow): Promise<void> {
  await adoptBlob(db, row.blob_key);
  await db.insertInto('checkpoints').values(row).execute();
}

/** Call it in a transaction. */
export async function dropCheckpoints(db: Database, simulationId: string, fromStep = 0): Promise<void> {
  const dropped = db
    .deleteFrom('checkpoints')
    .where('simulation_id', '=', simulationId)
    .where('steps', '>=', fromStep);
  await releaseBlobs(db, await dropped.returning('blob_key').execute());
}
