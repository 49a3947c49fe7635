import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { diedOnThisMachine, THIS_PROCESS } from './holders';
import { nextInTurn, type QueueEntry } from './nextInTurn';
import { LEASE_MS, type Delivery, type Lane, type RunQueue } from './runQueue';
import type { Database } from './tables';
import { fromNow, now } from './time';

const ENTRIES = sql<QueueEntry>`run_queue`;

async function freeAbandoned(db: Database, lane: Lane): Promise<void> {
  const held = await db
    .selectFrom('run_queue')
    .select(['id', 'holder', 'renewed_at'])
    .where('lane', '=', lane)
    .where('holder', 'is not', null)
    .execute();
  for (const { id, holder, renewed_at } of held) {
    if (renewed_at! >= fromNow(-LEASE_MS) && !diedOnThisMachine(holder!)) continue;
    await db
      .updateTable('run_queue')
      .set({ holder: null })
      .where('id', '=', id)
      .where('renewed_at', '=', renewed_at)
      .execute();
  }
}

function delivery(db: Database, id: string, holder: string, jobId: string): Delivery {
  const held = db.updateTable('run_queue').where('id', '=', id).where('holder', '=', holder);
  const removal = db.deleteFrom('run_queue').where('id', '=', id).where('holder', '=', holder);
  return {
    jobId,
    renew: async () => void (await held.set({ renewed_at: now() }).execute()),
    finish: async () => void (await removal.execute()),
    giveBack: async () => void (await held.set({ holder: null }).execute()),
  };
}

/** The queue as a table of the database, which needs no other service. */
export function tableQueue(db: Database): RunQueue {
  return {
    async add(transaction, lane, { id, workspace_id }, queued_at = now()) {
      await transaction
        .insertInto('run_queue')
        .values({ id: randomUUID(), lane, simulation_id: id, workspace_id, queued_at })
        .execute();
    },

    async take(lane) {
      await freeAbandoned(db, lane);
      // A process that has stalled may take an entry a second time, and the two deliveries must not be confused.
      const holder = `${THIS_PROCESS} ${randomUUID()}`;
      for (let next; (next = await nextInTurn(db, ENTRIES, lane));) {
        const { numUpdatedRows } = await db
          .updateTable('run_queue')
          .set({ holder, renewed_at: now() })
          .where('id', '=', next.id)
          .where('holder', 'is', null)
          .executeTakeFirst();
        if (numUpdatedRows > 0) return delivery(db, next.id, holder, next.simulation_id);
      }
      return undefined;
    },
  };
}
