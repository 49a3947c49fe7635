import type { Kysely } from 'kysely';
import { key, partOf, required } from './columns';

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('controllers')
    .addColumn('id', 'text', key)
    .addColumn('workspace_id', 'text', partOf('workspaces'))
    .addColumn('name', 'text', required)
    .addColumn('digital_twin', 'text', required)
    .addColumn('format_version', 'integer', required)
    .addColumn('settings', 'text', required)
    .addColumn('created_at', 'text', required)
    .addUniqueConstraint('controllers_name', ['workspace_id', 'digital_twin', 'name'])
    .execute();
}
