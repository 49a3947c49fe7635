import { sql, type Kysely } from 'kysely';
import type { Database, Tables } from '../tables';

type Row = Record<string, unknown>;
type Loose = Kysely<Record<string, Row>>;

/** Each table's primary key, parents first. Those without describe running processes, and are left behind. */
const KEYS: { [Table in keyof Tables]: (keyof Tables[Table] & string)[] | null } = {
  users: ['id'],
  user_tokens: ['token_hash'],
  user_documents: ['user_id', 'kind'],
  workspaces: ['id'],
  members: ['workspace_id', 'user_id'],
  invites: ['id'],
  api_keys: ['id'],
  files: ['id'],
  file_indexes: ['file_id'],
  graph_mappings: ['file_id', 'graph_id'],
  machines: ['key'],
  controllers: ['id'],
  scenarios: ['id'],
  scans: ['id'],
  scan_jobs: ['scan_id'],
  scan_points: ['scan_id', 'point'],
  simulations: ['id'],
  step_sessions: ['simulation_id'],
  step_journal: ['simulation_id', 'step'],
  checkpoints: null,
  rate_counters: null,
  loose_blobs: null,
  run_queue: null,
};

/** One row of these can be many megabytes. */
const BULKY = ['user_documents', 'file_indexes', 'machines', 'controllers', 'scenarios', 'scan_jobs'];

async function* batchesOf(db: Loose, table: string, key: string[]): AsyncGenerator<Row[]> {
  const size = BULKY.includes(table) ? 8 : 500;
  const ordered = key.reduce(
    (query, column) => query.orderBy(column),
    db.selectFrom(table).selectAll().limit(size),
  );
  for (let rows = await ordered.execute(); rows.length > 0;) {
    yield rows;
    const last = key.map((column) => rows[rows.length - 1][column]);
    rows = await ordered.where(sql<boolean>`(${sql.join(key.map(sql.ref))}) > (${sql.join(last)})`).execute();
  }
}

/** Copies everything that lasts, between any two engines. `to` should be a transaction on an empty database. */
export async function copyRows(from: Database, to: Database): Promise<void> {
  for (const [table, key] of Object.entries(KEYS)) {
    if (!key) continue;
    for await (const rows of batchesOf(from as unknown as Loose, table, key)) {
      // A simulation's parent may come after it.
      const values = table === 'simulations' ? rows.map((row) => ({ ...row, parent_id: null })) : rows;
      await (to as unknown as Loose).insertInto(table).values(values).execute();
    }
  }
  const children = from
    .selectFrom('simulations')
    .select(['id', 'parent_id'])
    .where('parent_id', 'is not', null);
  for (const { id, parent_id } of await children.execute()) {
    await to.updateTable('simulations').set({ parent_id }).where('id', '=', id).execute();
  }
}
