import type { Kysely } from 'kysely';
import { partOf, required } from './columns';

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  const statements = [
    schema.alterTable('files').addColumn('graphs', 'text', (column) => column.notNull().defaultTo('[]')),
    schema
      .alterTable('files')
      .addColumn('auto_map_version', 'integer', (column) => column.notNull().defaultTo(0)),
    schema
      .createTable('graph_mappings')
      .addColumn('file_id', 'text', partOf('files'))
      .addColumn('graph_id', 'text', required)
      .addColumn('origin', 'text', required)
      .addColumn('format_version', 'integer', required)
      .addColumn('text', 'text', required)
      .addColumn('updated_at', 'text', required)
      .addPrimaryKeyConstraint('graph_mappings_key', ['file_id', 'graph_id']),
  ];
  for (const statement of statements) await statement.execute();
}
