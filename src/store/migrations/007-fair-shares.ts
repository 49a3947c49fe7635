import { sql, type Kysely } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .alterTable('simulations')
    .addColumn('submitted_by', 'text', (column) => column.notNull().defaultTo(''))
    .execute();
  // Nobody noted who began the earlier ones.
  await sql`update simulations
    set submitted_by = (select owner_id from workspaces where workspaces.id = simulations.workspace_id)`.execute(
    db,
  );
  await db.schema
    .createIndex('simulations_by_submitter')
    .on('simulations')
    .columns(['submitted_by', 'kind', 'started_at'])
    .execute();
}
