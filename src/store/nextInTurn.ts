import { sql, type RawBuilder } from 'kysely';
import type { Lane } from './runQueue';
import type { Database, Tables } from './tables';

export type QueueEntry = Omit<Tables['run_queue'], 'renewed_at'>;

/** The oldest entry of the workspace that has the fewest runs going, and then has waited longest for a start. */
export function nextInTurn(
  db: Database,
  entries: RawBuilder<QueueEntry>,
  lane: Lane,
): Promise<Pick<QueueEntry, 'id' | 'simulation_id'> | undefined> {
  const inLane = db.selectFrom(entries.as('entries')).where('lane', '=', lane);
  const workspace = inLane
    .select('workspace_id')
    .groupBy('workspace_id')
    .having(sql<boolean>`count(holder) < count(*)`)
    .orderBy(sql`count(holder)`)
    .orderBy(
      sql`coalesce((select max(started_at) from simulations
        where simulations.workspace_id = entries.workspace_id and kind = 'queued'), '')`,
    )
    // Deleting its runs hides a workspace's last start, but not its backlog.
    .orderBy(sql`count(*)`)
    .orderBy(sql`min(queued_at)`)
    .limit(1);
  return inLane
    .select(['id', 'simulation_id'])
    .where('workspace_id', '=', workspace)
    .where('holder', 'is', null)
    .orderBy('queued_at')
    .limit(1)
    .executeTakeFirst();
}
