import { randomUUID } from 'node:crypto';
import { countBy } from 'es-toolkit/array';
import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import type { Simulation, SimulationChoice } from '../contracts/simulations';
import { defaultRunName, outputFileName } from '../model/platform/runName';
import { describeFile } from './files';
import { addToCount, idsOnPage, readCount, type Page } from './lists';
import { adoptBlob, releaseBlobs } from './looseBlobs';
import { searchForm, searchNames } from './nameSearch';
import type { Database, Tables } from './tables';
import { now } from './time';

export type SimulationRow = Tables['simulations'];

const FORMAT_VERSION = 1;

export interface NewSimulation extends Pick<
  SimulationRow,
  'workspace_id' | 'submitted_by' | 'kind' | 'is_saved' | 'steps_num' | 'parent_id' | 'job_key'
> {
  name?: string;
  scenario_id?: string;
  choice: SimulationChoice;
  warnings: string[];
}

function naming(
  name: string,
  { digital_twin, preset }: SimulationChoice,
): Pick<SimulationRow, 'name' | 'search_name'> {
  return { name, search_name: searchForm([name, digital_twin.name, preset?.name].join('\n')) };
}

/** Call it in a transaction, once the job's blob is safely stored. */
export async function insertSimulation(db: Database, given: NewSimulation): Promise<SimulationRow> {
  const isQueued = given.kind === 'queued';
  const [id, createdAt] = [randomUUID(), now()];
  await adoptBlob(db, given.job_key);
  if (given.is_saved) await addToCount(db, given.workspace_id, 'simulation_count', 1);
  return db
    .insertInto('simulations')
    .values({
      ...given,
      id,
      ...naming(given.name ?? defaultRunName(given.choice.digital_twin.name, id), given.choice),
      status: isQueued ? 'new' : 'running',
      steps_done: 0,
      had_file: 0,
      format_version: FORMAT_VERSION,
      is_pending: isQueued ? 1 : 0,
      starts: 0,
      crashes: 0,
      stop_requested: 0,
      created_at: createdAt,
      started_at: isQueued ? null : createdAt,
      warnings: JSON.stringify(given.warnings),
      choice: JSON.stringify(given.choice),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
}

export function findSimulation(
  db: Database,
  workspaceId: string,
  id: string,
): Promise<SimulationRow | undefined> {
  return db
    .selectFrom('simulations')
    .selectAll()
    .where('workspace_id', '=', workspaceId)
    .where('id', '=', id)
    .executeTakeFirst();
}

/** How many of these simulations are the user's. */
export async function countSubmittedBy(db: Database, userId: string, ids: string[]): Promise<number> {
  if (ids.length === 0) return 0;
  const rows = await db.selectFrom('simulations').select('submitted_by').where('id', 'in', ids).execute();
  return rows.filter(({ submitted_by }) => submitted_by === userId).length;
}

export async function describeSimulations(db: Database, rows: SimulationRow[]): Promise<Simulation[]> {
  const fileIds = rows.flatMap(({ file_id }) => file_id ?? []);
  const files =
    fileIds.length === 0 ? [] : await db.selectFrom('files').selectAll().where('id', 'in', fileIds).execute();
  const fileById = new Map(files.map((file) => [file.id, describeFile(file)]));

  const steppedIds = rows.filter(({ kind }) => kind === 'stepped').map(({ id }) => id);
  const sessions =
    steppedIds.length === 0
      ? []
      : await db
          .selectFrom('step_sessions')
          .select(['simulation_id', 'steps'])
          .where('simulation_id', 'in', steppedIds)
          .execute();
  const stepsById = new Map(sessions.map(({ simulation_id, steps }) => [simulation_id, steps]));

  return rows.map((row) => {
    const { id, name, kind, reason, created_at, started_at, finished_at, parent_id, scenario_id } = row;
    const file = fileById.get(row.file_id ?? '') ?? null;
    return {
      id,
      name,
      kind,
      status: { name: row.status },
      progress: { steps: stepsById.get(id) ?? row.steps_done, steps_num: row.steps_num },
      reason,
      warnings: JSON.parse(row.warnings),
      created_at,
      started_at,
      finished_at,
      ...(JSON.parse(row.choice) as SimulationChoice),
      parent_id,
      scenario_id,
      file,
      file_deleted: row.had_file === 1 && file === null,
    };
  });
}

export async function pageOfSimulations(
  db: Database,
  workspaceId: string,
  query: Page & { search?: string; file_id?: string },
): Promise<{ count: number; results: Simulation[] }> {
  const saved = db
    .selectFrom('simulations')
    .select('id')
    .where('workspace_id', '=', workspaceId)
    .where('is_saved', '=', 1);
  const { search = '', file_id } = query;
  const chosen = file_id ? saved.where('file_id', '=', file_id) : saved;
  const found = search || file_id ? await searchNames(chosen, search, query) : undefined;
  const count = found?.count ?? (await readCount(db, workspaceId, 'simulation_count'));
  const ids = found?.ids ?? idsOnPage(saved, count, query);
  if (Array.isArray(ids) && ids.length === 0) return { count, results: [] };
  const rows = await db
    .selectFrom('simulations')
    .selectAll()
    .where('id', 'in', ids)
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc')
    .execute();
  return { count, results: await describeSimulations(db, rows) };
}

/** Call it in a transaction. Its output is renamed too. Undefined if the simulation has been deleted. */
export async function setRunName(
  db: Database,
  { id, choice }: SimulationRow,
  name: string,
): Promise<SimulationRow | undefined> {
  const row = await db
    .updateTable('simulations')
    .set(naming(name, JSON.parse(choice)))
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirst();
  if (row?.file_id) {
    const fileName = outputFileName(name);
    await db
      .updateTable('files')
      .set({ name: fileName, search_name: searchForm(fileName), updated_at: now() })
      .where('id', '=', row.file_id)
      .execute();
  }
  return row;
}

/** Call it in a transaction, and sweep afterwards to free the space. Their output files stay. */
export async function removeSimulations(
  db: Database,
  which: (builder: ExpressionBuilder<Tables, 'simulations'>) => Expression<SqlBool>,
): Promise<Pick<SimulationRow, 'file_id'>[]> {
  const removed = await db
    .deleteFrom('simulations')
    .where(which)
    .returning(['job_key', 'posted_key', 'file_id', 'workspace_id', 'is_saved'])
    .execute();
  const saved = removed.filter(({ is_saved }) => is_saved);
  for (const [id, count] of Object.entries(countBy(saved, ({ workspace_id }) => workspace_id))) {
    await addToCount(db, id, 'simulation_count', -count);
  }
  const keys = removed.flatMap(({ job_key, posted_key }) => (posted_key ? [job_key, posted_key] : [job_key]));
  await releaseBlobs(
    db,
    keys.map((blob_key) => ({ blob_key })),
  );
  return removed;
}
