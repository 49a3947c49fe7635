import type { Kysely } from 'kysely';
import { key, required } from './columns';

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  // No foreign key: a row has to outlive its simulation until its blob is gone.
  await schema
    .createTable('checkpoints')
    .addColumn('blob_key', 'text', key)
    .addColumn('simulation_id', 'text', required)
    .addColumn('steps', 'integer', required)
    .execute();
  await schema
    .createIndex('checkpoints_in_order')
    .on('checkpoints')
    .columns(['simulation_id', 'steps'])
    .execute();
  // SQLite stores bytes as they are under any type's name.
  await schema.alterTable('step_journal').addColumn('record', 'bytea').execute();
  await schema.alterTable('step_sessions').addColumn('retry_at', 'text').execute();
  await schema
    .alterTable('step_sessions')
    .addColumn('retries', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();
}
