import type { Kysely } from 'kysely';
import { key, partOf, required } from './columns';

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('machines')
    .addColumn('key', 'text', key)
    .addColumn('workspace_id', 'text', partOf('workspaces'))
    .addColumn('name', 'text', required)
    .addColumn('version', 'integer', required)
    .addColumn('format_version', 'integer', required)
    .addColumn('summary', 'text', required)
    .addColumn('document', 'text', required)
    .addColumn('created_at', 'text', required)
    .addColumn('retired_at', 'text')
    .addUniqueConstraint('machines_version', ['workspace_id', 'name', 'version'])
    .execute();
}
