import { sql, type RawBuilder } from 'kysely';
import type { Lane } from './runQueue';
import type { Database, Tables } from './tables';

const ID_LENGTH = 36;

export type QueueEntry = Omit<Tables['run_queue'], 'renewed_at'>;

/**
 * Users take turns, and each user's workspaces share that user's turns. A turn goes to the one with the fewest runs
 * going, and then to the one that has waited longest for a start. The result is its oldest entry, with single runs
 * before the parts of scans.
 */
export async function nextInTurn(
  db: Database,
  entries: RawBuilder<QueueEntry>,
  lane: Lane,
): Promise<Pick<QueueEntry, 'id' | 'simulation_id'> | undefined> {
  // An entry outlives its job, and has to be handed out once to be cleared.
  const withSubmitters = sql<QueueEntry & { submitted_by: string; is_scan: number }>`(
    select queued.*, coalesce(simulations.submitted_by, scans.submitted_by, '') as submitted_by,
      case when scans.id is null then 0 else 1 end as is_scan
    from ${entries} as queued
      left join simulations on simulations.id = queued.simulation_id
      left join scans on scans.id = substr(queued.simulation_id, 1, ${sql.lit(ID_LENGTH)}))`;
  let candidates = db.selectFrom(withSubmitters.as('entries')).where('lane', '=', lane);

  for (const party of ['submitted_by', 'workspace_id'] as const) {
    const column = sql.ref(party);
    const first = await candidates
      .select(party)
      .groupBy(party)
      .having(sql<boolean>`count(holder) < count(*)`)
      .orderBy(sql`count(holder)`)
      .orderBy(
        sql`coalesce((select max(latest) from (
          select max(started_at) as latest from simulations
            where simulations.${column} = entries.${column} and kind = 'queued'
          union all select max(started_at) from scans where scans.${column} = entries.${column}) as starts), '')`,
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
    .orderBy('is_scan')
    .orderBy('queued_at')
    .limit(1)
    .executeTakeFirst();
}
