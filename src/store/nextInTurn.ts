import { sql, type RawBuilder } from 'kysely';
import type { Lane } from './runQueue';
import type { Database, Tables } from './tables';

export type QueueEntry = Omit<Tables['run_queue'], 'renewed_at'>;

/**
 * Users take turns, and each user's workspaces share that user's turns. A turn goes to the one with the fewest runs
 * going, and then to the one that has waited longest for a start. The result is its oldest entry.
 */
export async function nextInTurn(
  db: Database,
  entries: RawBuilder<QueueEntry>,
  lane: Lane,
): Promise<Pick<QueueEntry, 'id' | 'simulation_id'> | undefined> {
  // On PostgreSQL an entry outlives its simulation, and has to be handed out once to be cleared.
  const withSubmitters = sql<QueueEntry & { submitted_by: string }>`(
    select queued.*, coalesce(submitted_by, '') as submitted_by
    from ${entries} as queued left join simulations on simulations.id = queued.simulation_id)`;
  let candidates = db.selectFrom(withSubmitters.as('entries')).where('lane', '=', lane);

  for (const party of ['submitted_by', 'workspace_id'] as const) {
    const column = sql.ref(party);
    const first = await candidates
      .select(party)
      .groupBy(party)
      .having(sql<boolean>`count(holder) < count(*)`)
      .orderBy(sql`count(holder)`)
      .orderBy(
        sql`coalesce((select max(started_at) from simulations
          where simulations.${column} = entries.${column} and kind = 'queued'), '')`,
      )
      // Deleting runs hides their last start, but not the backlog.
      .orderBy(sql`count(*)`)
      .orderBy(sql`min(queued_at)`)
      .limit(1)
      .executeTakeFirst();
    if (!first) return undefined;
    candidates = candidates.where(party, '=', first[party]);
  }
  return candidates
    .select(['id', 'simulation_id'])
    .where('holder', 'is', null)
    .orderBy('queued_at')
    .limit(1)
    .executeTakeFirst();
}
