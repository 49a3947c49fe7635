import { sql, type Kysely } from 'kysely';
import { key, partOf, required } from './columns';

export async function up(db: Kysely<unknown>): Promise<void> {
  const { schema } = db;
  await schema
    .createTable('scans')
    .addColumn('id', 'text', key)
    .addColumn('workspace_id', 'text', partOf('workspaces'))
    .addColumn('name', 'text', required)
    .addColumn('digital_twin', 'text', required)
    .addColumn('runs', 'integer', required)
    .addColumn('finished', 'integer', required)
    .addColumn('failed', 'integer', required)
    .addColumn('submission', 'text')
    .addColumn('submitted_by', 'text', required)
    .addColumn('created_at', 'text', required)
    .addColumn('started_at', 'text')
    .execute();
  await schema
    .createIndex('scans_by_workspace')
    .on('scans')
    .columns(['workspace_id', 'created_at'])
    .execute();
  await schema
    .createIndex('scans_by_submitter')
    .on('scans')
    .columns(['submitted_by', 'started_at'])
    .execute();
  await schema
    .createTable('scan_jobs')
    .addColumn('scan_id', 'text', (column) => partOf('scans')(column).primaryKey())
    .addColumn('text', 'text', required)
    .execute();
  await schema
    .createTable('scan_points')
    .addColumn('scan_id', 'text', partOf('scans'))
    .addColumn('point', 'integer', required)
    .addColumn('arrival', 'integer', required)
    .addColumn('text', 'text', required)
    .addPrimaryKeyConstraint('scan_points_key', ['scan_id', 'point'])
    .execute();
  await schema
    .createIndex('scan_points_by_arrival')
    .on('scan_points')
    .columns(['scan_id', 'arrival'])
    .execute();

  // An entry may now name a part of a scan. SQLite cannot drop a foreign key, so the table is made anew.
  await schema.alterTable('run_queue').renameTo('old_run_queue').execute();
  await schema
    .createTable('run_queue')
    .addColumn('id', 'text', key)
    .addColumn('lane', 'text', required)
    .addColumn('simulation_id', 'text', required)
    .addColumn('workspace_id', 'text', required)
    .addColumn('queued_at', 'text', required)
    .addColumn('holder', 'text')
    .addColumn('renewed_at', 'text')
    .execute();
  await sql`insert into run_queue select * from old_run_queue`.execute(db);
  await schema.dropTable('old_run_queue').execute();
  await schema
    .createIndex('run_queue_by_workspace')
    .on('run_queue')
    .columns(['lane', 'workspace_id', 'queued_at'])
    .execute();
}
