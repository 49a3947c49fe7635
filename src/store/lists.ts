// A page of a workspace's files or simulations should not cost more as the workspace grows.
import { sql, type SelectQueryBuilder } from 'kysely';
import type { Database, Tables } from './tables';

export interface Page {
  page: number;
  page_size: number;
}

type Listed = 'files' | 'simulations';
type Ids = SelectQueryBuilder<Tables, Listed, { id: string }>;
/** Counting the rows would take longer than reading a page of them. */
type Counter = 'file_count' | 'simulation_count';

/** Call it in the transaction that adds or removes them. */
export async function addToCount(
  db: Database,
  workspaceId: string,
  counter: Counter,
  added: number,
): Promise<void> {
  await db
    .updateTable('workspaces')
    .set({ [counter]: sql`${sql.ref(counter)} + ${added}` })
    .where('id', '=', workspaceId)
    .execute();
}

export async function readCount(db: Database, workspaceId: string, counter: Counter): Promise<number> {
  const row = await db
    .selectFrom('workspaces')
    .select(counter)
    .where('id', '=', workspaceId)
    .executeTakeFirst();
  return row?.[counter] ?? 0;
}

/** The ids on a page of `all`, which has `count` rows, newest first. They are counted off from the nearer end. */
export function idsOnPage<Query>(all: Query, count: number, { page, page_size }: Page): Query {
  const newer = Math.min(count, (page - 1) * page_size);
  const length = Math.min(page_size, count - newer);
  const older = count - newer - length;
  const direction = older < newer ? 'asc' : 'desc';
  const ordered = (all as Ids).orderBy('created_at', direction).orderBy('id', direction);
  return ordered.limit(length).offset(Math.min(older, newer)) as Query;
}
