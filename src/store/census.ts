import type { Database } from './tables';

export async function ping(db: Database): Promise<void> {
  await db.selectFrom('users').select('id').limit(1).execute();
}

export async function countSimulations(
  db: Database,
): Promise<{ kind: string; status: string; count: number }[]> {
  const rows = await db
    .selectFrom('simulations')
    .select(({ fn }) => ['kind', 'status', fn.countAll().as('count')])
    .groupBy(['kind', 'status'])
    .execute();
  return rows.map((row) => ({ ...row, count: Number(row.count) }));
}

export async function measureFiles(db: Database): Promise<{ count: number; bytes: number }> {
  const { count, bytes } = await db
    .selectFrom('files')
    .select(({ fn }) => [fn.countAll().as('count'), fn.sum('size').as('bytes')])
    .executeTakeFirstOrThrow();
  return { count: Number(count), bytes: Number(bytes) };
}
