import type { Kysely } from 'kysely';
import { key, partOf, required } from './columns';

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('scenarios')
    .addColumn('id', 'text', key)
    .addColumn('workspace_id', 'text', partOf('workspaces'))
    .addColumn('name', 'text', required)
    .addColumn('digital_twin', 'text', required)
    .addColumn('revision', 'integer', required)
    .addColumn('document', 'text', required)
    .addColumn('updated_at', 'text', required)
    .execute();
  await schema
    .createIndex('scenarios_by_workspace')
    .on('scenarios')
    .columns(['workspace_id', 'updated_at'])
    .execute();
  // No foreign key: a run goes on saying where it came from once its scenario is deleted.
  await schema.alterTable('simulations').addColumn('scenario_id', 'text').execute();
}
