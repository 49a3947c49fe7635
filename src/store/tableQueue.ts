import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { diedOnThisMachine, THIS_PROCESS } from './holders';
import type { Delivery, Lane, RunQueue } from './runQueue';
import type { Database } from './tables';
import { fromNow, now } from './time';

const LEASE_MS = 30_000;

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

/** The oldest entry of the workspace that has the fewest runs going, and then has waited longest for a start. */
function nextInTurn(db: Database, lane: Lane): Promise<{ id: string; simulation_id: string } | undefined> {
  const workspace = db
    .selectFrom('run_queue')
    .select('workspace_id')
    .where('lane', '=', lane)
    .groupBy('workspace_id')
    .having(sql<boolean>`count(holder) < count(*)`)
    .orderBy(sql`count(holder)`)
    .orderBy(
      sql`coalesce((select max(started_at) from simulations
        where simulations.workspace_id = run_queue.workspace_id and kind = 'queued'), '')`,
    )
    // Deleting its runs hides a workspace's last start, but not its backlog.
    .orderBy(sql`count(*)`)
    .orderBy(sql`min(queued_at)`)
    .limit(1);
  return db
    .selectFrom('run_queue')
    .select(['id', 'simulation_id'])
    .where('lane', '=', lane)
    .where('workspace_id', '=', workspace)
    .where('holder', 'is', null)
    .orderBy('queued_at')
    .limit(1)
    .executeTakeFirst();
}

function delivery(db: Database, id: string, holder: string, simulationId: string): Delivery {
  const held = db.updateTable('run_queue').where('id', '=', id).where('holder', '=', holder);
  const removal = db.deleteFrom('run_queue').where('id', '=', id).where('holder', '=', holder);
  return {
    simulationId,
    renew: async () => void (await held.set({ renewed_at: now() }).execute()),
    finish: async () => void (await removal.execute()),
    giveBack: async () => void (await held.set({ holder: null }).execute()),
  };
}

/** The queue as a table of the database, which needs no other service. */
export function tableQueue(db: Database): RunQueue {
  return {
    async add(transaction, lane, { id, workspace_id }) {
      await transaction
        .insertInto('run_queue')
        .values({ id: randomUUID(), lane, simulation_id: id, workspace_id, queued_at: now() })
        .execute();
    },

    async take(lane) {
      await freeAbandoned(db, lane);
      // A process that has stalled may take an entry a second time, and the two deliveries must not be confused.
      const holder = `${THIS_PROCESS} ${randomUUID()}`;
      for (let next; (next = await nextInTurn(db, lane));) {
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
