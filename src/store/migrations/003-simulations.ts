import type { Kysely } from 'kysely';
import { key, partOf, required, unique } from './columns';

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  const index = (name: string, table: string, columns: string[]): { execute(): Promise<void> } =>
    schema.createIndex(`${table}_by_${name}`).on(table).columns(columns);
  const statements = [
    schema
      .createTable('simulations')
      .addColumn('id', 'text', key)
      // No cascade: a simulation's row may only go in a transaction that also lets go of its blobs.
      .addColumn('workspace_id', 'text', (column) => column.notNull().references('workspaces.id'))
      .addColumn('kind', 'text', required)
      .addColumn('is_saved', 'integer', required)
      .addColumn('status', 'text', required)
      .addColumn('steps_done', 'integer', required)
      .addColumn('steps_num', 'integer', required)
      .addColumn('parent_id', 'text', (column) => column.references('simulations.id').onDelete('set null'))
      .addColumn('file_id', 'text', (column) => column.references('files.id').onDelete('set null'))
      .addColumn('had_file', 'integer', required)
      .addColumn('format_version', 'integer', required)
      .addColumn('job_key', 'text', unique)
      .addColumn('posted_key', 'text', (column) => column.unique())
      .addColumn('is_pending', 'integer', required)
      .addColumn('claim', 'text')
      .addColumn('starts', 'integer', required)
      .addColumn('crashes', 'integer', required)
      .addColumn('stop_requested', 'integer', required)
      .addColumn('created_at', 'text', required)
      .addColumn('started_at', 'text')
      .addColumn('finished_at', 'text')
      .addColumn('reason', 'text')
      .addColumn('warnings', 'text', required)
      .addColumn('choice', 'text', required),
    index('workspace', 'simulations', ['workspace_id', 'is_saved', 'created_at', 'id']),
    index('start', 'simulations', ['workspace_id', 'kind', 'started_at']),
    index('pending', 'simulations', ['workspace_id', 'is_pending']),
    index('finish', 'simulations', ['is_saved', 'finished_at']),
    index('parent', 'simulations', ['parent_id']),
    index('file', 'simulations', ['file_id']),
    schema
      .createTable('step_sessions')
      .addColumn('simulation_id', 'text', (column) => partOf('simulations')(column).primaryKey())
      .addColumn('workspace_id', 'text', required)
      .addColumn('steps', 'integer', required)
      .addColumn('journal_length', 'integer', required)
      .addColumn('journal_bytes', 'integer', required)
      .addColumn('recorded_length', 'integer', required)
      .addColumn('outcome', 'text')
      .addColumn('reason', 'text')
      .addColumn('is_open', 'integer', required)
      .addColumn('active_at', 'text', required),
    schema
      .createTable('step_journal')
      .addColumn('simulation_id', 'text', (column) =>
        column.notNull().references('step_sessions.simulation_id').onDelete('cascade'),
      )
      .addColumn('step', 'integer', required)
      .addColumn('text', 'text', required)
      .addPrimaryKeyConstraint('step_journal_key', ['simulation_id', 'step']),
    schema
      .createTable('run_queue')
      .addColumn('id', 'text', key)
      .addColumn('lane', 'text', required)
      .addColumn('simulation_id', 'text', partOf('simulations'))
      .addColumn('workspace_id', 'text', required)
      .addColumn('queued_at', 'text', required)
      .addColumn('holder', 'text')
      .addColumn('renewed_at', 'text'),
    index('workspace', 'run_queue', ['lane', 'workspace_id', 'queued_at']),
    index('simulation', 'run_queue', ['simulation_id']),
  ];
  for (const statement of statements) await statement.execute();
}
